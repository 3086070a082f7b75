//! The result of solving.

use super::Plan;

/// Whether a calendar has a legal plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has, and this one has passed [`Plan::check`].
    Feasible(Plan),
    /// It has none.
    Infeasible,
}

impl Verdict {
    /// The plan, if there is one.
    pub fn plan(&self) -> Option<&Plan> {
        match self {
            Verdict::Feasible(plan) => Some(plan),
            Verdict::Infeasible => None,
        }
    }
}
