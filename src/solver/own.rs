//! Solves a user's formula. It may well be wrong, so what it says is held to the rules, and a fault
//! is laid at the right door: the formula's, or the solver's.

use super::{CheckedProof, Engine, NoVerdict, SolveError, Tactic, check_proof, drat};
use crate::cnf::{Assignment, Formula, Lit};
use crate::encoding::{ModelError, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Plan, Verdict};
use crate::source::UserFormula;

/// What shows that a formula does not say what the rules say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormulaFault {
    #[error("it has a model that is no legal plan ({0})")]
    IllegalModel(ModelError),
    #[error("it has no model, but the calendar has a legal plan")]
    NoModel,
    #[error("unit propagation on it rules out a legal plan")]
    PropagatesTooMuch,
}

/// varisat's verdict on the formula, once it is held to the rules.
pub fn decide(
    calendar: &Calendar,
    own: &UserFormula,
    limits: Limits,
) -> Result<Verdict, NoVerdict> {
    judge(calendar, own, solve(own, limits)?, limits)
}

/// A model in the author's numbering, if there is one.
pub fn solve(own: &UserFormula, limits: Limits) -> Result<Option<Assignment>, SolveError> {
    let mut engine = Engine::holding(&written_clauses(own), limits)?;
    if !engine.solve(&[])? {
        return Ok(None);
    }
    let model = engine.model(own.renumbered.theirs.len());
    Ok(Some(own.renumbered.their_model(&model, own.highest_variable)))
}

/// Holds what [`solve`] found to the rules.
pub fn judge(
    calendar: &Calendar,
    own: &UserFormula,
    model: Option<Assignment>,
    limits: Limits,
) -> Result<Verdict, NoVerdict> {
    match model {
        Some(model) => plan_in(calendar, own, &model).map(Verdict::Feasible),
        None if is_feasible(calendar, limits)? => Err(FormulaFault::NoModel.into()),
        None => Ok(Verdict::Infeasible),
    }
}

/// Another solver says that there is no model. If varisat finds one, the formula is not to blame,
/// and the 0 stands as that solver's word.
pub fn judge_a_zero(
    calendar: &Calendar,
    own: &UserFormula,
    limits: Limits,
) -> Result<(), NoVerdict> {
    let is_wrong = is_feasible(calendar, limits)? && solve(own, limits)?.is_none();
    if is_wrong { Err(FormulaFault::NoModel.into()) } else { Ok(()) }
}

/// The legal plan in a solver's model. A variable that the model leaves out is false.
pub fn plan_in(
    calendar: &Calendar,
    own: &UserFormula,
    model: &Assignment,
) -> Result<Plan, NoVerdict> {
    let (formula, map) = (&own.submission.formula, &own.submission.map);
    let is_false = |clause: &[Lit]| clause.iter().all(|&lit| model.holds(!lit));
    if let Some(index) = formula.clauses().position(is_false) {
        let clause = map.spell(formula.clause(index));
        let reason = own.submission.reason(index);
        return Err(NoVerdict::FalseClause(format!(
            "clause {} false:\n  {clause}  -- {reason}",
            index + 1
        )));
    }

    let holds = |&lit: &Lit| model.holds_by_default(lit);
    let is_a_model = formula.clauses().all(|clause| clause.iter().any(holds));
    match Span::whole(calendar).checked_plan(&map.translate(model)) {
        Ok(plan) => Ok(plan),
        Err(error) if is_a_model => Err(FormulaFault::IllegalModel(error).into()),
        Err(error) => Err(SolveError::from(error).into()),
    }
}

/// Backs varisat's 0 with its checked proof.
pub fn certify(own: &UserFormula, limits: Limits) -> Result<CheckedProof, NoVerdict> {
    let formula = written_clauses(own);
    let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
    check_proof(&formula, &proof[..], limits)
}

fn is_feasible(calendar: &Calendar, limits: Limits) -> Result<bool, SolveError> {
    Ok(super::decide(calendar, Tactic::default_for(calendar.rules()), limits)?.plan().is_some())
}

/// Without the ties, which would give the solver variables that the author chose not to have.
fn written_clauses(own: &UserFormula) -> Formula {
    let mut formula = Formula::default();
    own.renumbered
        .formula
        .clauses()
        .take(own.renumbered.written)
        .for_each(|clause| formula.push(clause));
    formula
}
