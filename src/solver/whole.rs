//! The plain path: the whole calendar as one formula.
//!
//! This is the formula that is exported as DIMACS. The default path, in `blocks`, is an
//! optimisation of it that gives the same verdicts.

use super::{Engine, SolveError};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::Verdict;

/// Encodes the span, which is a whole calendar; solves the formula; decodes the model and checks the
/// plan.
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
