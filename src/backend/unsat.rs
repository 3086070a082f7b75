//! Checks an UNSAT result that comes from an external solver, or from a user's formula.
//!
//! A model can be checked against the rules, but an UNSAT result cannot. So varisat decides the
//! calendar again, with a budget of work. If the budget runs out first, the result is accepted only
//! in two cases. Either the formula is in a built-in encoding and the result's proof has been
//! checked, or there is a reason to [`Trust`] the result.

use std::io::BufRead;

use super::certify::{check_encoding_proof, check_proof};
use super::user_formula::{self, FormulaFault};
use super::{CheckedProof, CheckedVerdict, NoVerdict};
use crate::cnf::LemmasToCheck;
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Plan, Verdict};
use crate::solver::{BRIEF_WORK, CONFIRMING_WORK, Planner, SolveError, Tactic};
use crate::source::Instance;

/// The reason, if any, for accepting an UNSAT result that windgod can neither prove nor confirm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    None,
    /// The solver is one that windgod knows by name, such as CaDiCaL, and windgod itself has just
    /// written the formula.
    KnownSolver,
    /// The user has asked windgod to accept the result.
    User,
}

/// Checks that `proof` refutes the formula of `instance`.
pub fn check_unsat_proof(
    span: &Span,
    instance: &Instance,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<CheckedProof, NoVerdict> {
    match *instance {
        Instance::User(ref user) => check_proof(&user.submission.formula, proof, to_check, limits),
        Instance::BuiltIn(recipe) => check_encoding_proof(
            span,
            recipe,
            &recipe.formula(span, limits)?,
            proof,
            to_check,
            limits,
        ),
    }
}

/// Turns an UNSAT result for `instance` into an infeasible verdict, or fails if the result is wrong
/// or cannot be confirmed. `proof` is the result's proof, if a checker has accepted one. If
/// `limits` has a budget, varisat's confirming search uses that budget in place of its default
/// budget.
pub fn confirm_unsat(
    span: &Span,
    instance: &Instance,
    proof: Option<CheckedProof>,
    trust: Trust,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    // A proof about a user's formula does not show that the calendar is infeasible, because the
    // formula itself may be wrong.
    let is_proved = proof.is_some() && instance.user().is_none();
    let is_likely_right = is_proved || trust == Trust::KnownSolver;
    let usual_work = if is_likely_right { BRIEF_WORK } else { CONFIRMING_WORK };
    let limits = limits.with_work(limits.work().unwrap_or(usual_work));

    let mut planner = Planner::new(span.rules(), Tactic::default_for(span.rules()), limits);
    let search = planner.decide_under(span.calendar, span.constraints, &|_| ()).map(Verdict::from);
    let is_unchecked = match search {
        Ok(Verdict::Feasible(plan)) => return Err(blame(instance, &plan, proof, limits)),
        Ok(Verdict::Infeasible) => false,
        Err(error) if !error.is_a_limit() => return Err(error.into()),
        Err(_) if is_proved => false,
        Err(_) if trust != Trust::None => true,
        Err(SolveError::TimedOut) => return Err(SolveError::TimedOut.into()),
        Err(_) => return Err(NoVerdict::UnconfirmedUnsat),
    };
    Ok(CheckedVerdict { proof, is_unchecked, ..Verdict::Infeasible.into() })
}

/// Solves a user's formula with varisat, and fails if the result is found to be wrong for the
/// calendar. It does nothing for a built-in encoding.
pub fn check_result(
    calendar: &Calendar,
    instance: &Instance,
    limits: Limits,
) -> Result<(), NoVerdict> {
    let Some(user) = instance.user() else { return Ok(()) };
    match user_formula::solve(user, limits)? {
        Some(model) => user_formula::check_model(calendar, user, &model, limits).map(drop),
        None => {
            confirm_unsat(&Span::whole(calendar), instance, None, Trust::User, limits).map(drop)
        }
    }
}

/// Returns an error that says whether the solver or the formula is wrong, given that the result is
/// UNSAT although `plan` is legal.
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
    match user_formula::allows(user, plan, limits) {
        Ok(true) => NoVerdict::WrongUnsat,
        Ok(false) => FormulaFault::ForbidsAPlan.into(),
        Err(_) => NoVerdict::WrongUnsatOrFormula,
    }
}
