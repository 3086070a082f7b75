//! Sends a calendar to the chosen solver: varisat, another program, or the reference DP.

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

/// The solver that decides a calendar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    /// varisat solves the whole formula at once.
    Varisat,
    /// varisat solves one block of days at a time. This is the default.
    Blocks,
    /// The reference DP decides the calendar without a formula.
    Dp,
    /// Another program solves the whole formula.
    External(Program),
}

/// The formula that a solver gets. The DP uses no formula, and ignores this.
#[derive(Clone, Copy)]
pub enum JobFormula<'a> {
    /// The solver gets one of windgod's own encodings. The [`Tactic`] names a first encoding, and
    /// may name a second encoding for hard searches. Only [`Backend::Blocks`] may switch to the
    /// second encoding. The other backends always use the first.
    BuiltIn(Tactic),
    /// The solver gets exactly this formula for the whole calendar. It may be a user's formula.
    Whole(&'a Instance),
}

/// One calendar to decide, with everything that a backend needs for that.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub calendar: &'a Calendar,
    /// The side constraints. A user's own formula cannot have any.
    pub constraints: Option<&'a Constraints>,
    pub formula: JobFormula<'a>,
    /// The windgod command that writes this formula. It is quoted in a comment of the DIMACS file.
    pub command: &'a str,
    /// True if an UNSAT result must come with a proof that passes the checker. A solver that cannot
    /// write proofs ignores this.
    pub certify: bool,
    /// True if the user accepts an UNSAT result that windgod cannot confirm.
    pub trusts_the_solver: bool,
    pub clock: Clock,
    /// [`Backend::Blocks`] calls this with the number of days that it has planned so far.
    pub progress: &'a dyn Fn(usize),
}

/// How a job's time is limited.
#[derive(Clone, Copy)]
pub enum Clock {
    /// Writing the formula, solving it and checking the result all share one deadline.
    Shared(Limits),
    /// The solver gets this much time, measured from when it starts. Each check of its result gets
    /// the same amount again.
    EachStage(Option<Duration>),
}

impl Clock {
    /// Returns the limits for a search or a check that starts now.
    pub fn start_stage(self) -> Limits {
        match self {
            Clock::Shared(limits) => limits,
            Clock::EachStage(timeout) => Limits::after(timeout),
        }
    }

    /// Returns the limits for writing the formula. With [`Clock::EachStage`] there are none, so
    /// that in a comparison no solver fails because its formula was slow to write.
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

    /// Checks an UNSAT result with [`confirm_unsat`]. `is_known` is true for varisat and for the
    /// external solvers that windgod knows by name.
    pub(super) fn confirm_unsat(
        &self,
        instance: &Instance,
        proof: Option<CheckedProof>,
        is_known: bool,
    ) -> Result<CheckedVerdict, NoVerdict> {
        let trust = if is_known && instance.user().is_none() {
            Trust::KnownSolver
        } else if self.trusts_the_solver {
            Trust::User
        } else {
            Trust::None
        };
        confirm_unsat(&self.span(), instance, proof, trust, self.clock.start_stage())
    }
}

/// The outcome of one job, with its measurements.
pub struct Run {
    pub outcome: Result<CheckedVerdict, NoVerdict>,
    /// The time that the solver took. It does not include the checks of the result.
    pub times: Times,
    /// The input and output files of an external solver.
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
            Backend::External(program) => program.template_with_proof.is_some(),
        }
    }

    /// Decides the job's calendar, and checks the evidence for the result. `worker` may hold a
    /// loaded solver from an earlier job under the same rules.
    pub fn run(&self, job: &Job, worker: &mut Worker) -> Run {
        match (self, job.formula) {
            (Backend::Blocks, JobFormula::BuiltIn(tactic)) => worker.run_in_blocks(tactic, job),
            (_, JobFormula::BuiltIn(tactic)) => {
                self.run_on(&Instance::BuiltIn(tactic.recipe()), job)
            }
            (_, JobFormula::Whole(instance)) => self.run_on(instance, job),
        }
    }

    /// Decides the job's calendar in one piece, and not in blocks.
    fn run_on(&self, instance: &Instance, job: &Job) -> Run {
        match (self, instance) {
            (Backend::External(program), _) => external::solve(program, instance, job),
            (Backend::Dp, _) => run_the_dp(job),
            (Backend::Varisat | Backend::Blocks, Instance::BuiltIn(recipe)) => {
                run_whole(*recipe, job)
            }
            (Backend::Varisat | Backend::Blocks, Instance::User(user)) => {
                run_user_formula(user, instance, job)
            }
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

fn run_user_formula(user: &UserFormula, instance: &Instance, job: &Job) -> Run {
    let Job { calendar, clock, .. } = *job;
    let (model, times) = Times::of(|| user_formula::solve(user, clock.start_stage()));
    let check_unsat = || {
        let proof = job.certify.then(|| user_formula::prove_unsat(user, clock.start_stage()));
        job.confirm_unsat(instance, proof.transpose()?, true)
    };
    let outcome = match model {
        Ok(Some(model)) => user_formula::check_model(calendar, user, &model, clock.start_stage()),
        Ok(None) => check_unsat(),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_the_dp(job: &Job) -> Run {
    if job.constraints.is_some() {
        return Run::new(Err(NoVerdict::DpWithConstraints), Times::default());
    }
    let (verdict, times) = Times::of(|| ask_the_dp(job.calendar, job.clock.start_stage()));
    Run::new(verdict.map(CheckedVerdict::from), times)
}

/// Runs the DP, and checks its plan against the rules.
fn ask_the_dp(calendar: &Calendar, limits: Limits) -> Result<Verdict, NoVerdict> {
    let verdict = reference::solve(calendar, limits)?;
    if let Some(plan) = verdict.plan() {
        plan.check(calendar).map_err(|broken| SolveError::WrongModel(broken.into()))?;
    }
    Ok(verdict)
}
