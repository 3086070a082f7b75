//! From a model back to a plan.

use super::Span;
use crate::cnf::Assignment;
use crate::problem::{Day, Plan, Position, Violation};

/// Why a model is not a legal plan.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// No position is true on this day.
    #[error("day {0}: the cloud is nowhere")]
    Nowhere(Day),
    /// Two positions are true on this day.
    #[error("day {0}: the cloud is at both {1} and {2}")]
    TwoPlaces(Day, Position, Position),
    /// The model is a plan, but one that breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Violation),
}

impl Span<'_> {
    /// The position on each of the span's days. A variable that the model leaves out is false.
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

    /// The plan in a model of the whole calendar, once the plan checker has passed it.
    pub fn checked_plan(&self, model: &Assignment) -> Result<Plan, ModelError> {
        let plan = Plan::new(self.decode(model)?);
        plan.check(self.calendar)?;
        Ok(plan)
    }
}
