//! The second pass: undoes a proof's steps from the conflict back, and checks the lemmas.
//!
//! The *needed* clauses are always unsatisfiable together: at first they are those behind the
//! conflict. A needed lemma is then replaced by the clauses that its check uses. The new set with
//! the lemma is still unsatisfiable, and the lemma is RUP or RAT in that very set, so the set is
//! unsatisfiable without it. That is why RAT need not look at any other clause, but must look at
//! each that its own check makes needed. In the end only clauses of the formula are left.
//!
//! Where all the lemmas are checked, RAT looks at every clause in force, as its definition does.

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
    /// The clauses that it follows from, as propagation meets them: the formula's by their index,
    /// and then the lemmas, counted on. `None` for a lemma that was not checked.
    pub from: Option<Vec<usize>>,
    /// It was checked, and is RAT but not RUP.
    pub is_rat: bool,
}

/// Which lemmas are checked.
#[derive(Clone, Copy, PartialEq)]
pub enum LemmasToCheck {
    /// Those behind the conflict. Each may be RUP or RAT.
    Needed,
    /// All. Each may be RUP or RAT.
    All,
    /// All, and each must be RUP.
    AllAsRup,
}

/// Whether the lemmas are kept, each with what it follows from.
#[derive(Clone, Copy, PartialEq)]
pub enum Premises {
    Listed,
    Unlisted,
}

/// Why a lemma may be added.
#[derive(PartialEq)]
enum Redundancy {
    Rup,
    Rat,
}

pub struct Backward {
    database: Database,
    to_check: LemmasToCheck,
    premises: Premises,
    /// The needed clauses, and some lemmas that were needed until they were checked.
    needed: Vec<Id>,
    /// Indexed by id: the proof has deleted the clause before the lemma at hand.
    is_deleted: Vec<bool>,
    /// For each variable: the clauses behind its value are marked as needed.
    is_traced: Vec<bool>,
    /// The clauses behind the conflicts of the lemma at hand, if premises are listed.
    used: Vec<Id>,
    /// Last first, if premises are listed.
    lemmas: Vec<Lemma>,
}

impl Backward {
    pub fn run(
        forward: Forward,
        to_check: LemmasToCheck,
        premises: Premises,
        limits: Limits,
    ) -> Result<Backward, BadProof> {
        let Forward { database, events, conflict, last, has_empty_clause, .. } = forward;
        // The pass goes backwards, so the last fault that it finds is the proof's first.
        let mut first_fault = None;
        if conflict.is_none() {
            first_fault = Some(last.fault(if has_empty_clause {
                "the empty clause does not follow by unit propagation"
            } else {
                "the proof ends, and no conflict is reached"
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
            pass.need_all_behind(conflict);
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
                    // A lemma may depend only on what was there before it.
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

    /// In the proof's order.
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
        // This lemma and the later ones are out of force by now.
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
        // Each RUP check may lengthen `needed`, and the new entries are resolved with too.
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

    /// If it is, the clauses that show it become needed. The trail is left as it was.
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
                // The clause that forced it would be false. If none did, it was assumed just now:
                // the clause has both signs of a variable, and is true without any help.
                if let Some(reason) = self.database.reason(lit.var()) {
                    self.need_all_behind(reason);
                }
                return true;
            }
            self.database.assign(!lit, None);
        }
        let Some(conflict) = self.database.propagate(before) else { return false };
        self.need_all_behind(conflict);
        true
    }

    /// Marks a clause as needed, with the reasons for its literals' values, and theirs.
    fn need_all_behind(&mut self, conflict: Id) {
        for id in self.trace(conflict) {
            if !self.database.is_needed(id) {
                self.database.need(id);
                self.needed.push(id);
            }
        }
        // A value that stays on the trail is traced once, unless each lemma lists all behind it.
        if self.premises == Premises::Listed {
            self.list_premises(conflict);
            self.untrace_from(0);
        }
    }

    /// A breadth-first search from a clause to its literals' reasons, which meets a variable once.
    fn trace(&mut self, conflict: Id) -> Vec<Id> {
        let mut behind = vec![conflict];
        let mut next = 0;
        while let Some(&id) = behind.get(next) {
            next += 1;
            for var in self.database.clause(id).iter().map(|lit| lit.var()) {
                if self.is_traced[var.index()] {
                    continue;
                }
                self.is_traced[var.index()] = true;
                if let Some(reason) = self.database.reason(var)
                    && reason != id
                {
                    behind.push(reason);
                }
            }
        }
        behind
    }

    /// The trail has the traced variables in the order in which propagation met their reasons.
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

    fn untrace_from(&mut self, place_on_the_trail: usize) {
        for lit in &self.database.trail[place_on_the_trail..] {
            self.is_traced[lit.var().index()] = false;
        }
    }
}
