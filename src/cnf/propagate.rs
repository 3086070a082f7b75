//! Unit propagation by two watched literals, keeping the clause behind each step.
//!
//! A clause forces a literal once all its others are false. It cannot do so while two of its
//! literals are not false. So each clause *watches* two, and is looked at only when one of those
//! turns false. It then watches another that is not false; if it has none, it forces the second
//! watched literal, or is the conflict.
//!
//! Whenever propagation has ended without a conflict, a clause that watches a false literal
//! is true by the other. Taking back the latest values keeps that so, and the watches never need
//! undoing. Each step gives a value to a variable that had none, so there is an end.

use std::collections::BTreeSet;

use super::{Assignment, Formula, Lit};
use crate::limits::{LimitReached, Limits};

/// A literal found true, and the clause that forced it; none for one that was assumed.
#[derive(Clone, Copy, Debug)]
pub struct Assigned {
    pub lit: Lit,
    pub clause: Option<usize>,
}

/// What becomes of a clause's watch on a literal that has turned false.
#[derive(PartialEq)]
enum Watch {
    Stays,
    Moved,
}

pub struct Propagator {
    /// The first two literals of each are watched.
    clauses: Vec<Vec<Lit>>,
    /// For each literal: the clauses to visit when it turns false.
    watchers: Vec<Vec<usize>>,
    values: Assignment,
    steps: Vec<Assigned>,
    /// By variable that has a value: its place in `steps`.
    step_of: Vec<usize>,
    /// How many of the steps have been followed up.
    followed: usize,
    conflict: Option<usize>,
}

impl Propagator {
    /// Every literal given to it must be of the first `variables`.
    pub fn new(
        formula: &Formula,
        variables: usize,
        limits: Limits,
    ) -> Result<Propagator, LimitReached> {
        let mut propagator = Propagator {
            clauses: Vec::new(),
            watchers: vec![Vec::new(); 2 * variables],
            values: Assignment::new(variables),
            steps: Vec::new(),
            step_of: vec![0; variables],
            followed: 0,
            conflict: None,
        };
        for (index, clause) in formula.clauses().enumerate() {
            limits.check_time_at(index)?;
            propagator.add(clause);
        }
        Ok(propagator)
    }

    /// Makes room for this many variables in all.
    pub fn grow(&mut self, variables: usize) {
        self.watchers.resize_with(self.watchers.len().max(2 * variables), Vec::new);
        self.step_of.resize(self.step_of.len().max(variables), 0);
        self.values.grow(variables);
    }

    /// Adds a clause, draws its consequences, and returns its index.
    pub fn add(&mut self, clause: &[Lit]) -> usize {
        let index = self.clauses.len();
        let is_false = |lit: &Lit| self.values.holds(!*lit);
        let mut clause = clause.to_vec();
        clause.sort_by_key(|lit| (is_false(lit), *lit));
        clause.dedup();
        let not_false = clause.partition_point(|lit| !is_false(lit));
        if self.conflict.is_none() {
            match clause[..not_false] {
                [] => self.conflict = Some(index),
                [only] => self.assign(only, Some(index)),
                [first, second, ..] => {
                    self.watchers[first.index()].push(index);
                    self.watchers[second.index()].push(index);
                }
            }
        }
        self.clauses.push(clause);
        self.propagate();
        index
    }

    /// What follows if all of `literals` hold, beyond what is known; `None` if a conflict does.
    pub fn suppose(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
        if self.conflict.is_some() {
            return None;
        }
        let before = self.steps.len();
        for lit in literals {
            if self.values.holds(!lit) {
                self.take_back(before);
                return None;
            }
            self.assign(lit, None);
        }
        self.propagate();
        let conflict = self.conflict.take();
        let found = self.take_back(before);
        if conflict.is_some() { None } else { Some(found) }
    }

    /// If a conflict follows from `literals`: the clauses behind it, in the order of their use.
    /// No two of the literals may be opposites.
    pub fn refute(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<Vec<usize>> {
        if let Some(conflict) = self.conflict {
            return Some(self.clauses_behind(conflict));
        }
        let before = self.steps.len();
        for lit in literals {
            if self.values.holds(!lit) {
                // The clause that forced the opposite would now be false.
                self.conflict = self.steps[self.step_of[lit.var().index()]].clause;
            }
            self.assign(lit, None);
        }
        self.propagate();
        let used = self.conflict.take().map(|conflict| self.clauses_behind(conflict));
        self.take_back(before);
        used
    }

    /// The clauses that gave a clause's literals their values, and theirs; and last that clause.
    fn clauses_behind(&self, last: usize) -> Vec<usize> {
        let mut steps_behind = BTreeSet::new();
        let mut waiting = vec![last];
        while let Some(clause) = waiting.pop() {
            for lit in &self.clauses[clause] {
                let step = self.step_of[lit.var().index()];
                let is_new = steps_behind.insert(step);
                if is_new && let Some(reason) = self.steps[step].clause {
                    waiting.push(reason);
                }
            }
        }
        steps_behind.into_iter().filter_map(|step| self.steps[step].clause).chain([last]).collect()
    }

    /// Undoes all but the first `kept` steps, and returns their literals.
    fn take_back(&mut self, kept: usize) -> Vec<Lit> {
        let undone: Vec<_> = self.steps.drain(kept..).map(|step| step.lit).collect();
        for lit in &undone {
            self.values.unset(lit.var());
        }
        self.followed = kept;
        undone
    }

    pub fn values(&self) -> &Assignment {
        &self.values
    }

    pub fn steps(&self) -> &[Assigned] {
        &self.steps
    }

    /// The clause whose literals have all turned false.
    pub fn conflict(&self) -> Option<usize> {
        self.conflict
    }

    fn assign(&mut self, lit: Lit, clause: Option<usize>) {
        if self.values.value(lit).is_none() {
            self.values.set(lit);
            self.step_of[lit.var().index()] = self.steps.len();
            self.steps.push(Assigned { lit, clause });
        }
    }

    fn propagate(&mut self) {
        while self.conflict.is_none() && self.followed < self.steps.len() {
            let falsified = !self.steps[self.followed].lit;
            self.followed += 1;

            let mut watchers = std::mem::take(&mut self.watchers[falsified.index()]);
            watchers.retain(|&index| {
                if self.conflict.is_some() {
                    return true;
                }
                self.visit(index, falsified) == Watch::Stays
            });
            self.watchers[falsified.index()] = watchers;
        }
    }

    /// Deals with a clause whose watched literal has turned false.
    fn visit(&mut self, index: usize, falsified: Lit) -> Watch {
        let clause = self.clauses[index].as_mut_slice();
        // Of the two watched literals, the false one goes second.
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        let other = clause[0];
        if self.values.holds(other) {
            return Watch::Stays;
        }

        let replacement = (2..clause.len()).find(|&place| !self.values.holds(!clause[place]));
        if let Some(place) = replacement {
            clause.swap(1, place);
            self.watchers[clause[1].index()].push(index);
            return Watch::Moved;
        }

        // Every literal but `other` is false.
        if self.values.holds(!other) {
            self.conflict = Some(index);
        } else {
            self.assign(other, Some(index));
        }
        Watch::Stays
    }
}
