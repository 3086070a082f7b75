//! varisat on one calendar after another, all under the same rules.
//!
//! To keep a solver from one calendar to the next saves loading its clauses, which is most of the
//! work on a short calendar. The verdicts are the same, but which plan is found then depends on
//! what came before.

use super::certify::certify;
use super::{CheckedVerdict, NoVerdict, Planner, Tactic};
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};

pub struct Worker {
    tactic: Tactic,
    requirements: Requirements,
    kept: Option<Planner>,
}

/// What is asked for beside the right verdict.
#[derive(Clone, Copy)]
pub struct Requirements {
    /// A calendar gets the plan that it would get alone.
    pub repeatable_plans: bool,
    /// An UNSAT result needs a checked proof.
    pub certify: bool,
}

impl Worker {
    pub fn new(tactic: Tactic, requirements: Requirements) -> Worker {
        Worker { tactic, requirements, kept: None }
    }

    /// `progress` is called with the number of days planned.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<CheckedVerdict, NoVerdict> {
        // A solver's deadline cannot be changed, so one that has a deadline is used only once.
        let has_a_clock = limits.time_left().is_some();
        if has_a_clock || self.requirements.repeatable_plans {
            self.kept = None;
        }
        let new_planner = || Planner::new(calendar.rules(), self.tactic, limits);
        let planner = self.kept.get_or_insert_with(new_planner);

        let decided = planner.decide_with_days(calendar, progress)?;
        if !self.requirements.certify {
            return Ok(Verdict::from(decided).into());
        }
        // The encoding that found the calendar infeasible is the likeliest to prove it.
        certify(decided, calendar, planner.tactic, limits)
    }
}
