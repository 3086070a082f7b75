//! Unit propagation with two watched literals. It records the clause that forced each literal.
//!
//! A clause forces a literal when all its other literals are false. That cannot happen while two of
//! its literals are not false. So each clause *watches* two of its literals, and the clause is
//! visited only when one of the two becomes false. The clause then watches another literal that is
//! not false. If there is no such literal, the clause forces its other watched literal. If that
//! literal is false too, the clause is a *conflict*.
//!
//! The following invariant holds whenever propagation has ended without a conflict: if one watched
//! literal of a clause is false, then the other watched literal is true. Undoing the most recent
//! assignments preserves the invariant, so backtracking does not need to change the watches.
//!
//! Propagation terminates, because each step assigns a variable that was unassigned.

use std::collections::BTreeSet;

use super::{Assignment, Formula, Lit};
use crate::limits::{LimitReached, Limits};

/// One step of propagation: a literal that has become true.
#[derive(Clone, Copy, Debug)]
pub struct Assigned {
    pub lit: Lit,
    /// The index of the clause that forced the literal, or `None` if the literal was assumed.
    pub clause: Option<usize>,
}

/// Whether a clause goes on watching a literal that has become false, or has moved its watch to
/// another literal.
#[derive(PartialEq)]
enum Watch {
    Stays,
    Moved,
}

/// A set of clauses, together with all the literals that unit propagation derives from them.
pub struct Propagator {
    /// The clauses, by index. A clause watches its first two literals. A clause has no watches if
    /// fewer than two of its literals were not false when it was added, or if it was added after a
    /// conflict.
    clauses: Vec<Vec<Lit>>,
    /// For each literal, the indices of the clauses that watch it.
    watchers: Vec<Vec<usize>>,
    values: Assignment,
    /// The true literals, in the order in which they were assigned. This list is usually called the
    /// trail.
    steps: Vec<Assigned>,
    /// For each assigned variable, the index of its assignment in `steps`.
    step_of: Vec<usize>,
    /// The number of `steps` whose consequences have been propagated.
    propagated: usize,
    conflict: Option<usize>,
}

impl Propagator {
    /// Loads `formula` and propagates it. The formula, and all later clauses and assumptions, may
    /// use only the first `variables` variables, unless [`Self::grow`] adds more.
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
            propagated: 0,
            conflict: None,
        };
        for (index, clause) in formula.clauses().enumerate() {
            limits.check_time_at(index)?;
            propagator.add(clause);
        }
        Ok(propagator)
    }

    /// Enlarges the tables, so that they have at least this many variables.
    pub fn grow(&mut self, variables: usize) {
        self.watchers.resize_with(self.watchers.len().max(2 * variables), Vec::new);
        self.step_of.resize(self.step_of.len().max(variables), 0);
        self.values.grow(variables);
    }

    /// Adds a clause, propagates its consequences, and returns the index of the clause.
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

    /// Assumes `literals`, propagates, and then undoes those assignments.
    ///
    /// Returns the literals that became true, including the assumed literals that were not true
    /// already. Returns `None` if there is a conflict.
    pub fn suppose(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<Vec<Lit>> {
        if self.conflict.is_some() {
            return None;
        }
        let before = self.steps.len();
        for lit in literals {
            if self.values.holds(!lit) {
                self.backtrack(before);
                return None;
            }
            self.assign(lit, None);
        }
        self.propagate();
        let conflict = self.conflict.take();
        let found = self.backtrack(before);
        if conflict.is_some() { None } else { Some(found) }
    }

    /// Assumes `literals`, propagates, and then undoes those assignments. `literals` must not
    /// contain both a literal and its negation.
    ///
    /// If there is a conflict, returns the indices of the clauses that lead to it, in the order in
    /// which propagation used them. Otherwise returns `None`.
    pub fn refute(&mut self, literals: impl IntoIterator<Item = Lit>) -> Option<Vec<usize>> {
        if let Some(conflict) = self.conflict {
            return Some(self.clauses_leading_to(conflict));
        }
        let before = self.steps.len();
        for lit in literals {
            if self.values.holds(!lit) {
                // A clause has forced the negation of this assumption, so that clause is the
                // conflict.
                self.conflict = self.steps[self.step_of[lit.var().index()]].clause;
            }
            self.assign(lit, None);
        }
        self.propagate();
        let used = self.conflict.take().map(|conflict| self.clauses_leading_to(conflict));
        self.backtrack(before);
        used
    }

    /// Returns every clause that was needed, directly or indirectly, to assign the literals of the
    /// clause `last`. The clauses are in the order of their use, and `last` is added at the end.
    fn clauses_leading_to(&self, last: usize) -> Vec<usize> {
        let mut steps_used = BTreeSet::new();
        let mut waiting = vec![last];
        while let Some(clause) = waiting.pop() {
            for lit in &self.clauses[clause] {
                let step = self.step_of[lit.var().index()];
                let is_new = steps_used.insert(step);
                if is_new && let Some(reason) = self.steps[step].clause {
                    waiting.push(reason);
                }
            }
        }
        steps_used.into_iter().filter_map(|step| self.steps[step].clause).chain([last]).collect()
    }

    /// Undoes all steps except the first `kept`, and returns the literals of the undone steps.
    fn backtrack(&mut self, kept: usize) -> Vec<Lit> {
        let undone: Vec<_> = self.steps.drain(kept..).map(|step| step.lit).collect();
        for lit in &undone {
            self.values.unset(lit.var());
        }
        self.propagated = kept;
        undone
    }

    pub fn values(&self) -> &Assignment {
        &self.values
    }

    pub fn steps(&self) -> &[Assigned] {
        &self.steps
    }

    /// Returns the index of a clause whose literals are all false, if propagation has found such a
    /// clause.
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
        while self.conflict.is_none() && self.propagated < self.steps.len() {
            let falsified = !self.steps[self.propagated].lit;
            self.propagated += 1;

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

    /// Visits a clause whose watched literal `falsified` has become false. Does nothing more if the
    /// other watched literal is true. Otherwise this moves the watch, or forces a literal, or
    /// records a conflict.
    fn visit(&mut self, index: usize, falsified: Lit) -> Watch {
        let clause = self.clauses[index].as_mut_slice();
        // Put the false watched literal in the second place.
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

        // Every literal except `other` is false.
        if self.values.holds(!other) {
            self.conflict = Some(index);
        } else {
            self.assign(other, Some(index));
        }
        Watch::Stays
    }
}
