//! Decides whether a formula is sound: whether each of its models is a legal plan.
//!
//! The module `statement` lists the *violations* of the rules, each as a list of literals. A model
//! that is not a legal plan makes all the literals of some violation true. So the formula is sound
//! exactly when, for each violation, the formula has no model in which those literals are true.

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

/// A model that is not a legal plan.
#[derive(Debug)]
pub struct IllegalModel {
    /// For each day, the positions whose variables are true. A day may have none, or several.
    pub days: Vec<Vec<Position>>,
    pub error: ModelError,
}

/// Makes one query to the solver for each violation. `progress` is called with the index of each
/// day.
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
            // Report the model only if the plan checker also finds that the model is not a legal
            // plan.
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
