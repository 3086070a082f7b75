//! What solving comes to.

use crate::cnf::TooLarge;
use crate::encoding::ModelError;
use crate::problem::Plan;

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

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The time ran out.
    #[error("no answer in the time that --timeout allows")]
    TimedOut,
    /// A formula would have more than 100 million literals.
    #[error("{TooLarge}")]
    TooLarge,
    /// The solver's model is not a legal plan.
    #[error("the solver's model is not a legal plan: {0}")]
    WrongModel(ModelError),
    /// Two of the solver's own answers contradict each other.
    #[error("the solver contradicted itself, which is a bug in windgod")]
    Inconsistent,
}

impl From<TooLarge> for SolveError {
    fn from(_: TooLarge) -> Self {
        SolveError::TooLarge
    }
}

impl From<ModelError> for SolveError {
    fn from(error: ModelError) -> Self {
        SolveError::WrongModel(error)
    }
}
