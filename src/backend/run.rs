//! The choice of what decides a calendar: varisat, another program, or the DP.

use std::time::Duration;

use super::certify::certify_whole;
use super::external::{self, Files, Program};
use super::{CheckedProof, CheckedVerdict, NoVerdict, Trust, Worker, confirm_unsat, user_formula};
use crate::encoding::{Constraints, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};
use crate::process::Times;
use crate::reference;
use crate::solver::{SolveError, Tactic, solve_whole};
use crate::source::{Instance, UserFormula};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// On the whole formula.
    Varisat,
    /// varisat on the default path, which chooses its own formulas.
    Blocks,
    Dp,
    External(Program),
}

/// A calendar, and how it is to be put to a solver.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub calendar: &'a Calendar,
    /// Only with a built-in encoding.
    pub constraints: Option<&'a Constraints>,
    pub instance: &'a Instance,
    /// For the header of a formula that is written out.
    pub command: &'a str,
    /// Whether an UNSAT result needs a checked proof, from a solver that gives one.
    pub certify: bool,
    /// Whether the user accepts an UNSAT result that cannot be confirmed.
    pub trusts_the_solver: bool,
    pub clock: Clock,
}

/// How a job's time is limited.
#[derive(Clone, Copy)]
pub enum Clock {
    /// One deadline for writing the formula, solving it and checking the result.
    Shared(Limits),
    /// The solver has this time from its own start, and so has each check.
    EachStage(Option<Duration>),
}

impl Clock {
    pub fn start_stage(self) -> Limits {
        match self {
            Clock::Shared(limits) => limits,
            Clock::EachStage(timeout) => Limits::after(timeout),
        }
    }

    /// A solver whose time is compared must not fail because its formula was slow to write.
    pub fn for_writing(self) -> Limits {
        match self {
            Clock::Shared(limits) => limits,
            Clock::EachStage(_) => Limits::NONE,
        }
    }
}

impl<'a> Job<'a> {
    pub fn span(&self) -> Span<'a> {
        Span { constraints: self.constraints, ..Span::whole(self.calendar) }
    }

    /// The verdict for an UNSAT result of a solver that `is_known` by name, or of another.
    pub(super) fn confirm_unsat(
        &self,
        proof: Option<CheckedProof>,
        is_known: bool,
    ) -> Result<CheckedVerdict, NoVerdict> {
        let trust = if is_known && self.instance.user().is_none() {
            Trust::KnownSolver
        } else if self.trusts_the_solver {
            Trust::User
        } else {
            Trust::None
        };
        confirm_unsat(&self.span(), self.instance, proof, trust, self.clock.start_stage())
    }
}

pub struct Run {
    pub outcome: Result<CheckedVerdict, NoVerdict>,
    /// The solver's own time, without the checks.
    pub times: Times,
    /// What another program was given, and what it wrote.
    pub files: Option<Files>,
}

impl Run {
    pub(super) fn new(outcome: Result<CheckedVerdict, NoVerdict>, times: Times) -> Run {
        Run { outcome, times, files: None }
    }
}

impl Backend {
    pub const VARISAT: &str = "varisat";
    pub const DP: &str = "dp";

    pub fn name(&self) -> &str {
        match self {
            Backend::Varisat => Self::VARISAT,
            Backend::Blocks => "varisat-blocks",
            Backend::Dp => Self::DP,
            Backend::External(program) => &program.name,
        }
    }

    pub fn gives_proofs(&self) -> bool {
        match self {
            Backend::Varisat | Backend::Blocks => true,
            Backend::Dp => false,
            Backend::External(program) => program.proving.is_some(),
        }
    }

    pub fn run(&self, job: &Job) -> Run {
        match (self, job.instance) {
            (Backend::External(program), _) => external::solve(program, job),
            (Backend::Dp, _) if job.constraints.is_some() => {
                Run::new(Err(NoVerdict::DpWithConstraints), Times::default())
            }
            (Backend::Dp, _) => run_the_dp(job),
            (Backend::Blocks, _) => {
                Worker::new(Tactic::default_for(job.calendar.rules()), true).run(job, &|_| ())
            }
            (Backend::Varisat, Instance::BuiltIn(recipe)) => run_whole(*recipe, job),
            (Backend::Varisat, Instance::User(user)) => run_user_formula(user, job),
        }
    }
}

fn run_whole(recipe: Recipe, job: &Job) -> Run {
    let (span, clock) = (&job.span(), job.clock);
    let (verdict, times) = Times::of(|| solve_whole(span, recipe, clock.start_stage()));
    let outcome = match verdict {
        Ok(Verdict::Infeasible) if job.certify => {
            certify_whole(span, recipe, clock.start_stage()).map(CheckedVerdict::proved_infeasible)
        }
        Ok(verdict) => Ok(verdict.into()),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_user_formula(user: &UserFormula, job: &Job) -> Run {
    let Job { calendar, clock, .. } = *job;
    let (model, times) = Times::of(|| user_formula::solve(user, clock.start_stage()));
    let check_unsat = || {
        let proof = job.certify.then(|| user_formula::prove_unsat(user, clock.start_stage()));
        job.confirm_unsat(proof.transpose()?, true)
    };
    let outcome = match model {
        Ok(Some(model)) => user_formula::check_model(calendar, user, &model, clock.start_stage()),
        Ok(None) => check_unsat(),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_the_dp(job: &Job) -> Run {
    let (verdict, times) = Times::of(|| ask_the_dp(job.calendar, job.clock.start_stage()));
    Run::new(verdict.map(CheckedVerdict::from), times)
}

/// The DP's plan is checked as any other is.
fn ask_the_dp(calendar: &Calendar, limits: Limits) -> Result<Verdict, NoVerdict> {
    let verdict = reference::solve(calendar, limits)?;
    if let Some(plan) = verdict.plan() {
        plan.check(calendar).map_err(|broken| SolveError::WrongModel(broken.into()))?;
    }
    Ok(verdict)
}
