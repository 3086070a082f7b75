//! Stores the current clauses of an LRAT proof, and checks a new lemma C against its hints. A hint
//! is the id of a clause.
//!
//! The check assumes that every literal of C is false. Each hinted clause in turn must then have at
//! most one literal that is not false, and that literal is made true. If a hinted clause is
//! completely false, then C is *RUP* (reverse unit propagation): every model of the current clauses
//! satisfies C.
//!
//! If no hinted clause is false, C may still be *RAT* (a resolution asymmetric tautology) on its
//! first literal, which is called the *pivot*. A *candidate* is a clause that contains the negation
//! of the pivot. The negative hint −j means "assume that the other literals of candidate j are
//! false too". The positive hints after −j must then reach a conflict.
//!
//! Take any model of the current clauses, and suppose that it makes C false. The RAT check has
//! shown that, in this model, each candidate has a true literal other than the negated pivot. Now
//! change the model so that the pivot is true. Then C becomes true, and no other clause becomes
//! false. So a satisfiable formula stays satisfiable. The argument holds only if *every* candidate
//! has been checked.
//!
//! This module does not use the DRAT checker's unit propagation, so that one bug cannot affect both
//! checkers.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::LratDialect;
use crate::cnf::{Formula, Lit, Var};

pub type LratId = i64;

/// The clauses that have been added and not deleted, by their ids.
pub struct ClauseTable {
    dialect: LratDialect,
    by_id: FxHashMap<LratId, Box<[Lit]>>,
    /// For each literal, the number of clauses that contain it.
    occurrences: FxHashMap<Lit, usize>,
    /// The total number of literals in the clauses.
    literals: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum BadLemma {
    #[error("the id {0} is already in use, or is not positive")]
    BadId(LratId),
    #[error("the hint {0} is not the id of a current clause")]
    NoSuchClause(LratId),
    #[error("the hint {0} names a clause that does not force a literal")]
    NotUnit(LratId),
    #[error("the hints reach no conflict")]
    NoConflict,
    #[error("RAT steps, with negative hints, are not accepted")]
    RatNotAllowed,
    #[error("the hints reach no conflict, and variable {0} is not new, so it cannot be defined")]
    NotNew(Var),
    #[error("clause {0} is not a RAT candidate, or is given twice")]
    NoCandidate(LratId),
    #[error("the hints reach no conflict, and the RAT candidate {0} is missing from the hints")]
    LeftOut(LratId),
}

/// The literals that the check of one lemma has assumed or forced to be true.
#[derive(Default)]
struct Trail {
    in_order: Vec<Lit>,
    holds: FxHashSet<Lit>,
}

/// Whether unit propagation has reached a conflict.
#[derive(PartialEq)]
enum Propagated {
    Conflict,
    Open,
}

impl ClauseTable {
    pub fn of(formula: &Formula, dialect: LratDialect) -> ClauseTable {
        let mut clauses = ClauseTable {
            dialect,
            by_id: FxHashMap::default(),
            occurrences: FxHashMap::default(),
            literals: 0,
        };
        for (id, clause) in (1..).zip(formula.clauses()) {
            clauses.insert(id, clause);
        }
        clauses
    }

    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    pub fn literals(&self) -> usize {
        self.literals
    }

    /// Checks a lemma against its hints, and stores the lemma if it is valid.
    pub fn add(&mut self, id: LratId, clause: &[Lit], hints: &[LratId]) -> Result<(), BadLemma> {
        if id <= 0 || self.by_id.contains_key(&id) {
            return Err(BadLemma::BadId(id));
        }
        self.check(clause, hints)?;
        self.insert(id, clause);
        Ok(())
    }

    pub fn remove(&mut self, id: LratId) -> Option<Box<[Lit]>> {
        let clause = self.by_id.remove(&id)?;
        self.literals -= clause.len();
        for lit in clause.iter().sorted().dedup() {
            self.occurrences.entry(*lit).and_modify(|count| *count -= 1);
        }
        Some(clause)
    }

    fn insert(&mut self, id: LratId, clause: &[Lit]) {
        self.literals += clause.len();
        for lit in clause.iter().sorted().dedup() {
            *self.occurrences.entry(*lit).or_default() += 1;
        }
        self.by_id.insert(id, clause.into());
    }

    fn check(&self, clause: &[Lit], hints: &[LratId]) -> Result<(), BadLemma> {
        let first_candidate = hints.iter().position(|&hint| hint < 0).unwrap_or(hints.len());
        let (shared, by_candidate) = hints.split_at(first_candidate);
        let mut trail = Trail::default();
        let is_always_true = trail.falsify(clause.iter().copied()) == Propagated::Conflict;
        if is_always_true {
            return Ok(());
        }
        let is_rup = self.follow(shared, &mut trail)? == Propagated::Conflict;
        if is_rup {
            return Ok(());
        }

        match (clause.first(), self.dialect) {
            (Some(&pivot), LratDialect::Rat { first_new }) if pivot.var().index() < first_new => {
                Err(BadLemma::NotNew(pivot.var()))
            }
            (Some(&pivot), LratDialect::Rat { .. } | LratDialect::Solver) => {
                self.check_rat(pivot, by_candidate, trail)
            }
            _ if by_candidate.is_empty() => Err(BadLemma::NoConflict),
            _ => Err(BadLemma::RatNotAllowed),
        }
    }

    /// Checks the RAT property. The `hints` are in groups: each group is the negated id of a
    /// candidate, followed by the hints for that candidate.
    fn check_rat(&self, pivot: Lit, hints: &[LratId], mut trail: Trail) -> Result<(), BadLemma> {
        let mut listed = FxHashSet::default();
        for group in hints.chunk_by(|_, &next| next > 0) {
            let id = group[0].saturating_neg();
            let candidate = self.by_id.get(&id).ok_or(BadLemma::NoSuchClause(id))?;
            if !candidate.contains(&!pivot) || listed.contains(&id) {
                return Err(BadLemma::NoCandidate(id));
            }
            listed.insert(id);
            if !self.resolvent_follows(candidate, pivot, &group[1..], &mut trail)? {
                return Err(BadLemma::NoConflict);
            }
        }

        // The listed clauses are all candidates, and they are all different. So if their number
        // equals the number of candidates, no candidate is missing.
        let candidates = self.occurrences.get(&!pivot).copied().unwrap_or(0);
        if listed.len() == candidates {
            return Ok(());
        }
        let all = self.by_id.iter().filter(|(_, clause)| clause.contains(&!pivot));
        let left_out = all.filter(|(id, _)| !listed.contains(id));
        for (&id, candidate) in left_out.sorted() {
            let needs_no_hints = self.resolvent_follows(candidate, pivot, &[], &mut trail)?;
            if !needs_no_hints || self.dialect != LratDialect::Solver {
                return Err(BadLemma::LeftOut(id));
            }
        }
        Ok(())
    }

    /// Returns whether the `hints` reach a conflict when the literals of `candidate`, except the
    /// negated pivot, are assumed to be false. The trail is restored afterwards.
    fn resolvent_follows(
        &self,
        candidate: &[Lit],
        pivot: Lit,
        hints: &[LratId],
        trail: &mut Trail,
    ) -> Result<bool, BadLemma> {
        let before = trail.in_order.len();
        let rest = candidate.iter().copied().filter(|&lit| lit != !pivot);
        let mut outcome = trail.falsify(rest);
        if outcome == Propagated::Open {
            outcome = self.follow(hints, trail)?;
        }
        trail.backtrack(before);
        Ok(outcome == Propagated::Conflict)
    }

    /// Propagates the hinted clauses in order, and stops at the first clause that is false.
    fn follow(&self, hints: &[LratId], trail: &mut Trail) -> Result<Propagated, BadLemma> {
        for &hint in hints {
            let hinted = self.by_id.get(&hint).ok_or(BadLemma::NoSuchClause(hint))?;
            let mut not_false = hinted.iter().filter(|&&lit| !trail.holds.contains(&!lit));
            let Some(&forced) = not_false.next() else { return Ok(Propagated::Conflict) };
            if not_false.any(|&other| other != forced) {
                return Err(BadLemma::NotUnit(hint));
            }
            trail.set(forced);
        }
        Ok(Propagated::Open)
    }
}

impl Trail {
    /// Assumes that all the `literals` are false. The result is a conflict if one of them is
    /// already true.
    fn falsify(&mut self, literals: impl Iterator<Item = Lit>) -> Propagated {
        for lit in literals {
            if self.holds.contains(&lit) {
                return Propagated::Conflict;
            }
            self.set(!lit);
        }
        Propagated::Open
    }

    fn set(&mut self, lit: Lit) {
        if self.holds.insert(lit) {
            self.in_order.push(lit);
        }
    }

    fn backtrack(&mut self, length: usize) {
        for lit in self.in_order.drain(length..) {
            self.holds.remove(&lit);
        }
    }
}
