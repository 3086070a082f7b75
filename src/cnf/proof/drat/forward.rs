//! The first pass: takes a proof's steps on trust, until propagation reaches a conflict.

use std::hash::BuildHasher;
use std::io::BufRead;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::database::{Database, Id};
use super::steps::{self, Step};
use super::{BadProof, Where, check_time};
use crate::cnf::{Formula, Lit, Var};

/// What a proof may hold, in literals. A step also counts, for the memory that it takes.
const MOST_LITERALS: usize = 250_000_000;
const LITERALS_A_STEP: usize = 20;

pub enum Event {
    /// `trail` is the trail's length before it.
    Added {
        id: Id,
        trail: usize,
        first: Option<Lit>,
        at: Where,
    },
    Deleted(Id),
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
    /// The clauses in force, by a hash of their literals in order.
    in_force: FxHashMap<u64, Vec<Id>>,
    /// How many variables keep their numbers. Others get the next ones, since gaps cost memory.
    kept: usize,
    new_variables: FxHashMap<Var, Var>,
}

impl Forward {
    /// What follows the empty clause means nothing, but with `reads_on` it must be well formed.
    pub fn run(
        formula: &Formula,
        proof: impl BufRead,
        reads_on: bool,
        deadline: Option<Instant>,
    ) -> Result<Forward, BadProof> {
        let literals: usize = formula.clauses().map(<[Lit]>::len).sum();
        let mut pass =
            Forward { kept: formula.variables().min(literals + (1 << 16)), ..Forward::default() };
        for clause in formula.clauses() {
            let clause = pass.renumbered(clause);
            pass.add(&in_order(clause));
        }

        let mut steps = steps::of(proof).map_err(|error| Where::default().fault(error))?;
        let (mut step, mut size) = (Step::default(), 0);
        for number in 1.. {
            let more = steps.next(&mut step);
            let at = Where { step: number, line: step.line };
            if !more.map_err(|fault| at.fault(fault))? {
                break;
            }
            check_time(deadline)?;
            size += LITERALS_A_STEP + if step.is_deletion { 0 } else { step.clause.len() };
            if size > MOST_LITERALS {
                return Err(
                    at.fault(format!("the proof is past the limit of {MOST_LITERALS} literals"))
                );
            }
            if !pass.has_empty_clause {
                (pass.last, pass.has_empty_clause) =
                    (at, !step.is_deletion && step.clause.is_empty());
            }
            if pass.has_empty_clause && !reads_on {
                break;
            }
            if pass.conflict.is_none() && !pass.has_empty_clause {
                pass.take(&step, at);
            }
        }
        Ok(pass)
    }

    fn renumbered(&mut self, clause: &[Lit]) -> Vec<Lit> {
        let renumber = |&lit: &Lit| {
            if lit.var().index() < self.kept {
                return lit;
            }
            let next = Var::from_index(self.kept + self.new_variables.len());
            self.new_variables.entry(lit.var()).or_insert(next).is(lit.is_positive())
        };
        clause.iter().map(renumber).collect()
    }

    fn take(&mut self, step: &Step, at: Where) {
        let clause = self.renumbered(&step.clause);
        let (first, clause) = (clause.first().copied(), in_order(clause));
        if step.is_deletion {
            self.delete(&clause);
        } else {
            let trail = self.database.trail.len();
            let id = self.add(&clause);
            self.events.push(Event::Added { id, trail, first, at });
        }
    }

    fn add(&mut self, clause: &[Lit]) -> Id {
        let id = self.database.store(clause);
        self.in_force.entry(FxBuildHasher.hash_one(clause)).or_default().push(id);
        self.conflict = self.conflict.or_else(|| self.database.add(id));
        id
    }

    /// A clause that is not there is passed over. So is a unit, which stays in force.
    fn delete(&mut self, clause: &[Lit]) -> Option<()> {
        let database = &mut self.database;
        let alike = self.in_force.get_mut(&FxBuildHasher.hash_one(clause))?;
        let place =
            alike.iter().rposition(|&id| in_order(database.clause(id).to_vec()) == clause)?;
        clause.iter().filter(|&&lit| !database.is_true(!lit)).nth(1)?;
        let id = alike.swap_remove(place);
        database.unwatch(id);
        self.events.push(Event::Deleted(id));
        Some(())
    }
}

fn in_order(mut clause: Vec<Lit>) -> Vec<Lit> {
    clause.sort_unstable();
    clause.dedup();
    clause
}
