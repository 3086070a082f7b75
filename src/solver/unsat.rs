//! Checks an UNSAT result that comes from another solver, or from a user's formula.
//!
//! A model can be checked against the rules, but an UNSAT result cannot. So the built-in solver
//! looks for a plan, with a small budget of work. A plan shows that the result is wrong.

use std::io::BufRead;

use super::certify::{check_encoding_proof, check_proof};
use super::user_formula::{self, FormulaFault};
use super::{CheckedProof, CheckedVerdict, NoVerdict, SolveError, Tactic};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Plan, Rules, Verdict};
use crate::source::Instance;

/// For each search, in bytes of proof. It is small beside the work of any hard run.
const WORK_A_SEARCH: usize = 1 << 19;

/// `Ok` if the proof refutes the instance's formula.
pub fn check_unsat_proof(
    calendar: &Calendar,
    instance: &Instance,
    proof: impl BufRead,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    match *instance {
        Instance::User(ref user) => check_proof(&user.submission.formula, proof, limits),
        Instance::BuiltIn(recipe) => {
            let span = Span::whole(calendar);
            check_encoding_proof(&span, recipe, &recipe.formula(&span, limits)?, proof, limits)
        }
    }
}

/// The verdict for an UNSAT result on `instance`, unless the calendar is found to have a plan.
/// `proof` is the result's proof, if one has been checked.
pub fn confirm_unsat(
    calendar: &Calendar,
    instance: &Instance,
    proof: Option<CheckedProof>,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let rules = calendar.rules();
    // The contest's rules are easy, and there a result is never left unchecked.
    let must_decide = *rules == Rules::default();
    let search_limits = if must_decide { limits } else { limits.with_work(WORK_A_SEARCH) };
    let is_unchecked = match super::decide(calendar, Tactic::default_for(rules), search_limits) {
        Ok(Verdict::Feasible(plan)) => return Err(blame(instance, &plan, proof, limits)),
        Ok(Verdict::Infeasible) => false,
        // A proof about a user's formula does not show that the formula is right.
        Err(SolveError::OutOfWork | SolveError::TooLarge) if !must_decide => {
            proof.is_none() || instance.user().is_some()
        }
        Err(error) => return Err(error.into()),
    };
    Ok(CheckedVerdict { verdict: Verdict::Infeasible, proof, is_unchecked })
}

/// The result is UNSAT, yet `plan` is legal. Finds whether the solver or the formula is wrong.
fn blame(
    instance: &Instance,
    plan: &Plan,
    proof: Option<CheckedProof>,
    limits: Limits,
) -> NoVerdict {
    let Some(user) = instance.user() else { return NoVerdict::WrongUnsat };
    if proof.is_some() {
        return FormulaFault::ForbidsAPlan.into();
    }
    match user_formula::allows(user, plan, limits.with_work(WORK_A_SEARCH)) {
        Ok(true) => NoVerdict::WrongUnsat,
        Ok(false) => FormulaFault::ForbidsAPlan.into(),
        Err(_) => NoVerdict::WrongUnsatOrFormula,
    }
}
