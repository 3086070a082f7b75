//! Decodes a model of a formula to a plan.

use super::Span;
use crate::cnf::Assignment;
use crate::problem::{Day, Plan, Position, Violation};

/// The reason why a model does not describe a legal plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// None of this day's position variables is true.
    #[error("day {0}: the cloud has no position")]
    Nowhere(Day),
    /// The variables of these two positions are both true on this day.
    #[error("day {0}: the cloud is at both {1} and {2}")]
    TwoPlaces(Day, Position, Position),
    /// The model has one position for each day, but that plan breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Violation),
}

impl Span<'_> {
    /// Returns the cloud's position on each of the span's days. A variable that has no value in the
    /// model counts as false.
    pub fn decode(&self, model: &Assignment) -> Result<Vec<Position>, ModelError> {
        let position_on = |day| {
            let mut found =
                self.positions().filter(|&position| model.holds(self.at(day, position)));
            match (found.next(), found.next()) {
                (Some(position), None) => Ok(position),
                (Some(one), Some(other)) => Err(ModelError::TwoPlaces(day, one, other)),
                (None, _) => Err(ModelError::Nowhere(day)),
            }
        };
        self.days.iter().map(position_on).collect()
    }

    /// Decodes a model of the whole calendar's formula, and returns the plan if [`Plan::check`]
    /// accepts it.
    pub fn checked_plan(&self, model: &Assignment) -> Result<Plan, ModelError> {
        let plan = Plan::new(self.decode(model)?);
        plan.check(self.calendar)?;
        Ok(plan)
    }
}
