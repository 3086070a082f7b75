//! The choice of who decides a calendar.

use super::{Deadline, ExternalError, Planner, Program, SolveError, Verdict, external};
use crate::encoding::{ModelError, Recipe, Source};
use crate::problem::Calendar;
use crate::reference::{self, DpError, Outcome};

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

    /// `progress` hears how many days are planned, from a backend that can tell.
    pub fn decide(
        &self,
        calendar: &Calendar,
        source: Source,
        recipe: Recipe,
        deadline: Deadline,
        progress: &dyn Fn(usize),
    ) -> Result<Verdict, NoVerdict> {
        match self {
            Backend::Varisat => Ok(Planner::new(calendar, recipe, deadline).decide(calendar, progress)?),
            Backend::External(program) => external::solve(program, calendar, source, recipe, deadline),
            Backend::Dp => match reference::solve(calendar, deadline.instant())? {
                Outcome::ImpossibleOn(_) => Ok(Verdict::Infeasible),
                Outcome::Feasible(plan) => {
                    plan.check(calendar).map_err(|broken| SolveError::from(ModelError::from(broken)))?;
                    Ok(Verdict::Feasible(plan))
                }
            },
        }
    }
}
