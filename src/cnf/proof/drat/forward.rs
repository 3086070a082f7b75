//! The first pass: adds a proof's steps without checking them, until propagation reaches a
//! conflict.
//!
//! It notes what each step did, so that the second pass can undo the steps and check them.

use std::hash::BuildHasher;
use std::io::BufRead;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::database::{Database, Id};
use super::steps::{self, DratStep};
use crate::cnf::proof::fault::{
    BadProof, FirstWitness, LITERALS_A_STEP, MOST_LITERALS_IN_A_PROOF, Where,
};
use crate::cnf::{Formula, Lit, Renumbering};
use crate::limits::Limits;

/// A formula's variables keep their numbers if it leaves up to this many unused. That costs a few
/// megabytes at most, and only a user's formula leaves more.
const HARMLESS_GAPS: usize = 1 << 16;

pub enum Event {
    Added {
        id: Id,
        /// The trail's length before it.
        trail_length: usize,
        /// The lemma's first literal as it was written, on which it may be RAT.
        pivot: Option<Lit>,
        at: Where,
    },
    Deleted(Id),
}

/// What follows the empty clause means nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    Ignored,
    MustBeWellFormed,
}

#[derive(Default)]
pub struct Forward {
    pub database: Database,
    /// Up to the conflict.
    pub events: Vec<Event>,
    pub conflict: Option<Id>,
    /// The first empty clause, or else the last step.
    pub last: Where,
    pub has_empty_clause: bool,
    pub first_witness: FirstWitness,
    /// The clauses in force, by a hash of their literals in order.
    in_force: FxHashMap<u64, Vec<Id>>,
    renumbering: Renumbering,
}

impl Forward {
    pub fn run(
        formula: &Formula,
        proof: impl BufRead,
        tail: Tail,
        limits: Limits,
    ) -> Result<Forward, BadProof> {
        let mut pass = Forward::holding(formula);
        let mut steps = steps::of(proof)?;
        let mut step = DratStep::default();
        let mut size = 0;
        while steps.read(&mut step)? {
            limits.check_time()?;
            size += LITERALS_A_STEP;
            if !step.is_deletion {
                size += step.clause.len();
            }
            if size > MOST_LITERALS_IN_A_PROOF {
                return Err(BadProof::TooLarge(step.at));
            }

            if !pass.has_empty_clause {
                pass.take(&step);
            }
            if pass.has_empty_clause && tail == Tail::Ignored {
                break;
            }
        }
        Ok(pass)
    }

    fn holding(formula: &Formula) -> Forward {
        let kept = formula.variables().min(formula.literal_count() + HARMLESS_GAPS);
        let mut pass = Forward { renumbering: Renumbering::keeping(kept), ..Forward::default() };
        for clause in formula.clauses() {
            let clause = pass.renumbering.clause(clause);
            pass.add(&in_order(clause));
        }
        pass
    }

    fn take(&mut self, step: &DratStep) {
        self.last = step.at;
        if !step.is_deletion && step.clause.is_empty() {
            // It is never put in force: that would accept the conflict without a check.
            self.has_empty_clause = true;
            return;
        }
        if self.conflict.is_some() {
            return; // The refutation is whole without this step.
        }

        let written = self.renumbering.clause(&step.clause);
        let pivot = written.first().copied();
        let clause = in_order(written);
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
        self.in_force.entry(FxBuildHasher.hash_one(clause)).or_default().push(id);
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
            return; // A unit stays in force, and so does a clause that has become one.
        }
        let Some(same_hash) = self.in_force.get_mut(&FxBuildHasher.hash_one(clause)) else {
            return; // A clause that is not there is ignored.
        };
        let is_this_clause = |&id: &Id| in_order(database.clause(id).to_vec()) == clause;
        if let Some(place) = same_hash.iter().rposition(is_this_clause) {
            let id = same_hash.swap_remove(place);
            database.unwatch(id);
            self.events.push(Event::Deleted(id));
        }
    }
}

fn in_order(mut clause: Vec<Lit>) -> Vec<Lit> {
    clause.sort_unstable();
    clause.dedup();
    clause
}
