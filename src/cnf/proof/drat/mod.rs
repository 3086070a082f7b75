//! Checks a DRAT refutation: backwards from its conflict, so that the lemmas which it does not need
//! can be skipped if only the verdict is wanted.
//!
//! A lemma is *RUP* if making its literals false propagates to a conflict. Failing that, it is
//! *RAT* if it resolves on its first literal to a RUP clause with every clause that has the
//! opposite one. Either way, adding it keeps a satisfiable formula satisfiable.
//!
//! `forward` finds the conflict, and `backward` checks the lemmas behind it.

mod backward;
mod database;
mod forward;
pub(super) mod steps;

use std::io::BufRead;

use self::backward::{Backward, Premises};
pub use self::backward::{Lemma, LemmasToCheck};
use self::forward::{Forward, Tail};
use super::Passed;
use super::fault::BadProof;
use crate::cnf::Formula;
use crate::limits::Limits;

/// `Ok` proves that `formula` is unsatisfiable. The closing empty clause may be left out.
pub fn check_drat(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<Passed, BadProof> {
    let forward = Forward::run(formula, proof, Tail::Ignored, limits)?;
    let (steps, first_witness) = (forward.last.step, forward.first_witness);
    let backward = Backward::run(forward, to_check, Premises::Unlisted, limits)
        .map_err(|error| first_witness.explain(error))?;
    let core = (0..formula.clause_count()).filter(|&id| backward.is_needed(id)).collect();
    Ok(Passed { steps, core })
}

/// As [`check_drat`], but every lemma must be RUP, needed or not, and one must be empty.
pub fn check_rup(formula: &Formula, proof: impl BufRead) -> Result<(), BadProof> {
    let forward = Forward::run(formula, proof, Tail::MustBeWellFormed, Limits::NONE)?;
    if !forward.has_empty_clause {
        return Err(forward.last.fault("the proof ends without the empty clause"));
    }
    Backward::run(forward, LemmasToCheck::AllAsRup, Premises::Unlisted, Limits::NONE)?;
    Ok(())
}

/// As [`check_drat`], and returns the lemmas up to the empty clause.
pub fn trim_drat(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<Vec<Lemma>, BadProof> {
    let forward = Forward::run(formula, proof, Tail::Ignored, limits)?;
    Ok(Backward::run(forward, to_check, Premises::Listed, limits)?.into_lemmas())
}
