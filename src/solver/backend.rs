//! The choice of what decides a calendar: varisat, another program, or the DP.

use super::certify::{certify, certify_whole};
use super::external::{self, Files, Program};
use super::{
    CheckedVerdict, NoVerdict, Planner, SolveError, Tactic, confirm_unsat, solve_whole,
    user_formula,
};
use crate::encoding::Recipe;
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};
use crate::process::Times;
use crate::reference;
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
    pub instance: &'a Instance,
    /// For the header of a formula that is written out.
    pub command: &'a str,
    /// Whether an UNSAT result needs a checked proof, from a solver that gives one.
    pub certify: bool,
    pub limits: Limits,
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
            (Backend::Dp, _) => run_the_dp(job),
            (Backend::Blocks, _) => run_blocks(job),
            (Backend::Varisat, Instance::BuiltIn(recipe)) => run_whole(*recipe, job),
            (Backend::Varisat, Instance::User(user)) => run_user_formula(user, job),
        }
    }
}

fn run_whole(recipe: Recipe, job: &Job) -> Run {
    let Job { calendar, limits, .. } = *job;
    let (verdict, times) = Times::of(|| solve_whole(calendar, recipe, limits));
    let outcome = match verdict {
        Ok(Verdict::Infeasible) if job.certify => {
            certify_whole(calendar, recipe, limits).map(CheckedVerdict::proved_infeasible)
        }
        Ok(verdict) => Ok(verdict.into()),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_blocks(job: &Job) -> Run {
    let Job { calendar, limits, .. } = *job;
    let mut planner = Planner::new(calendar.rules(), Tactic::default_for(calendar.rules()), limits);
    let (decided, times) = Times::of(|| planner.decide_with_days(calendar, &|_| ()));
    let outcome = match decided {
        Ok(decided) if job.certify => certify(decided, calendar, planner.tactic, limits),
        Ok(decided) => Ok(Verdict::from(decided).into()),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_user_formula(user: &UserFormula, job: &Job) -> Run {
    let Job { calendar, instance, limits, .. } = *job;
    let (model, times) = Times::of(|| user_formula::solve(user, limits));
    let check_unsat = || {
        let proof = job.certify.then(|| user_formula::prove_unsat(user, limits)).transpose()?;
        confirm_unsat(calendar, instance, proof, limits)
    };
    let outcome = match model {
        Ok(Some(model)) => user_formula::check_model(calendar, user, &model),
        Ok(None) => check_unsat(),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_the_dp(job: &Job) -> Run {
    let (verdict, times) = Times::of(|| ask_the_dp(job.calendar, job.limits));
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
