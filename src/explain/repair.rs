//! The fewest festivals to cancel. `lower_bound` finds them, and proves that number minimal.

use std::time::Duration;

use super::lower_bound::RepairSearch;
use crate::limits::Limits;
use crate::problem::{Calendar, Festival, Plan};
use crate::solver::{Planner, SolveError, checked_plan, lookback_days};

/// How long a search that has run out of time may take to finish its plan.
const TIME_TO_FINISH: Duration = Duration::from_millis(200);

/// In days. It keeps the first blocks small under a long dry limit, and affects only the speed.
const LONGEST_SPELL_REDONE: usize = 32;

/// Festivals whose cancelling makes a calendar feasible.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// In order.
    pub cancel: Vec<Festival>,
    /// Legal once `cancel` is carried out.
    pub plan: Plan,
    /// No repair cancels fewer than this.
    pub at_least: usize,
}

impl Repair {
    /// The repair that cancels whatever `plan` rains on.
    pub(super) fn by(plan: Plan, calendar: &Calendar, at_least: usize) -> Repair {
        Repair { cancel: plan.rains_on(calendar).collect(), plan, at_least }
    }

    /// Whether it is proved that no repair is smaller.
    pub fn is_smallest(&self) -> bool {
        self.cancel.len() == self.at_least
    }

    /// On an error, this is still a repair, and `at_least` is still true.
    pub(super) fn minimise(
        &mut self,
        calendar: &Calendar,
        planner: &mut Planner,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        // A block plans two dry spells again, so that it can move each village's latest rain.
        let redo = 2 * lookback_days(calendar).min(LONGEST_SPELL_REDONE);
        let mut search = RepairSearch::new(calendar, redo);
        let mut plan = Vec::new();
        let ended = search.run(&mut plan, planner, limits, progress);
        self.at_least = self.at_least.max(search.at_least());

        // A search that was stopped has the best plan for the days so far; any legal end completes
        // it.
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
