//! The clauses that are in force at one point of a proof, with unit propagation over them.
//!
//! Clauses that the refutation is known to need are tried first, which keeps it small.

use crate::cnf::{Lit, Var};

/// A clause's index: the formula's come first, and then the lemmas.
pub type Id = usize;

#[derive(Default)]
pub struct Database {
    /// The first two of each clause are watched.
    literals: Vec<Lit>,
    clauses: Vec<Stored>,
    /// For the needed clauses and then for the others, by literal: who watches it.
    watchers: [Vec<Vec<Watcher>>; 2],
    /// By literal.
    is_true: Vec<bool>,
    /// By variable: the clause that forced it, if one did.
    reasons: Vec<Option<Id>>,
    pub trail: Vec<Lit>,
}

struct Stored {
    start: u32,
    length: u32,
    is_needed: bool,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// One of its literals. While that is true, the clause need not be looked at.
    blocker: Lit,
}

impl Database {
    /// Keeps a clause with no repeated literal, without putting it in force.
    pub fn store(&mut self, clause: &[Lit]) -> Id {
        let variables =
            clause.iter().fold(self.reasons.len(), |most, lit| most.max(lit.var().index() + 1));
        self.reasons.resize(variables, None);
        self.is_true.resize(2 * variables, false);
        self.watchers.iter_mut().for_each(|lists| lists.resize_with(2 * variables, Vec::new));
        let (start, length) = (self.literals.len() as u32, clause.len() as u32);
        self.clauses.push(Stored { start, length, is_needed: false });
        self.literals.extend(clause);
        self.clauses.len() - 1
    }

    pub fn clause(&self, id: Id) -> &[Lit] {
        &self.literals[self.clauses[id].range()]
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
        self.clauses[id].is_needed
    }

    /// Marks a clause that is in force as needed.
    pub fn need(&mut self, id: Id) {
        self.unwatch(id);
        self.clauses[id].is_needed = true;
        self.watch(id);
    }

    /// Puts a new clause in force and propagates. Returns the clause that turns false, if any does.
    pub fn add(&mut self, id: Id) -> Option<Id> {
        let clause = &mut self.literals[self.clauses[id].range()];
        clause.sort_by_key(|&lit| self.is_true[(!lit).index()]);
        let open = clause.partition_point(|&lit| !self.is_true[(!lit).index()]);
        self.watch(id);
        let from = self.trail.len();
        match self.clause(id)[..open] {
            [] => return Some(id),
            [only] => self.assign(only, Some(id)),
            _ => {}
        }
        self.propagate(from)
    }

    pub fn watch(&mut self, id: Id) {
        if let [first, second, ..] = *self.clause(id) {
            let (lists, clause) = (&mut self.watchers[self.clauses[id].tier()], id as u32);
            lists[first.index()].push(Watcher { clause, blocker: second });
            lists[second.index()].push(Watcher { clause, blocker: first });
        }
    }

    pub fn unwatch(&mut self, id: Id) {
        let stored = &self.clauses[id];
        for lit in self.literals[stored.range()].get(..2).unwrap_or_default() {
            let list = &mut self.watchers[stored.tier()][lit.index()];
            if let Some(place) = list.iter().rposition(|watcher| watcher.clause as Id == id) {
                list.swap_remove(place);
            }
        }
    }

    /// `lit` must not be false.
    pub fn assign(&mut self, lit: Lit, reason: Option<Id>) {
        if !std::mem::replace(&mut self.is_true[lit.index()], true) {
            self.reasons[lit.var().index()] = reason;
            self.trail.push(lit);
        }
    }

    pub fn backtrack(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|lit| self.is_true[lit.index()] = false);
    }

    /// Follows up the trail from a place on. Returns the clause that turns false, if any does.
    pub fn propagate(&mut self, from: usize) -> Option<Id> {
        let mut followed = [from; 2];
        while let Some(tier) = followed.iter().position(|&count| count < self.trail.len()) {
            let falsified = !self.trail[followed[tier]];
            followed[tier] += 1;
            let mut list = std::mem::take(&mut self.watchers[tier][falsified.index()]);
            let mut conflict = None;
            list.retain_mut(|watcher| {
                conflict.is_some()
                    || self.is_true(watcher.blocker)
                    || self.visit(watcher, falsified, &mut conflict)
            });
            self.watchers[tier][falsified.index()] = list;
            if conflict.is_some() {
                return conflict;
            }
        }
        None
    }

    /// Deals with a clause whose watched literal has turned false. True if it still watches it.
    #[inline]
    fn visit(&mut self, watcher: &mut Watcher, falsified: Lit, conflict: &mut Option<Id>) -> bool {
        let (id, stored) = (watcher.clause as Id, &self.clauses[watcher.clause as Id]);
        let [other, watched, rest @ ..] = &mut self.literals[stored.range()] else { return false };
        if *other == falsified {
            std::mem::swap(other, watched);
        }
        watcher.blocker = *other;
        if self.is_true[other.index()] {
            return true;
        }
        if let Some(open) = rest.iter_mut().find(|lit| !self.is_true[(!**lit).index()]) {
            std::mem::swap(watched, open);
            self.watchers[stored.tier()][watched.index()].push(*watcher);
            return false;
        }
        if self.is_true(!watcher.blocker) {
            *conflict = Some(id);
        } else {
            self.assign(watcher.blocker, Some(id));
        }
        true
    }
}

impl Stored {
    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }

    fn tier(&self) -> usize {
        usize::from(!self.is_needed)
    }
}
