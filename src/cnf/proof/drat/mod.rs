//! Checks a DRAT refutation. A DRAT proof is a list of steps, and each step adds a clause, called a
//! *lemma*, or deletes a clause.
//!
//! A lemma must have one of two properties:
//!
//! - It is *RUP* (reverse unit propagation) if unit propagation reaches a conflict when all the
//!   lemma's literals are assumed to be false.
//! - It is *RAT* (a resolution asymmetric tautology) on its first literal p if, for every clause D
//!   that contains ¬p, the lemma together with the other literals of D is RUP.
//!
//! In both cases, a satisfiable formula stays satisfiable when the lemma is added.
//!
//! The check has two passes. The module `forward` applies the steps, without checking them, until
//! unit propagation reaches a conflict. The module `backward` then checks the lemmas from last to
//! first. In that order, it can skip the lemmas on which the conflict does not depend.

mod backward;
mod database;
mod forward;
pub(super) mod steps;

use std::io::BufRead;

use rustc_hash::FxHashMap;

use self::backward::{Backward, Premises};
pub use self::backward::{Lemma, LemmasToCheck};
use self::forward::{AfterEmptyClause, Forward};
use super::ProofSummary;
use super::fault::BadProof;
use crate::cnf::{Formula, Lit};
use crate::limits::Limits;

/// Checks a text or binary DRAT proof. `Ok` means that `formula` is unsatisfiable. The proof may
/// omit the final empty clause.
pub fn check_drat(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<ProofSummary, BadProof> {
    let forward = Forward::run(formula, proof, AfterEmptyClause::Ignored, limits)?;
    let (steps, first_witness) = (forward.last.step, forward.first_witness);
    let backward = Backward::run(forward, to_check, Premises::Unlisted, limits)
        .map_err(|error| first_witness.explain(error))?;
    let core = (0..formula.clause_count()).filter(|&id| backward.is_needed(id)).collect();
    Ok(ProofSummary { steps, core })
}

/// Checks a proof more strictly than [`check_drat`]. Every lemma up to the conflict must be RUP,
/// even if the conflict does not depend on it, and the proof must contain the empty clause.
pub fn check_rup(formula: &Formula, proof: impl BufRead) -> Result<(), BadProof> {
    let forward = Forward::run(formula, proof, AfterEmptyClause::MustBeWellFormed, Limits::NONE)?;
    if !forward.has_empty_clause {
        return Err(forward.last.fault("the proof ends without the empty clause"));
    }
    Backward::run(forward, LemmasToCheck::AllAsRup, Premises::Unlisted, Limits::NONE)?;
    Ok(())
}

/// Checks a proof as [`check_drat`] does. Returns all its lemmas up to the conflict, and then the
/// empty clause. Each lemma that was checked comes with the clauses from which it follows.
pub fn drat_lemmas(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<Vec<Lemma>, BadProof> {
    let forward = Forward::run(formula, proof, AfterEmptyClause::Ignored, limits)?;
    // The checker may have renumbered some variables, but the caller knows only the proof's numbers.
    let original: FxHashMap<Lit, Lit> = (forward.renumbering.pairs())
        .flat_map(|(old, new)| [(new, old.is(true)), (!new, old.is(false))])
        .collect();
    let mut lemmas = Backward::run(forward, to_check, Premises::Listed, limits)?.into_lemmas();
    for lit in lemmas.iter_mut().flat_map(|lemma| &mut lemma.clause) {
        *lit = original.get(lit).copied().unwrap_or(*lit);
    }
    Ok(lemmas)
}
