//! The default path on one calendar after another, all under the same rules.
//!
//! To keep a solver from one calendar to the next saves loading its clauses, which is most of the
//! work on a short calendar. The verdicts are the same, but which plan is found then depends on
//! what came before.

use super::certify::certify;
use super::{CheckedVerdict, Job, NoVerdict, Run};
use crate::problem::Verdict;
use crate::process::Times;
use crate::solver::{Decision, Impossible, Planner, Tactic};

pub struct Worker {
    /// A calendar gets the plan that it would get alone.
    repeatable_plans: bool,
    kept: Option<Planner>,
}

impl Worker {
    pub fn new(repeatable_plans: bool) -> Worker {
        Worker { repeatable_plans, kept: None }
    }

    /// Decides the job's calendar block by block. Every job of one worker must have the same rules
    /// and the same `tactic`.
    pub(super) fn run_in_blocks(&mut self, tactic: Tactic, job: &Job) -> Run {
        let Job { calendar, constraints, clock, progress, .. } = *job;
        let limits = clock.start_stage();
        // A solver's deadline cannot be changed, so one that has a deadline is used only once.
        let has_a_deadline = limits.time_left().is_some();
        if has_a_deadline || self.repeatable_plans {
            self.kept = None;
        }
        let new_planner = || Planner::new(calendar.rules(), tactic, limits);
        let planner = self.kept.get_or_insert_with(new_planner);

        let (decision, times) = Times::of(|| planner.decide_under(calendar, constraints, progress));
        let outcome = decision.map_err(NoVerdict::from).and_then(|decision| match decision {
            Decision::Feasible(solution) => Ok(Verdict::Feasible(solution.plan).into()),
            Decision::Infeasible(impossible) => infeasible(job, impossible),
        });
        Run::new(outcome, times)
    }
}

fn infeasible(job: &Job, impossible: Impossible) -> Result<CheckedVerdict, NoVerdict> {
    let needs_no_constraint = impossible.needs_no_constraint();
    let proof = job.certify.then(|| certify(&job.span(), impossible, job.clock.start_stage()));
    Ok(CheckedVerdict {
        proof: proof.transpose()?,
        needs_no_constraint,
        ..Verdict::Infeasible.into()
    })
}
