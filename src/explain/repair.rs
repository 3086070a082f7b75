//! The fewest festivals to cancel.
//!
//! A long calendar's troubles are often far apart. So the stretch of days around each is solved
//! alone, with nothing said of its past or future. The stretches do not overlap, so their optima
//! add up to a lower bound; if the festivals that they cancel are enough for the whole calendar,
//! the bound is met. If not, the stretches double, until one is the whole calendar.

use super::cores::CoreSearch;
use crate::encoding::{ModelError, Recipe, Span};
use crate::problem::{Calendar, Day, Days, Festival, Plan};
use crate::solver::{Deadline, Planner, Reach, SolveError};

/// How many days a stretch first reaches to each side of a trouble.
const REACH: usize = 200;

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
        Repair { cancel: plan.spoils(calendar).collect(), plan, at_least }
    }

    /// Whether it is proved that no fewer will do.
    pub fn is_smallest(&self) -> bool {
        self.cancel.len() == self.at_least
    }

    /// On an error, this is still a repair: the best found.
    pub(super) fn minimise(
        &mut self,
        calendar: &Calendar,
        recipe: Recipe,
        deadline: Deadline,
    ) -> Result<(), SolveError> {
        self.minimise_from(REACH, calendar, recipe, deadline)
    }

    pub(super) fn minimise_from(
        &mut self,
        mut reach: usize,
        calendar: &Calendar,
        recipe: Recipe,
        deadline: Deadline,
    ) -> Result<(), SolveError> {
        while 2 * reach < calendar.day_count() && !self.is_smallest() {
            self.by_stretches(reach, calendar, recipe, deadline)?;
            reach *= 2;
        }
        if self.is_smallest() {
            return Ok(());
        }
        let span = Span::whole(calendar);
        let mut search = CoreSearch::new(&span, recipe, deadline)?;
        while !self.is_smallest() {
            let found = search.round();
            self.at_least = self.at_least.max(search.at_least());
            self.offer(Plan::new(found?), calendar)?;
        }
        Ok(())
    }

    fn by_stretches(
        &mut self,
        reach: usize,
        calendar: &Calendar,
        recipe: Recipe,
        deadline: Deadline,
    ) -> Result<(), SolveError> {
        let last = calendar.days().last;
        let mut repaired = calendar.clone();
        let mut planner = Planner::new(calendar.rules(), recipe, deadline);
        let (mut covered, mut cancelled) = (0, 0);
        while let Reach::ImpossibleBy(trouble) = planner.reach(&repaired, last, &|_| ())? {
            let day = trouble.index();
            if day < covered {
                return Ok(());
            }
            let first = Day::from_index(day.saturating_sub(reach).max(covered));
            let span =
                Span::new(calendar, Days::new(first, Day::from_index(day + reach).min(last)));
            for festival in CoreSearch::new(&span, recipe, deadline)?.fewest_to_cancel()? {
                repaired.cancel(festival);
                cancelled += 1;
            }
            covered = span.days.last.number();
            self.at_least = self.at_least.max(cancelled);
        }
        self.offer(planner.finish(&repaired)?, calendar)
    }

    /// Takes `plan` if it spoils fewer festivals.
    fn offer(&mut self, plan: Plan, calendar: &Calendar) -> Result<(), SolveError> {
        plan.check(&calendar.with_only([])).map_err(ModelError::from)?;
        let other = Repair::by(plan, calendar, self.at_least);
        if other.cancel.len() < self.cancel.len() {
            *self = other;
        }
        Ok(())
    }
}
