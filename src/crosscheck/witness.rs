//! Puts the same calendars to several solvers and encodings, and settles disagreements.

use std::time::{Duration, Instant};

use crate::encoding::Recipe;
use crate::problem::Calendar;
use crate::reference::DpError;
use crate::solver::{Backend, Deadline, NoVerdict, external::Program};

/// A solver on an encoding, with its answers so far.
pub struct Witness {
    backend: Backend,
    recipe: Recipe,
    timeout: Option<Duration>,
    pub answers: Vec<Answer>,
    pub time: Duration,
}

pub enum Answer {
    /// With a plan that passed the checker.
    Feasible,
    Infeasible,
    /// The DP is past its state limit.
    Skipped,
    Failed(NoVerdict),
}

impl Witness {
    /// varisat and each program on each recipe, then the DP.
    pub fn all(
        programs: Vec<Program>,
        recipes: &[Recipe],
        timeout: Option<Duration>,
    ) -> Vec<Witness> {
        let solvers =
            [Backend::Varisat].into_iter().chain(programs.into_iter().map(Backend::External));
        itertools::iproduct!(solvers, recipes.iter().copied())
            .chain([(Backend::Dp, Recipe::FROZEN)])
            .map(|(backend, recipe)| Witness {
                backend,
                recipe,
                timeout,
                answers: Vec::new(),
                time: Duration::ZERO,
            })
            .collect()
    }

    pub fn solver(&self) -> &str {
        self.backend.name()
    }

    /// The DP has none.
    pub fn recipe(&self) -> Option<Recipe> {
        (self.backend != Backend::Dp).then_some(self.recipe)
    }

    pub fn name(&self) -> String {
        match self.recipe() {
            Some(recipe) => format!("{} on {}", self.solver(), recipe.encoding),
            None => self.solver().into(),
        }
    }

    pub fn ask(&mut self, calendar: &Calendar, command: Option<&str>) {
        let start = Instant::now();
        let result =
            self.backend.decide(calendar, self.recipe, command, Deadline::after(self.timeout));
        self.time += start.elapsed();
        self.answers.push(match result {
            Ok(verdict) if verdict.plan().is_some() => Answer::Feasible,
            Ok(_) => Answer::Infeasible,
            Err(NoVerdict::Dp(DpError::TooManyStates)) => Answer::Skipped,
            Err(failure) => Answer::Failed(failure),
        });
    }
}

/// A data set that some call infeasible while another has a legal plan, which settles it.
pub struct Disagreement<'a> {
    pub right: &'a Witness,
    pub wrong: Vec<&'a Witness>,
}

/// Compares each witness's answer at `index`.
pub fn disagreement(witnesses: &[Witness], index: usize) -> Option<Disagreement<'_>> {
    let right =
        witnesses.iter().find(|witness| matches!(witness.answers[index], Answer::Feasible))?;
    let wrong: Vec<_> = witnesses
        .iter()
        .filter(|witness| matches!(witness.answers[index], Answer::Infeasible))
        .collect();
    (!wrong.is_empty()).then_some(Disagreement { right, wrong })
}
