//! The second pass of the DRAT checker. It undoes the proof's steps from the conflict back to the
//! start, and checks the lemmas. `mod.rs` explains the terms lemma, RUP and RAT. The *trail* is the
//! list of the true literals, in the order in which they were assigned.
//!
//! The pass keeps a set of *needed* clauses. The invariant is that this set is unsatisfiable:
//!
//! - At first, the set has the clauses that unit propagation used to reach the conflict.
//! - When the pass reaches a needed lemma, it checks the lemma, and adds the clauses that the check
//!   has used to the set. The lemma is RUP or RAT with respect to the other clauses of this larger
//!   set. So if those clauses were satisfiable, they would also be satisfiable together with the
//!   lemma. They are therefore unsatisfiable, and the lemma can leave the set.
//! - At the end, only clauses of the formula are left, so the formula is unsatisfiable.
//!
//! By this argument, a RAT check may skip the clauses that are not needed. But it must resolve the
//! lemma with every needed clause that contains the negation of the lemma's first literal,
//! including the clauses that become needed during that same check.
//!
//! With [`LemmasToCheck::All`], a RAT check uses every clause that has not been deleted, as the
//! definition of RAT requires.

use itertools::Itertools;

use super::database::{Database, Id};
use super::forward::{Event, Forward};
use crate::cnf::Lit;
use crate::cnf::proof::fault::BadProof;
use crate::limits::Limits;

/// A lemma of a checked proof.
#[derive(Clone, Debug)]
pub struct Lemma {
    pub clause: Vec<Lit>,
    /// The clauses from which the lemma follows, in the order in which unit propagation uses them.
    /// It is `None` if the lemma was not checked.
    ///
    /// Each clause is given by an index. The formula's clauses have the first indices, and the
    /// lemmas have the following indices, in the order of the proof.
    pub from: Option<Vec<usize>>,
    /// Whether the lemma was checked and found to be RAT but not RUP.
    pub is_rat: bool,
}

/// Chooses which lemmas are checked.
#[derive(Clone, Copy, PartialEq)]
pub enum LemmasToCheck {
    /// Only the lemmas on which the conflict depends are checked. Each may be RUP or RAT.
    Needed,
    /// Every lemma up to the conflict is checked. Each may be RUP or RAT.
    All,
    /// Every lemma up to the conflict is checked, and each must be RUP.
    AllAsRup,
}

/// Chooses whether the pass returns the lemmas with their *premises*, which are the clauses from
/// which each lemma follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Premises {
    Listed,
    Unlisted,
}

/// The property that allows a lemma to be added.
#[derive(PartialEq)]
enum Redundancy {
    Rup,
    Rat,
}

/// The state of the second pass.
pub struct Backward {
    database: Database,
    to_check: LemmasToCheck,
    premises: Premises,
    /// The ids of the clauses with which a RAT check resolves. Normally they are the needed
    /// clauses. With [`LemmasToCheck::All`], they are all the earlier clauses that have not been
    /// deleted. The list may also have lemmas that have been undone, which are removed before each
    /// RAT check.
    needed: Vec<Id>,
    /// For each clause, whether the proof deletes it before the lemma that is being checked.
    is_deleted: Vec<bool>,
    /// For each variable, whether the clauses that forced its current value have been marked as
    /// needed.
    is_traced: Vec<bool>,
    /// The premises that have been found for the lemma that is being checked. It is filled only
    /// with [`Premises::Listed`].
    used: Vec<Id>,
    /// The empty clause, followed by the lemmas that have been undone, in the reverse of the
    /// proof's order. The undone lemmas are added only with [`Premises::Listed`].
    lemmas: Vec<Lemma>,
}

impl Backward {
    /// Checks the lemmas that the `forward` pass has added. Fails if a checked lemma is invalid, or
    /// if the proof reaches no conflict.
    pub fn run(
        forward: Forward,
        to_check: LemmasToCheck,
        premises: Premises,
        limits: Limits,
    ) -> Result<Backward, BadProof> {
        let Forward { database, events, conflict, last, has_empty_clause, .. } = forward;
        // The pass goes backwards, so each fault that it finds is earlier in the proof, and
        // replaces the fault that it found before.
        let mut first_fault = None;
        if conflict.is_none() {
            first_fault = Some(last.fault(if has_empty_clause {
                "the empty clause does not follow by unit propagation"
            } else {
                "the proof ends, but unit propagation reaches no conflict"
            }));
        }
        let mut is_deleted = vec![false; database.clause_count()];
        for event in &events {
            if let Event::Deleted(id) = *event {
                is_deleted[id] = true;
            }
        }
        let mut pass = Backward {
            is_traced: vec![false; database.variables()],
            database,
            to_check,
            premises,
            needed: Vec::new(),
            is_deleted,
            used: Vec::new(),
            lemmas: Vec::new(),
        };
        if let Some(conflict) = conflict {
            pass.mark_as_needed(conflict);
        }
        let from = Some(std::mem::take(&mut pass.used));
        let empty_clause = Lemma { clause: Vec::new(), from, is_rat: false };
        pass.lemmas.push(empty_clause);

        for event in events.into_iter().rev() {
            if first_fault.is_some() && to_check == LemmasToCheck::Needed {
                break;
            }
            match event {
                Event::Deleted(id) => {
                    pass.is_deleted[id] = false;
                    pass.database.watch(id);
                }
                Event::Added { id, trail_length, pivot, at } => {
                    // A lemma may depend only on earlier clauses. So remove the lemma and its
                    // consequences before checking it.
                    pass.database.unwatch(id);
                    pass.backtrack(trail_length);
                    let is_checked = to_check != LemmasToCheck::Needed || pass.is_needed(id);
                    let mut is_rat = false;
                    if is_checked {
                        limits.check_time()?;
                        match pass.check(id, pivot) {
                            Ok(rule) => is_rat = rule == Redundancy::Rat,
                            Err(fault) => first_fault = Some(at.fault(fault)),
                        }
                    }
                    if premises == Premises::Listed {
                        let clause = pass.database.clause(id).iter().copied().sorted().collect();
                        let used = std::mem::take(&mut pass.used);
                        pass.lemmas.push(Lemma {
                            clause,
                            from: is_checked.then_some(used),
                            is_rat,
                        });
                    }
                }
            }
        }
        first_fault.map_or(Ok(pass), Err)
    }

    pub fn is_needed(&self, id: Id) -> bool {
        self.database.is_needed(id)
    }

    /// Returns the lemmas, in the order of the proof.
    pub fn into_lemmas(self) -> Vec<Lemma> {
        self.lemmas.into_iter().rev().collect()
    }

    fn check(&mut self, lemma: Id, pivot: Option<Lit>) -> Result<Redundancy, &'static str> {
        let clause = self.database.clause(lemma).to_vec();
        if self.is_rup(&clause) {
            return Ok(Redundancy::Rup);
        }
        let Some(pivot) = pivot.filter(|_| self.to_check != LemmasToCheck::AllAsRup) else {
            return Err("the lemma does not follow by unit propagation");
        };
        // This lemma and the later lemmas have been removed, so the RAT check must not resolve with
        // them.
        self.needed.retain(|&id| id < lemma);
        if self.to_check == LemmasToCheck::All {
            self.needed = (0..lemma).filter(|&id| !self.is_deleted[id]).collect();
        }
        if self.is_rat(&clause, pivot) {
            Ok(Redundancy::Rat)
        } else {
            Err("the lemma is neither RUP nor RAT on its first literal")
        }
    }

    fn is_rat(&mut self, clause: &[Lit], pivot: Lit) -> bool {
        // Each RUP check may append clauses to `needed`. The lemma must be resolved with those
        // clauses too, so the loop reads the list by index.
        let mut next = 0;
        while let Some(&id) = self.needed.get(next) {
            next += 1;
            let candidate = self.database.clause(id);
            if candidate.contains(&!pivot) {
                let rest = candidate.iter().filter(|&&lit| lit != !pivot);
                let resolvent = clause.iter().chain(rest).copied().collect_vec();
                if !self.is_rup(&resolvent) {
                    return false;
                }
            }
        }
        true
    }

    /// Returns whether `clause` is RUP. If so, the clauses that unit propagation has used are
    /// marked as needed. The trail is restored before this returns.
    fn is_rup(&mut self, clause: &[Lit]) -> bool {
        let before = self.database.trail.len();
        let is_rup = self.falsifying_reaches_a_conflict(clause);
        self.backtrack(before);
        is_rup
    }

    fn falsifying_reaches_a_conflict(&mut self, clause: &[Lit]) -> bool {
        let before = self.database.trail.len();
        for &lit in clause {
            if self.database.is_true(lit) {
                // The literal is true, so assuming that it is false is a conflict. If a clause
                // forced the literal, that clause is needed. Otherwise this loop has just assumed
                // the literal, so `clause` is a tautology and needs no other clause.
                if let Some(reason) = self.database.reason(lit.var()) {
                    self.mark_as_needed(reason);
                }
                return true;
            }
            self.database.assign(!lit, None);
        }
        let Some(conflict) = self.database.propagate(before) else { return false };
        self.mark_as_needed(conflict);
        true
    }

    /// Marks the clause `conflict` as needed. Also marks every clause that was used, directly or
    /// indirectly, to assign its literals.
    fn mark_as_needed(&mut self, conflict: Id) {
        for id in self.trace(conflict) {
            if !self.database.is_needed(id) {
                self.database.need(id);
                self.needed.push(id);
            }
        }
        // Normally, an assignment that stays on the trail is traced only once, to save time. But
        // each lemma's list of premises must be complete, so the next lemma must trace the
        // assignments again.
        if self.premises == Premises::Listed {
            self.list_premises(conflict);
            self.untrace_from(0);
        }
    }

    /// Returns `conflict` and the clauses that forced its literals, directly or indirectly. This
    /// breadth-first search skips the variables that have been traced already.
    fn trace(&mut self, conflict: Id) -> Vec<Id> {
        let mut clauses = vec![conflict];
        let mut next = 0;
        while let Some(&id) = clauses.get(next) {
            next += 1;
            for var in self.database.clause(id).iter().map(|lit| lit.var()) {
                if self.is_traced[var.index()] {
                    continue;
                }
                self.is_traced[var.index()] = true;
                if let Some(reason) = self.database.reason(var)
                    && reason != id
                {
                    clauses.push(reason);
                }
            }
        }
        clauses
    }

    /// Appends the clauses that forced the traced variables to `used`, and then `conflict`. The
    /// trail gives the order in which unit propagation used those clauses.
    fn list_premises(&mut self, conflict: Id) {
        let variables = self.database.trail.iter().map(|lit| lit.var());
        let traced = variables.filter(|var| self.is_traced[var.index()]);
        let reasons = traced.filter_map(|var| self.database.reason(var));
        self.used.extend(reasons.filter(|&id| id != conflict));
        self.used.push(conflict);
    }

    fn backtrack(&mut self, trail_length: usize) {
        self.untrace_from(trail_length);
        self.database.backtrack(trail_length);
    }

    /// Clears `is_traced` for the variables from this index of the trail to its end.
    fn untrace_from(&mut self, trail_index: usize) {
        for lit in &self.database.trail[trail_index..] {
            self.is_traced[lit.var().index()] = false;
        }
    }
}
