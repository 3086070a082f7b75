//! How solving can fail.

use crate::cnf::BadProof;
use crate::cnf::derivation::DeriveError;
use crate::encoding::ModelError;
use crate::limits::LimitReached;

/// Why there is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The time ran out.
    #[error("{}", LimitReached::Time)]
    TimedOut,
    /// A search did all the work that it was allowed. The library's functions set no such limit.
    #[doc(hidden)]
    #[error("{}", LimitReached::Work)]
    OutOfWork,
    /// A formula would have more than 100 million literals.
    #[error("{}", LimitReached::Literals)]
    TooLarge,
    /// The solver's model is not a legal plan.
    #[error("the solver's model is not a legal plan: {0}")]
    WrongModel(ModelError),
    /// Two of the solver's own answers contradict each other.
    #[error("the solver contradicted itself, which is a bug in windgod")]
    Inconsistent,
}

impl SolveError {
    /// Whether a limit on time, work or size ended the search.
    pub(crate) fn is_a_limit(&self) -> bool {
        matches!(self, SolveError::TimedOut | SolveError::OutOfWork | SolveError::TooLarge)
    }

    /// A checker has not accepted a proof of varisat's.
    pub(crate) fn of_own_proof(fault: BadProof) -> SolveError {
        match fault {
            BadProof::Limit(limit) => limit.into(),
            BadProof::TooLarge(_) => SolveError::TooLarge,
            BadProof::At(..) | BadProof::Syntax(..) | BadProof::Unread(_) | BadProof::Io(_) => {
                SolveError::Inconsistent
            }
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
