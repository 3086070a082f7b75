//! The errors that can end a search.

use crate::cnf::BadProof;
use crate::cnf::derivation::DeriveError;
use crate::encoding::ModelError;
use crate::limits::LimitReached;

/// The reason why the solver gave no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The time ran out.
    #[error("{}", LimitReached::Time)]
    TimedOut,
    /// A search used up its budget of work. The library's public functions set no budget.
    #[doc(hidden)]
    #[error("{}", LimitReached::Work)]
    OutOfWork,
    /// A formula would have more than 100 million literals, or a proof or a list of plans would be
    /// too large to keep in memory.
    #[error("{}, or a proof or a list of plans is too large", LimitReached::Literals)]
    TooLarge,
    /// The solver's model is not a legal plan.
    #[error("the solver's model is not a legal plan: {0}")]
    WrongModel(ModelError),
    /// An internal check failed: for example, two results of the solver contradict each other, or
    /// the solver's own proof is rejected. This is a bug in windgod.
    #[error("the solver contradicted itself, which is a bug in windgod")]
    Inconsistent,
}

impl SolveError {
    /// Returns whether a limit on time, work or size ended the search.
    pub(crate) fn is_a_limit(&self) -> bool {
        matches!(self, SolveError::TimedOut | SolveError::OutOfWork | SolveError::TooLarge)
    }

    /// Converts the error of a checker that was given varisat's own proof. Unless a limit was
    /// reached, such an error means that windgod has a bug.
    pub(crate) fn of_own_proof(fault: BadProof) -> SolveError {
        match fault {
            BadProof::Limit(limit) => limit.into(),
            BadProof::TooLarge(_) => SolveError::TooLarge,
            BadProof::Invalid(..)
            | BadProof::Syntax(..)
            | BadProof::Unsupported(_)
            | BadProof::Io(_) => SolveError::Inconsistent,
        }
    }
}

impl From<DeriveError> for SolveError {
    fn from(error: DeriveError) -> Self {
        match error {
            DeriveError::Limit(limit) => limit.into(),
            DeriveError::DoesNotFollow => SolveError::Inconsistent,
        }
    }
}

impl From<LimitReached> for SolveError {
    fn from(limit: LimitReached) -> Self {
        match limit {
            LimitReached::Time => SolveError::TimedOut,
            LimitReached::Work => SolveError::OutOfWork,
            LimitReached::Literals => SolveError::TooLarge,
        }
    }
}

impl From<ModelError> for SolveError {
    fn from(error: ModelError) -> Self {
        SolveError::WrongModel(error)
    }
}
