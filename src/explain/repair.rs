//! A *repair*: a set of festivals to cancel so that a calendar becomes feasible. `lower_bound.rs`
//! has the search that finds a smallest repair and proves that it is smallest.

use std::time::Duration;

use super::lower_bound::RepairSearch;
use crate::limits::Limits;
use crate::problem::{Calendar, Festival, Plan};
use crate::solver::{Planner, SolveError, checked_plan, lookback_days};

/// The extra time that a search gets after it has been stopped, to complete its partial plan.
const TIME_TO_FINISH: Duration = Duration::from_millis(200);

/// The search normally plans the last 2 × `max_dry` days again in each step. If `max_dry` is larger
/// than this constant, the constant replaces `max_dry` in that product, so that the search's first
/// formulas stay small. The constant affects only the speed.
const LONGEST_SPELL_REDONE: usize = 32;

/// A set of festivals to cancel so that a calendar becomes feasible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// The festivals to cancel, ordered by day and then by village.
    pub cancel: Vec<Festival>,
    /// A plan that is legal once those festivals are cancelled.
    pub plan: Plan,
    /// A proved lower bound: every repair cancels at least this many festivals.
    pub at_least: usize,
}

impl Repair {
    /// Returns the repair that cancels every festival that `plan` rains on.
    pub(super) fn by(plan: Plan, calendar: &Calendar, at_least: usize) -> Repair {
        Repair { cancel: plan.rains_on(calendar).collect(), plan, at_least }
    }

    /// Returns whether it has been proved that no repair cancels fewer festivals.
    pub fn is_smallest(&self) -> bool {
        self.cancel.len() == self.at_least
    }

    /// Replaces this repair by a smallest one. If the search stops with an error, `self` is still a
    /// valid repair, and `at_least` is still a valid lower bound.
    pub(super) fn minimise(
        &mut self,
        calendar: &Calendar,
        planner: &mut Planner,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        // Each step of the search plans the last days of the plan again, normally 2 × `max_dry` of
        // them. Every village gets rain during those days, so the step can move any village's
        // latest rain to another day.
        let redo = 2 * lookback_days(calendar).min(LONGEST_SPELL_REDONE);
        let mut search = RepairSearch::new(calendar, redo);
        let mut plan = Vec::new();
        let ended = search.run(&mut plan, planner, limits, progress);
        self.at_least = self.at_least.max(search.at_least());

        // If the search was stopped, its plan covers only the first days, and rains on as few
        // festivals as possible on those days. Extend the plan to the last day, ignoring the
        // festivals. Then use the plan's repair, unless it cancels more festivals than `self` does.
        let mut ending =
            Planner::new(calendar.rules(), planner.tactic(), Limits::after(Some(TIME_TO_FINISH)));
        let blank = calendar.with_only([]);
        if let Ok(None) = ending.extend(&mut plan, &blank, blank.days().last, &|_| ()) {
            let found = Repair::by(checked_plan(plan, &blank)?, calendar, self.at_least);
            if found.cancel.len() <= self.cancel.len() {
                *self = found;
            }
        }
        ended
    }
}
