//! Solves a user's formula with varisat, and checks a model that any solver has found for it.
//!
//! A user's formula may be wrong. So if a result disagrees with the rules, the error says whether
//! the formula or the solver is at fault.

use super::certify::check_proof;
use super::{CheckedProof, CheckedVerdict, NoVerdict};
use crate::cnf::{Assignment, Formula, LemmasToCheck, Lit};
use crate::encoding::{ModelError, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Plan, Verdict};
use crate::solver::{CONFIRMING_WORK, Engine, SolveError, drat};
use crate::source::UserFormula;

/// The evidence that a formula does not encode the rules correctly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaFault {
    #[error("it has a model that is not a legal plan ({0})")]
    IllegalModel(ModelError),
    #[error("the result is UNSAT, but the calendar has a legal plan, which the formula forbids")]
    ForbidsAPlan,
    #[error("unit propagation on it rules out a legal plan")]
    PropagatesTooMuch,
}

/// Returns varisat's model of the formula, with the variable numbers of the formula's author.
/// Returns `None` if the formula is unsatisfiable.
pub fn solve(user: &UserFormula, limits: Limits) -> Result<Option<Assignment>, SolveError> {
    let mut engine = Engine::holding(&authors_clauses(user), limits)?;
    if !engine.solve(&[])? {
        return Ok(None);
    }
    let model = engine.model(user.renumbered.theirs.len());
    Ok(Some(user.renumbered.their_model(&model, user.highest_variable)))
}

/// Gets a proof from varisat that the formula is unsatisfiable, and checks that proof.
pub fn prove_unsat(user: &UserFormula, limits: Limits) -> Result<CheckedProof, NoVerdict> {
    let formula = authors_clauses(user);
    let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
    check_proof(&formula, &proof[..], LemmasToCheck::Needed, limits)
}

/// Returns whether the formula has a model that describes `plan`: the variables for the plan's
/// positions are true, and all other position variables are false.
pub fn allows(user: &UserFormula, plan: &Plan, limits: Limits) -> Result<bool, SolveError> {
    let values = user.submission.map.position_vars.values_under(plan);
    Engine::holding(&user.renumbered.formula, limits)?.solve(&values)
}

/// Checks a solver's model, which has the variable numbers of the formula's author. A position
/// variable that the model omits counts as false. An auxiliary variable that it omits may take
/// either value.
pub fn check_model(
    calendar: &Calendar,
    user: &UserFormula,
    model: &Assignment,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let (formula, map) = (&user.submission.formula, &user.submission.map);
    // If the model makes every literal of a clause false, the solver is wrong.
    let is_false = |clause: &[Lit]| clause.iter().all(|&lit| model.holds(!lit));
    if let Some(index) = formula.clauses().position(is_false) {
        let clause = map.format_clause(formula.clause(index));
        let reason = user.submission.reason(index);
        let number = index + 1;
        return Err(NoVerdict::FalseClause(format!(
            "clause {number} false:\n  {clause}  -- {reason}"
        )));
    }

    let is_satisfied = |clause: &[Lit]| clause.iter().any(|&lit| model.holds_by_default(lit));
    let is_a_model = formula.clauses().all(is_satisfied);
    let plan = match Span::whole(calendar).checked_plan(&map.translate(model)) {
        Ok(plan) => plan,
        // An illegal plan is the formula's fault only if every clause is satisfied.
        Err(error) if is_a_model => return Err(FormulaFault::IllegalModel(error).into()),
        Err(error) => return Err(SolveError::from(error).into()),
    };
    if !is_a_model {
        let mut values = map.position_vars.values_under(&plan);
        values.extend(user.renumbered.auxiliary_values(model, map.position_vars.count()));
        let limits = limits.with_work(CONFIRMING_WORK);
        if !Engine::holding(&user.renumbered.formula, limits)?.solve(&values)? {
            return Err(NoVerdict::PartialModel);
        }
    }
    Ok(Verdict::Feasible(plan).into())
}

/// Returns the author's clauses in windgod's numbering. windgod may add clauses that define its own
/// position variables from the author's variables (see `source/renumbered.rs`). Those clauses are
/// left out here, so that exactly the author's formula is solved.
fn authors_clauses(user: &UserFormula) -> Formula {
    let mut formula = Formula::default();
    for clause in user.renumbered.formula.clauses().take(user.renumbered.author_clauses) {
        formula.push(clause);
    }
    formula
}
