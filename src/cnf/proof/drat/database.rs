//! Stores the clauses of a DRAT proof, and runs unit propagation on the *active* clauses. A clause
//! is active from the step that adds it until the step that deletes it.
//!
//! The method is two watched literals, which `cnf/propagate.rs` explains. This second
//! implementation is deliberate, for three reasons:
//!
//! - The command `audit` and the code that builds certificates use `cnf/propagate.rs`, and a
//!   checker should not share a bug with the code whose results it checks.
//! - The checker must deactivate clauses and activate them again.
//! - The checker propagates first with the clauses that the refutation is already known to need.
//!   That keeps the set of needed clauses small.

use std::ops::Range;

use crate::cnf::{Lit, Var};

/// The index of a clause. The formula's clauses have the first indices, and the lemmas follow.
pub type Id = usize;

#[derive(Default)]
pub struct Database {
    /// The literals of all the clauses, one clause after another. Each clause watches its first two
    /// literals.
    literals: Vec<Lit>,
    clauses: Vec<StoredClause>,
    watchers: WatchLists,
    /// For each literal, whether it is true.
    is_true: Vec<bool>,
    /// For each assigned variable, the clause that forced its value, or `None` if the value was
    /// assumed.
    reasons: Vec<Option<Id>>,
    /// The true literals, in the order in which they were assigned.
    pub trail: Vec<Lit>,
}

/// The place of one clause in [`Database::literals`], and the clause's priority in unit
/// propagation.
struct StoredClause {
    start: u32,
    length: u32,
    tier: Tier,
}

/// The priority of a clause in unit propagation.
#[derive(Clone, Copy, PartialEq)]
enum Tier {
    /// The refutation is known to use the clause, so propagation tries the clause first.
    Needed,
    /// The refutation has not used the clause so far.
    Spare,
}

/// For each tier and each literal, the clauses of that tier that watch the literal.
#[derive(Default)]
struct WatchLists {
    needed: Vec<Vec<Watcher>>,
    spare: Vec<Vec<Watcher>>,
}

#[derive(Clone, Copy)]
struct Watcher {
    clause: u32,
    /// Another literal of the clause. While this literal is true, the clause is satisfied, and
    /// propagation does not need to read the clause.
    blocker: Lit,
}

/// The result of visiting a clause whose watched literal has become false.
enum Visited {
    /// The clause now watches another literal.
    Moved,
    /// The clause is satisfied, possibly by a literal that it has just forced.
    Satisfied,
    /// Every literal of the clause is false.
    Conflict,
}

impl Database {
    /// Stores a clause without activating it, and returns its id. The clause must not repeat a
    /// literal.
    pub fn store(&mut self, clause: &[Lit]) -> Id {
        let highest = clause.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
        let variables = self.variables().max(highest);
        self.reasons.resize(variables, None);
        self.is_true.resize(2 * variables, false);
        self.watchers.needed.resize_with(2 * variables, Vec::new);
        self.watchers.spare.resize_with(2 * variables, Vec::new);

        let id = self.clauses.len();
        let start = self.literals.len() as u32;
        self.clauses.push(StoredClause { start, length: clause.len() as u32, tier: Tier::Spare });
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

    /// Marks an active clause as needed.
    pub fn need(&mut self, id: Id) {
        self.unwatch(id);
        self.clauses[id].tier = Tier::Needed;
        self.watch(id);
    }

    /// Activates a stored clause, and propagates. Returns a clause that has become false, if there
    /// is such a clause.
    pub fn add(&mut self, id: Id) -> Option<Id> {
        // Move the false literals to the end, so that the clause watches a false literal only if it
        // has no better choice.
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

    /// Makes the clause watch its first two literals. A unit clause needs no watches, because its
    /// literal stays on the trail for as long as the clause is active.
    pub fn watch(&mut self, id: Id) {
        let [first, second, ..] = *self.clause(id) else { return };
        let tier = self.clauses[id].tier;
        self.watchers.of(tier, first).push(Watcher { clause: id as u32, blocker: second });
        self.watchers.of(tier, second).push(Watcher { clause: id as u32, blocker: first });
    }

    /// Removes the watches of the clause, so that propagation no longer uses it.
    pub fn unwatch(&mut self, id: Id) {
        let [first, second, ..] = *self.clause(id) else { return };
        for watched in [first, second] {
            let list = self.watchers.of(self.clauses[id].tier, watched);
            if let Some(place) = list.iter().rposition(|watcher| watcher.clause as Id == id) {
                list.swap_remove(place);
            }
        }
    }

    /// Makes `lit` true. The literal must not be false before the call. If `lit` is true already,
    /// its earlier reason is kept.
    pub fn assign(&mut self, lit: Lit, reason: Option<Id>) {
        if !self.is_true(lit) {
            self.is_true[lit.index()] = true;
            self.reasons[lit.var().index()] = reason;
            self.trail.push(lit);
        }
    }

    /// Undoes the most recent assignments, until the trail has this length.
    pub fn backtrack(&mut self, length: usize) {
        for lit in self.trail.drain(length..) {
            self.is_true[lit.index()] = false;
        }
    }

    /// Propagates the literals on the trail, starting at the index `from`. Returns a clause that
    /// has become false, if there is such a clause.
    pub fn propagate(&mut self, from: usize) -> Option<Id> {
        let mut propagated_in_needed = from;
        let mut propagated_in_spare = from;
        loop {
            // The spare clauses are visited only when the needed clauses force no more literals.
            let (tier, propagated) = if propagated_in_needed < self.trail.len() {
                (Tier::Needed, &mut propagated_in_needed)
            } else if propagated_in_spare < self.trail.len() {
                (Tier::Spare, &mut propagated_in_spare)
            } else {
                return None;
            };
            let falsified = !self.trail[*propagated];
            *propagated += 1;
            if let Some(conflict) = self.visit_watchers(tier, falsified) {
                return Some(conflict);
            }
        }
    }

    /// Visits the clauses of `tier` that watch the literal `falsified`. Stops at the first clause
    /// that is false, and returns that clause.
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
        // Put the false watched literal in the second place.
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

        // Every literal except `other` is false.
        if self.is_true(!other) {
            return Visited::Conflict;
        }
        self.assign(other, Some(id));
        Visited::Satisfied
    }
}

impl StoredClause {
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
