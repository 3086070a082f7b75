//! The clauses that are in force at one point of a proof, with unit propagation over them.
//!
//! It is the method of `cnf/propagate.rs`, two watched literals, and is written again on purpose.
//! That propagator serves the audit and the study of proofs, and a checker should share no fault
//! with what it checks. This one must also take clauses out of force and put them back, and tries
//! first the clauses that the refutation is known to need, which keeps the refutation small.

use std::ops::Range;

use crate::cnf::{Lit, Var};

/// A clause's index: the formula's come first, and then the lemmas.
pub type Id = usize;

#[derive(Default)]
pub struct Database {
    /// All the clauses, end to end. The first two literals of each are watched.
    literals: Vec<Lit>,
    clauses: Vec<Stored>,
    watchers: WatchLists,
    /// Indexed by literal.
    is_true: Vec<bool>,
    /// For each variable: the clause that forced it, if one did.
    reasons: Vec<Option<Id>>,
    /// The true literals, in the order in which they became so.
    pub trail: Vec<Lit>,
}

struct Stored {
    start: u32,
    length: u32,
    tier: Tier,
}

#[derive(Clone, Copy, PartialEq)]
enum Tier {
    /// The refutation is known to use it.
    Needed,
    Spare,
}

/// For each tier, by literal: the clauses that watch it.
#[derive(Default)]
struct WatchLists {
    needed: Vec<Vec<Watcher>>,
    spare: Vec<Vec<Watcher>>,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// One of its literals. While that is true, the clause need not be looked at.
    blocker: Lit,
}

/// What is found in a clause whose watched literal has turned false.
enum Visited {
    /// It watches another literal now.
    Moved,
    /// It is true, maybe by a literal that it has just forced.
    Satisfied,
    Conflict,
}

impl Database {
    /// Keeps a clause with no repeated literal, without putting it in force.
    pub fn store(&mut self, clause: &[Lit]) -> Id {
        let highest = clause.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
        let variables = self.variables().max(highest);
        self.reasons.resize(variables, None);
        self.is_true.resize(2 * variables, false);
        self.watchers.needed.resize_with(2 * variables, Vec::new);
        self.watchers.spare.resize_with(2 * variables, Vec::new);

        let id = self.clauses.len();
        let start = self.literals.len() as u32;
        self.clauses.push(Stored { start, length: clause.len() as u32, tier: Tier::Spare });
        self.literals.extend(clause);
        id
    }

    pub fn clause(&self, id: Id) -> &[Lit] {
        &self.literals[self.clauses[id].range()]
    }

    pub fn clause_count(&self) -> usize {
        self.clauses.len()
    }

    pub fn variables(&self) -> usize {
        self.reasons.len()
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    pub fn reason(&self, var: Var) -> Option<Id> {
        self.reasons[var.index()]
    }

    pub fn is_needed(&self, id: Id) -> bool {
        self.clauses[id].tier == Tier::Needed
    }

    /// Marks a clause that is in force as needed.
    pub fn need(&mut self, id: Id) {
        self.unwatch(id);
        self.clauses[id].tier = Tier::Needed;
        self.watch(id);
    }

    /// Puts a new clause in force and propagates. Returns the clause that turns false, if any does.
    pub fn add(&mut self, id: Id) -> Option<Id> {
        // False literals go last, so that they are watched only if there are no others.
        let is_false = |lit: &Lit| self.is_true[(!*lit).index()];
        let clause = &mut self.literals[self.clauses[id].range()];
        clause.sort_by_key(is_false);
        let not_false = clause.partition_point(|lit| !is_false(lit));
        self.watch(id);

        let before = self.trail.len();
        match self.clause(id)[..not_false] {
            [] => return Some(id),
            [only] => self.assign(only, Some(id)),
            _ => {}
        }
        self.propagate(before)
    }

    /// A clause of one literal has no watches: it is on the trail for as long as it is in force.
    pub fn watch(&mut self, id: Id) {
        let [first, second, ..] = *self.clause(id) else { return };
        let tier = self.clauses[id].tier;
        self.watchers.of(tier, first).push(Watcher { clause: id as u32, blocker: second });
        self.watchers.of(tier, second).push(Watcher { clause: id as u32, blocker: first });
    }

    pub fn unwatch(&mut self, id: Id) {
        let [first, second, ..] = *self.clause(id) else { return };
        for watched in [first, second] {
            let list = self.watchers.of(self.clauses[id].tier, watched);
            if let Some(place) = list.iter().rposition(|watcher| watcher.clause as Id == id) {
                list.swap_remove(place);
            }
        }
    }

    /// `lit` must not be false. If it is true already, it keeps its reason.
    pub fn assign(&mut self, lit: Lit, reason: Option<Id>) {
        if !self.is_true(lit) {
            self.is_true[lit.index()] = true;
            self.reasons[lit.var().index()] = reason;
            self.trail.push(lit);
        }
    }

    /// Cuts the trail to this length.
    pub fn backtrack(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.is_true[lit.index()] = false;
        }
    }

    /// Follows up the trail from a place on. Returns the clause that turns false, if any does.
    pub fn propagate(&mut self, from: usize) -> Option<Id> {
        let mut followed_in_needed = from;
        let mut followed_in_spare = from;
        loop {
            // A spare clause is used only when the needed ones propagate nothing more.
            let (tier, followed) = if followed_in_needed < self.trail.len() {
                (Tier::Needed, &mut followed_in_needed)
            } else if followed_in_spare < self.trail.len() {
                (Tier::Spare, &mut followed_in_spare)
            } else {
                return None;
            };
            let falsified = !self.trail[*followed];
            *followed += 1;
            if let Some(conflict) = self.visit_watchers(tier, falsified) {
                return Some(conflict);
            }
        }
    }

    /// Stops at the first clause that is false, and returns it.
    #[inline]
    fn visit_watchers(&mut self, tier: Tier, falsified: Lit) -> Option<Id> {
        let mut conflict = None;
        let mut list = std::mem::take(self.watchers.of(tier, falsified));
        list.retain_mut(|watcher| {
            if conflict.is_some() || self.is_true(watcher.blocker) {
                return true;
            }
            match self.visit(watcher, falsified) {
                Visited::Moved => false,
                Visited::Satisfied => true,
                Visited::Conflict => {
                    conflict = Some(watcher.clause as Id);
                    true
                }
            }
        });
        *self.watchers.of(tier, falsified) = list;
        conflict
    }

    #[inline]
    fn visit(&mut self, watcher: &mut Watcher, falsified: Lit) -> Visited {
        let id = watcher.clause as Id;
        let stored = &self.clauses[id];
        let clause = &mut self.literals[stored.range()];
        // Of the two watched literals, the false one goes second.
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        let other = clause[0];
        watcher.blocker = other;
        if self.is_true[other.index()] {
            return Visited::Satisfied;
        }

        let replacement = (2..clause.len()).find(|&place| !self.is_true[(!clause[place]).index()]);
        if let Some(place) = replacement {
            clause.swap(1, place);
            self.watchers.of(stored.tier, clause[1]).push(*watcher);
            return Visited::Moved;
        }

        // Every literal but `other` is false.
        if self.is_true(!other) {
            return Visited::Conflict;
        }
        self.assign(other, Some(id));
        Visited::Satisfied
    }
}

impl Stored {
    fn range(&self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl WatchLists {
    fn of(&mut self, tier: Tier, lit: Lit) -> &mut Vec<Watcher> {
        match tier {
            Tier::Needed => &mut self.needed[lit.index()],
            Tier::Spare => &mut self.spare[lit.index()],
        }
    }
}
