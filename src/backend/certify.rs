//! Checks the evidence for a solver's result. For a SAT result, the evidence is the plan in the
//! model. For an UNSAT result, it is a proof.

use std::io::BufRead;
use std::time::{Duration, Instant};

use super::NoVerdict;
use crate::cnf::{Assignment, Formula, LemmasToCheck, ProofSummary, check_refutation};
use crate::encoding::{Recipe, Span, from_direct};
use crate::limits::Limits;
use crate::problem::Verdict;
use crate::solver::{
    CONFIRMING_WORK, ImpossibleDays, Refuted, SolveError, broken_constraint, drat, refute,
};

/// The size of a refutation that a checker has accepted, and the time that the check took.
#[derive(Clone, Copy, Debug)]
pub struct CheckedProof {
    pub steps: usize,
    pub time: Duration,
}

/// A verdict that may be printed, with what is known about its evidence.
pub struct CheckedVerdict {
    pub verdict: Verdict,
    /// The proof of an infeasible verdict, if a proof was checked.
    pub proof: Option<CheckedProof>,
    /// True for an infeasible verdict that is right only if an external solver, or a user's
    /// formula, can be trusted.
    pub is_unchecked: bool,
    /// True if the calendar is known to be infeasible even without its side constraints, which are
    /// the user's extra clauses.
    pub is_infeasible_without_constraints: bool,
}

impl From<Verdict> for CheckedVerdict {
    fn from(verdict: Verdict) -> CheckedVerdict {
        CheckedVerdict {
            verdict,
            proof: None,
            is_unchecked: false,
            is_infeasible_without_constraints: false,
        }
    }
}

impl CheckedVerdict {
    pub fn proved_infeasible(proof: CheckedProof) -> CheckedVerdict {
        CheckedVerdict { proof: Some(proof), ..Verdict::Infeasible.into() }
    }
}

/// Checks that a model describes a legal plan that satisfies the side constraints. The model may
/// come from any encoding. A position variable that has no value counts as false.
pub fn check_plan(
    span: &Span,
    model: &Assignment,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let plan = span.checked_plan(model).map_err(SolveError::from)?;
    if span.first_false_constraint(&plan, &span.auxiliary_values(model)).is_none() {
        return Ok(Verdict::Feasible(plan).into());
    }
    // The model may omit the constraints' auxiliary variables, or may number them differently. So
    // search for other values that satisfy the constraints.
    match broken_constraint(span, &plan, limits.with_work(CONFIRMING_WORK))? {
        Some(origin) => Err(NoVerdict::BrokenConstraint(origin.into())),
        None => Ok(Verdict::Feasible(plan).into()),
    }
}

/// Runs varisat again on the `impossible` days of the calendar to get a proof, and checks that
/// proof.
pub fn certify(
    whole: &Span,
    impossible: ImpossibleDays,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let refuted = refute(whole, impossible, limits)?;
    let Refuted { recipe, formula, proof, .. } = &refuted;
    let span = refuted.span();
    check_encoding_proof(&span, *recipe, formula, &proof[..], LemmasToCheck::Needed, limits)
}

/// Runs varisat on the whole calendar's formula to get a proof that it is unsatisfiable, and checks
/// that proof.
pub fn certify_whole(
    span: &Span,
    recipe: Recipe,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let formula = recipe.formula(span, limits)?;
    let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
    check_encoding_proof(span, recipe, &formula, &proof[..], LemmasToCheck::Needed, limits)
}

/// Checks that `proof` refutes `formula`.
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

/// Like [`check_proof`], for a `formula` that is the span's formula in the encoding `recipe`.
///
/// If that encoding's clauses follow from those of the encoding `direct`, this function also
/// derives each clause that the proof uses from `direct`, and checks the derivation. The verdict
/// then depends only on `direct` being correct.
pub fn check_encoding_proof(
    span: &Span,
    recipe: Recipe,
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    let start = Instant::now();
    let ProofSummary { steps, core } = check_refutation(formula, proof, to_check, limits)?;
    if recipe != Recipe::DIRECT && recipe.follows_from_direct() {
        // Side constraints cannot be derived, so use a span without them. Their clauses come last
        // in the formula, so the other clauses keep their indices.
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
