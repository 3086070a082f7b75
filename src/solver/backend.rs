//! The choice of who decides a calendar.

use std::time::Duration;

use super::{Deadline, ExternalError, Planner, Program, SolveError, Verdict, external};
use crate::encoding::Recipe;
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
}

/// A backend set up for the data sets of one input, which share their rules.
pub struct Decider {
    pub backend: Backend,
    pub recipe: Recipe,
    timeout: Option<Duration>,
    reuse: bool,
    latest: Option<Planner>,
}

impl Decider {
    /// `timeout` is for each data set.
    pub fn new(backend: Backend, recipe: Recipe, timeout: Option<Duration>) -> Decider {
        Decider { backend, recipe, timeout, reuse: false, latest: None }
    }

    /// Lets one solver serve one data set after another, for a caller that shows no plans: the
    /// verdicts are the same, but the plans depend on the order. A solver's deadline is for good,
    /// so with a time-out this does nothing.
    pub fn reusing_solvers(self, reuse: bool) -> Decider {
        Decider { reuse: reuse && self.timeout.is_none(), ..self }
    }

    /// `progress` hears how many days are planned, from a backend that can tell.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        command: Option<&str>,
        progress: &dyn Fn(usize),
    ) -> Result<Verdict, NoVerdict> {
        let deadline = Deadline::after(self.timeout);
        match &self.backend {
            Backend::Varisat => {
                let mut planner = Planner::new(calendar, self.recipe, deadline);
                if let Some(latest) = self.latest.take() {
                    planner.inherit(latest);
                }
                let verdict = planner.decide(calendar, progress)?;
                self.latest = self.reuse.then_some(planner);
                Ok(verdict)
            }
            Backend::External(program) => {
                external::solve(program, calendar, command, self.recipe, deadline)
            }
            Backend::Dp => match reference::solve(calendar, deadline.instant())? {
                Outcome::ImpossibleOn(_) => Ok(Verdict::Infeasible),
                Outcome::Feasible(plan) => {
                    plan.check(calendar).map_err(|broken| SolveError::WrongModel(broken.into()))?;
                    Ok(Verdict::Feasible(plan))
                }
            },
        }
    }
}
