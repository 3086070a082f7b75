//! varisat on one calendar after another, all under the same rules.
//!
//! To keep a solver from one calendar to the next saves loading its clauses, which is most of the
//! work on a short calendar. The verdicts are the same, but which plan is found then depends on
//! what came before.

use super::{NoVerdict, Planner, Tactic, certify};
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};

pub struct Worker {
    tactic: Tactic,
    demands: Demands,
    kept: Option<Planner>,
}

/// What is asked for beside the right verdict.
#[derive(Clone, Copy)]
pub struct Demands {
    /// A calendar gets the plan that it would get alone.
    pub repeatable_plans: bool,
    /// A 0 is given only once its proof is checked.
    pub checked_zeros: bool,
}

impl Worker {
    pub fn new(tactic: Tactic, demands: Demands) -> Worker {
        Worker { tactic, demands, kept: None }
    }

    /// `progress` hears how many days are planned.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<Verdict, NoVerdict> {
        // A solver holds to its first deadline for good, so one with a clock serves only once.
        let has_a_clock = limits.time_left().is_some();
        if has_a_clock || self.demands.repeatable_plans {
            self.kept = None;
        }
        let new_planner = || Planner::new(calendar.rules(), self.tactic, limits);
        let planner = self.kept.get_or_insert_with(new_planner);

        let decided = planner.decide_with_days(calendar, progress)?;
        if !self.demands.checked_zeros {
            return Ok(decided.into());
        }
        // The encoding that found the 0 is the likeliest to prove it.
        Ok(certify(decided, calendar, planner.tactic, limits)?.verdict)
    }
}
