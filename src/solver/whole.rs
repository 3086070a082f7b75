//! Solves the whole calendar as one formula. This is the simplest way from a calendar to a verdict.
//!
//! The formula is the same one that windgod exports as DIMACS. By default windgod uses the module
//! `blocks` instead, which is faster and gives the same verdicts.

use super::{Engine, SolveError};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::Verdict;

/// Encodes the calendar, solves the formula, decodes the model into a plan, and checks the plan.
/// `span` must cover all the days of its calendar.
pub fn solve_whole(span: &Span, recipe: Recipe, limits: Limits) -> Result<Verdict, SolveError> {
    let mut solver = Engine::load(span, recipe, limits)?;
    let is_satisfiable = solver.solve(&[])?;
    if !is_satisfiable {
        return Ok(Verdict::Infeasible);
    }
    let model = solver.model(span.common_variables());
    if !span.constraint_clauses().all(|clause| clause.iter().any(|&lit| model.holds(lit))) {
        return Err(SolveError::Inconsistent);
    }
    Ok(Verdict::Feasible(span.checked_plan(&model)?))
}
