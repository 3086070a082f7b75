//! Is every model a legal plan?
//!
//! A model that is not makes all the literals of some violation of the rules true. So the formula
//! is sound just when, for each violation, it has no model with those literals assumed.

use super::budget::Budget;
use super::nearby::Nearby;
use super::statement::Statement;
use crate::cnf::Formula;
use crate::encoding::{ModelError, Span};
use crate::limits::Limits;
use crate::problem::Position;
use crate::solver::SolveError;
use crate::source::days_of_clauses;

#[derive(Debug)]
pub enum Soundness {
    Holds,
    Broken(IllegalModel),
}

/// A model that is no legal plan.
#[derive(Debug)]
pub struct IllegalModel {
    /// The positions that are true on each day.
    pub days: Vec<Vec<Position>>,
    pub error: ModelError,
}

pub fn check(
    statement: &Statement,
    audited: &Formula,
    margin: usize,
    budget: &Budget,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<Soundness, SolveError> {
    let Statement { calendar, position_vars, .. } = statement;
    let days = days_of_clauses(audited, position_vars);
    let mut formula = Nearby::new(audited, &days, position_vars, margin, false, budget, limits);
    for day in calendar.days().iter() {
        progress(day.index());
        for violation in statement.violations(day) {
            let Some(model) = formula.model(day, &violation, |_| Ok(false))? else { continue };
            // No formula is failed unless the plan checker agrees.
            let Err(error) = Span::whole(calendar).checked_plan(&model) else {
                return Err(SolveError::Inconsistent);
            };
            return Ok(Soundness::Broken(IllegalModel {
                days: statement.true_positions(&model),
                error,
            }));
        }
    }
    Ok(Soundness::Holds)
}
