//! The reasons why a solver's run can end without a verdict that windgod may print.

use super::external::ExternalError;
use super::user_formula::FormulaFault;
use crate::cnf::BadProof;
use crate::limits::LimitReached;
use crate::reference::DpError;
use crate::solver::SolveError;

#[derive(Debug, thiserror::Error)]
pub enum NoVerdict {
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Dp(#[from] DpError),
    #[error("the solver `{name}` {error}")]
    External { name: String, error: ExternalError },
    #[error("the solver's model makes every literal of {0}")]
    FalseClause(String),
    #[error(
        "the solver's model leaves variables out, and no values of those variables satisfy the formula; the model may belong to another formula"
    )]
    PartialModel,
    #[error("the model is a legal plan, but it breaks a constraint: {0}")]
    BrokenConstraint(String),
    #[error("the DP does not support side constraints")]
    DpWithConstraints,
    #[error("the proof is rejected: {0}")]
    Proof(BadProof),
    #[error(
        "the solver is wrong, or was given another formula: it reports UNSAT, but the calendar has a legal plan"
    )]
    WrongUnsat,
    #[error(
        "the solver or the formula is wrong: the result is UNSAT, but the calendar has a legal plan"
    )]
    WrongUnsatOrFormula,
    #[error(
        "the result is UNSAT, but it is unchecked: the built-in solver did not decide the calendar within its budget"
    )]
    UnconfirmedUnsat,
    #[error("the formula is wrong: {0}")]
    WrongFormula(#[from] FormulaFault),
    /// The checker could not read the proof, or the proof is too large. Unlike a rejected proof,
    /// this proof may be correct.
    #[error("the proof cannot be checked: {0}")]
    UncheckableProof(BadProof),
}

impl From<BadProof> for NoVerdict {
    fn from(fault: BadProof) -> NoVerdict {
        match fault {
            BadProof::Invalid(..) => NoVerdict::Proof(fault),
            BadProof::Limit(limit) => limit.into(),
            BadProof::Syntax(..)
            | BadProof::Unsupported(_)
            | BadProof::TooLarge(_)
            | BadProof::Io(_) => NoVerdict::UncheckableProof(fault),
        }
    }
}

impl From<LimitReached> for NoVerdict {
    fn from(limit: LimitReached) -> NoVerdict {
        NoVerdict::Solve(limit.into())
    }
}
