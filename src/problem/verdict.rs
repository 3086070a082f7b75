//! The result of solving a calendar.

use super::Plan;

/// Whether a calendar has a legal plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The calendar has a legal plan. This is one such plan.
    Feasible(Plan),
    /// The calendar has no legal plan.
    Infeasible,
}

impl Verdict {
    /// Returns the plan, or `None` if the calendar is infeasible.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Verdict::Feasible(plan) => Some(plan),
            Verdict::Infeasible => None,
        }
    }
}
