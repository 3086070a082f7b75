//! Checks the evidence for a result: a model's plan, or the proof of an UNSAT result.

use std::io::BufRead;
use std::time::{Duration, Instant};

use super::NoVerdict;
use crate::cnf::{Assignment, Formula, LemmasToCheck, Passed, check_refutation};
use crate::encoding::{Recipe, Span, from_direct};
use crate::limits::Limits;
use crate::problem::Verdict;
use crate::solver::{
    CONFIRMING_WORK, Impossible, Refuted, SolveError, broken_constraint, drat, refute,
};

/// A refutation that has passed its checker.
#[derive(Clone, Copy, Debug)]
pub struct CheckedProof {
    pub steps: usize,
    pub time: Duration,
}

/// A verdict that may be printed.
pub struct CheckedVerdict {
    pub verdict: Verdict,
    /// Of an UNSAT result, if one was checked.
    pub proof: Option<CheckedProof>,
    /// It is an UNSAT result that depends on trusting another solver, or a user's formula.
    pub is_unchecked: bool,
    /// It is an UNSAT result that is known to need no side constraint.
    pub needs_no_constraint: bool,
}

impl From<Verdict> for CheckedVerdict {
    fn from(verdict: Verdict) -> CheckedVerdict {
        CheckedVerdict { verdict, proof: None, is_unchecked: false, needs_no_constraint: false }
    }
}

impl CheckedVerdict {
    pub fn proved_infeasible(proof: CheckedProof) -> CheckedVerdict {
        CheckedVerdict { proof: Some(proof), ..Verdict::Infeasible.into() }
    }
}

/// The verdict for a model of any encoding. A position variable that is left out is false.
pub fn check_plan(
    span: &Span,
    model: &Assignment,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let plan = span.checked_plan(model).map_err(SolveError::from)?;
    if span.first_false_constraint(&plan, &span.auxiliary_values(model)).is_none() {
        return Ok(Verdict::Feasible(plan).into());
    }
    // The model may leave the auxiliary variables out, or be in the numbering of another run.
    // Other values may then satisfy the constraints.
    match broken_constraint(span, &plan, limits.with_work(CONFIRMING_WORK))? {
        Some(origin) => Err(NoVerdict::BrokenConstraint(origin.into())),
        None => Ok(Verdict::Feasible(plan).into()),
    }
}

/// varisat refutes the impossible days of `whole` again, and that proof is checked.
pub fn certify(
    whole: &Span,
    impossible: Impossible,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let refuted = refute(whole, impossible, limits)?;
    let Refuted { recipe, formula, proof, .. } = &refuted;
    let span = refuted.span();
    check_encoding_proof(&span, *recipe, formula, &proof[..], LemmasToCheck::Needed, limits)
}

/// varisat's proof that the whole calendar's formula is unsatisfiable, once it is checked.
pub fn certify_whole(
    span: &Span,
    recipe: Recipe,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let formula = recipe.formula(span, limits)?;
    let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
    check_encoding_proof(span, recipe, &formula, &proof[..], LemmasToCheck::Needed, limits)
}

/// `Ok` if the proof refutes the formula.
pub fn check_proof(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let start = Instant::now();
    let steps = check_refutation(formula, proof, to_check, limits)?.steps;
    Ok(CheckedProof { steps, time: start.elapsed() })
}

/// As [`check_proof`], for the span's formula under `recipe`. Where it can be, each clause that the
/// proof uses is derived from `direct` and checked too, so that the encoding is not trusted.
pub fn check_encoding_proof(
    span: &Span,
    recipe: Recipe,
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let start = Instant::now();
    let Passed { steps, core } = check_refutation(formula, proof, to_check, limits)?;
    if recipe != Recipe::DIRECT && recipe.follows_from_direct() {
        // Constraints are given, not derived. Their clauses come last.
        from_direct::check_clauses(
            &span.with_same_rules(span.calendar, span.days),
            recipe,
            &core,
            limits,
        )
        .map_err(SolveError::from)?;
    }
    Ok(CheckedProof { steps, time: start.elapsed() })
}
