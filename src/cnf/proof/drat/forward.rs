//! The first pass of the DRAT checker. It applies the proof's steps without checking them, until
//! unit propagation reaches a conflict.
//!
//! The pass records each step as an [`Event`], so that the second pass can undo the steps and check
//! them.

use std::hash::BuildHasher;
use std::io::BufRead;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::database::{Database, Id};
use super::steps::{self, DratStep};
use crate::cnf::proof::fault::{
    BadProof, FirstWitness, MAX_PROOF_LITERALS, OVERHEAD_PER_STEP, Where,
};
use crate::cnf::{Formula, Lit, Renumbering};
use crate::limits::Limits;

/// A formula is never renumbered if it leaves at most this many variable numbers unused.
///
/// The checker's tables are indexed by variable, and this many unused entries cost only a few
/// megabytes. A user's formula may have far more unused numbers, and then its high variables are
/// renumbered.
const MAX_UNUSED_VARIABLES: usize = 1 << 16;

/// A change that one step has made to the set of clauses.
pub enum Event {
    Added {
        id: Id,
        /// The length of the trail, which is the list of the true literals, before the lemma was
        /// added.
        trail_length: usize,
        /// The lemma's first literal as it is written in the proof, before the literals are sorted.
        /// The RAT check, which `mod.rs` explains, uses this literal.
        pivot: Option<Lit>,
        at: Where,
    },
    Deleted(Id),
}

/// Chooses what happens to the text after the proof's empty clause. That text is never used as
/// steps: it is either not read, or only checked for syntax errors.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterEmptyClause {
    Ignored,
    MustBeWellFormed,
}

/// The state of the first pass, which the second pass takes over.
#[derive(Default)]
pub struct Forward {
    pub database: Database,
    /// The changes that the steps have made, up to the first conflict.
    pub events: Vec<Event>,
    /// The first clause that unit propagation has made false.
    pub conflict: Option<Id>,
    /// The place of the first empty clause. If the proof has no empty clause, this is the place of
    /// its last step.
    pub last: Where,
    pub has_empty_clause: bool,
    pub first_witness: FirstWitness,
    /// The ids of the clauses that have not been deleted, indexed by a hash of their sorted
    /// literals. A deletion uses this table to find its clause.
    active_by_hash: FxHashMap<u64, Vec<Id>>,
    pub renumbering: Renumbering,
}

impl Forward {
    /// Loads `formula`, and applies the steps of `proof`.
    pub fn run(
        formula: &Formula,
        proof: impl BufRead,
        after_empty_clause: AfterEmptyClause,
        limits: Limits,
    ) -> Result<Forward, BadProof> {
        let mut pass = Forward::with_formula(formula);
        let mut steps = steps::of(proof)?;
        let mut step = DratStep::default();
        let mut size = 0;
        while steps.read(&mut step)? {
            limits.check_time()?;
            size += OVERHEAD_PER_STEP;
            if !step.is_deletion {
                size += step.clause.len();
            }
            if size > MAX_PROOF_LITERALS {
                return Err(BadProof::TooLarge(step.at));
            }

            if !pass.has_empty_clause {
                pass.apply(&step);
            }
            if pass.has_empty_clause && after_empty_clause == AfterEmptyClause::Ignored {
                break;
            }
        }
        Ok(pass)
    }

    /// Returns the state before the first step, which has only the clauses of `formula`.
    fn with_formula(formula: &Formula) -> Forward {
        let kept = formula.variables().min(formula.literal_count() + MAX_UNUSED_VARIABLES);
        let mut pass = Forward { renumbering: Renumbering::keeping(kept), ..Forward::default() };
        for clause in formula.clauses() {
            let clause = pass.renumbering.clause(clause);
            pass.add(&sorted_without_repeats(clause));
        }
        pass
    }

    fn apply(&mut self, step: &DratStep) {
        self.last = step.at;
        if !step.is_deletion && step.clause.is_empty() {
            // The empty clause is not added to the database. It would be a conflict by itself, and
            // the second pass could then rely on a conflict that the other clauses do not give.
            self.has_empty_clause = true;
            return;
        }
        if self.conflict.is_some() {
            return; // The refutation is already complete, so this step is not needed.
        }

        let written = self.renumbering.clause(&step.clause);
        let pivot = written.first().copied();
        let clause = sorted_without_repeats(written);
        if step.is_deletion {
            self.delete(&clause);
        } else {
            self.first_witness.look_at(&step.clause, step.at);
            let trail_length = self.database.trail.len();
            let id = self.add(&clause);
            self.events.push(Event::Added { id, trail_length, pivot, at: step.at });
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Id {
        let id = self.database.store(clause);
        self.active_by_hash.entry(FxBuildHasher.hash_one(clause)).or_default().push(id);
        if self.conflict.is_none() {
            self.conflict = self.database.add(id);
        }
        id
    }

    fn delete(&mut self, clause: &[Lit]) {
        let database = &mut self.database;
        let is_false =
            |lit: Lit| lit.var().index() < database.variables() && database.is_true(!lit);
        let not_false = clause.iter().filter(|&&lit| !is_false(lit)).count();
        if not_false < 2 {
            // The deletion of a unit clause is ignored, because its literal has been made true, and
            // this pass never undoes an assignment. The same applies to a clause in which all
            // literals but one are false.
            return;
        }
        let Some(same_hash) = self.active_by_hash.get_mut(&FxBuildHasher.hash_one(clause)) else {
            return; // The deletion of a clause that does not exist is ignored.
        };
        let is_this_clause =
            |&id: &Id| sorted_without_repeats(database.clause(id).to_vec()) == clause;
        if let Some(place) = same_hash.iter().rposition(is_this_clause) {
            let id = same_hash.swap_remove(place);
            database.unwatch(id);
            self.events.push(Event::Deleted(id));
        }
    }
}

fn sorted_without_repeats(mut clause: Vec<Lit>) -> Vec<Lit> {
    clause.sort_unstable();
    clause.dedup();
    clause
}
