//! Backs a 0 with a proof that has passed a checker.

use std::io::BufRead;
use std::time::{Duration, Instant};

use super::{Decided, NoVerdict, Refuted, SolveError, Tactic, refute};
use crate::cnf::{Formula, Passed, check_refutation};
use crate::encoding::{Recipe, Span, from_direct};
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};

/// A refutation that has passed its checker.
#[derive(Clone, Copy, Debug)]
pub struct CheckedProof {
    pub steps: usize,
    pub time: Duration,
}

/// A verdict, with the proof of a 0 if one was checked.
pub struct CheckedVerdict {
    pub verdict: Verdict,
    pub proof: Option<CheckedProof>,
}

impl CheckedVerdict {
    pub fn without_a_proof(verdict: Verdict) -> CheckedVerdict {
        CheckedVerdict { verdict, proof: None }
    }

    pub fn zero(proof: CheckedProof) -> CheckedVerdict {
        CheckedVerdict { verdict: Verdict::Infeasible, proof: Some(proof) }
    }
}

/// The blocks' verdict. For a 0, varisat refutes the impossible days again, and that is checked.
pub fn certify(
    decided: Decided,
    calendar: &Calendar,
    tactic: Tactic,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let Decided::Impossible(days) = decided else {
        return Ok(CheckedVerdict::without_a_proof(decided.into()));
    };
    let Refuted { span, recipe, formula, proof } = refute(calendar, days, tactic, limits)?;
    let checked = check_encoding_proof(&span, recipe, &formula, &proof[..], limits)?;
    Ok(CheckedVerdict::zero(checked))
}

/// `Ok` if the proof refutes the formula.
pub fn check_proof(
    formula: &Formula,
    proof: impl BufRead,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let start = Instant::now();
    let steps = check_refutation(formula, proof, limits)?.steps;
    Ok(CheckedProof { steps, time: start.elapsed() })
}

/// As [`check_proof`], for the span's formula under `recipe`. Where it can be, each clause that the
/// proof uses is derived from `direct` and checked too, so that the encoding is not trusted.
pub fn check_encoding_proof(
    span: &Span,
    recipe: Recipe,
    formula: &Formula,
    proof: impl BufRead,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let start = Instant::now();
    let Passed { steps, core } = check_refutation(formula, proof, limits)?;
    if recipe != Recipe::FROZEN && recipe.follows_from_direct() {
        from_direct::check_clauses(span, recipe, &core, limits).map_err(SolveError::from)?;
    }
    Ok(CheckedProof { steps, time: start.elapsed() })
}
