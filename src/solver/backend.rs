//! The choice of who decides a calendar.

use super::external::{self, ExternalError, Program};
use super::{Deadline, SolveError};
use crate::encoding::Recipe;
use crate::problem::{Calendar, Verdict};
use crate::reference::{self, DpError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    Varisat,
    Dp,
    External(Program),
}

#[derive(Debug, thiserror::Error)]
pub enum NoVerdict {
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Dp(#[from] DpError),
    #[error("the solver `{name}` {error}")]
    External { name: String, error: ExternalError },
}

impl Backend {
    pub const VARISAT: &str = "varisat";
    pub const DP: &str = "dp";

    pub fn name(&self) -> &str {
        match self {
            Backend::Varisat => Self::VARISAT,
            Backend::Dp => Self::DP,
            Backend::External(program) => &program.name,
        }
    }

    /// `command` goes into the header of a formula that is written out.
    pub fn decide(
        &self,
        calendar: &Calendar,
        recipe: Recipe,
        command: Option<&str>,
        deadline: Deadline,
    ) -> Result<Verdict, NoVerdict> {
        match self {
            Backend::Varisat => Ok(super::decide(calendar, recipe, deadline)?),
            Backend::External(program) => {
                external::solve(program, calendar, command, recipe, deadline)
            }
            Backend::Dp => {
                let verdict = reference::solve(calendar, deadline.instant())?;
                let checked = verdict.plan().map_or(Ok(()), |plan| plan.check(calendar));
                checked.map_err(|broken| SolveError::WrongModel(broken.into()))?;
                Ok(verdict)
            }
        }
    }
}
