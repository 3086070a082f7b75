//! Decides a series of calendars block by block. All the calendars must have the same rules.
//!
//! Keeping the solver from one calendar to the next avoids loading its clauses again, which is most
//! of the work for a short calendar. The verdicts stay the same, but which plan is found then
//! depends on the earlier calendars.

use super::certify::certify;
use super::{CheckedVerdict, Job, NoVerdict, Run};
use crate::problem::Verdict;
use crate::process::Times;
use crate::solver::{Decision, ImpossibleDays, Planner, Tactic};

/// The state that one thread keeps between its jobs.
pub struct Worker {
    /// If this is true, each calendar gets a new solver, so that its plan does not depend on the
    /// earlier calendars.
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
        // A planner's deadline cannot be changed, so a job that has a deadline needs a new planner.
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

fn infeasible(job: &Job, impossible: ImpossibleDays) -> Result<CheckedVerdict, NoVerdict> {
    let is_infeasible_without_constraints = impossible.is_infeasible_without_constraints();
    let proof = job.certify.then(|| certify(&job.span(), impossible, job.clock.start_stage()));
    Ok(CheckedVerdict {
        proof: proof.transpose()?,
        is_infeasible_without_constraints,
        ..Verdict::Infeasible.into()
    })
}
