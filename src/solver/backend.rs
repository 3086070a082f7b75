//! The choice of who decides a calendar: varisat, another program, or the DP.

use super::external::{self, Files, Program};
use super::{CheckedProof, CheckedVerdict, NoVerdict, Planner, SolveError, certify, own};
use crate::encoding::Recipe;
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};
use crate::process::Times;
use crate::reference;
use crate::source::{Instance, UserFormula};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backend {
    Varisat,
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
    /// Whether a 0 needs a checked proof, from a solver that gives one.
    pub certify: bool,
    pub limits: Limits,
}

pub struct Run {
    pub verdict: Result<Verdict, NoVerdict>,
    /// The solver's own time, without the checks.
    pub times: Times,
    pub proof: Option<CheckedProof>,
    /// What another program was given, and what it wrote.
    pub files: Option<Files>,
}

impl Run {
    pub(super) fn new(outcome: Result<CheckedVerdict, NoVerdict>, times: Times) -> Run {
        match outcome {
            Ok(CheckedVerdict { verdict, proof }) => {
                Run { verdict: Ok(verdict), times, proof, files: None }
            }
            Err(error) => Run { verdict: Err(error), times, proof: None, files: None },
        }
    }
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

    pub fn gives_proofs(&self) -> bool {
        match self {
            Backend::Varisat => true,
            Backend::Dp => false,
            Backend::External(program) => program.proving.is_some(),
        }
    }

    pub fn run(&self, job: &Job) -> Run {
        match (self, job.instance) {
            (Backend::External(program), _) => external::solve(program, job),
            (Backend::Dp, _) => run_the_dp(job),
            (Backend::Varisat, Instance::BuiltIn(recipe)) => run_varisat_in_blocks(*recipe, job),
            (Backend::Varisat, Instance::User(own)) => run_varisat_on_own(own, job),
        }
    }
}

fn run_varisat_in_blocks(recipe: Recipe, job: &Job) -> Run {
    let Job { calendar, limits, .. } = *job;
    let (decided, times) = Times::of(|| {
        Planner::new(calendar.rules(), recipe, limits).decide_with_days(calendar, &|_| ())
    });
    let outcome = match decided {
        Ok(decided) if job.certify => certify(decided, calendar, recipe.into(), limits),
        Ok(decided) => Ok(CheckedVerdict::without_a_proof(decided.into())),
        Err(error) => Err(error.into()),
    };
    Run::new(outcome, times)
}

fn run_varisat_on_own(own: &UserFormula, job: &Job) -> Run {
    let (model, times) = Times::of(|| own::solve(own, job.limits));
    let verdict = match model {
        Ok(model) => own::judge(job.calendar, own, model, job.limits),
        Err(error) => Err(error.into()),
    };
    let outcome = match verdict {
        Ok(Verdict::Infeasible) if job.certify => {
            own::certify(own, job.limits).map(CheckedVerdict::zero)
        }
        other => other.map(CheckedVerdict::without_a_proof),
    };
    Run::new(outcome, times)
}

fn run_the_dp(job: &Job) -> Run {
    let (verdict, times) = Times::of(|| ask_the_dp(job.calendar, job.limits));
    Run::new(verdict.map(CheckedVerdict::without_a_proof), times)
}

/// The DP's plan is checked as any other is.
fn ask_the_dp(calendar: &Calendar, limits: Limits) -> Result<Verdict, NoVerdict> {
    let verdict = reference::solve(calendar, limits)?;
    if let Some(plan) = verdict.plan() {
        plan.check(calendar).map_err(|broken| SolveError::WrongModel(broken.into()))?;
    }
    Ok(verdict)
}
