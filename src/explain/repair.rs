//! The fewest festivals to cancel.
//!
//! Day by day, two things are kept: the *floor*, a number of festivals that every plan is proved to
//! spoil by that day, and a plan that spoils just so many. Both are carried on by a block of the
//! latest days. Where the block proves a floor that the plan cannot meet, it was too short to see
//! the reason, and is made longer. On the last day the plan meets the floor, so no repair is smaller.

use super::tally::Tally;
use crate::encoding::{Recipe, Span};
use crate::problem::{Calendar, Day, Days, Festival, Plan, Position};
use crate::solver::{Deadline, Planner, Reach, SolveError, memory};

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

    /// On an error, this is still a repair, and `at_least` is still true.
    pub(super) fn minimise(
        &mut self,
        calendar: &Calendar,
        planner: &mut Planner,
        deadline: Deadline,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        let mut search = Search::new(calendar, 2 * memory(calendar).min(32));
        let ended = search.run(planner, deadline, progress);
        self.at_least = self.at_least.max(search.at_least());

        // A search that was stopped has the best plan for the days so far; any legal end will do.
        let mut ending =
            Planner::new(calendar.rules(), planner.tactic, Deadline::after(Some(GRACE)));
        ending.plan = std::mem::take(&mut planner.plan);
        let blank = calendar.with_only([]);
        if let Ok(Reach::Goal) = ending.reach(&blank, blank.days().last, &|_| ()) {
            let found = Repair::by(ending.finish(&blank)?, calendar, self.at_least);
            if found.cancel.len() <= self.cancel.len() {
                *self = found;
            }
        }
        ended
    }
}

/// How long a search that has run out of time may take to round off its plan.
const GRACE: std::time::Duration = std::time::Duration::from_millis(200);

pub(super) struct Search<'a> {
    whole: Span<'a>,
    /// By day: how much the floor rises. A day's cheapest position is a start.
    rises: Vec<usize>,
    /// Without the festivals that the plan so far was allowed to spoil.
    repaired: Calendar,
    /// How many of the plan's days a block plans again, at first.
    redo: usize,
    /// How far beyond the floor a block counts.
    band: usize,
}

/// Whether the plan meets the floor that a block has proved, and if not, what the block lacked.
enum Block {
    Joined,
    TooShort,
    TooNarrow,
}

impl<'a> Search<'a> {
    pub fn new(calendar: &'a Calendar, redo: usize) -> Self {
        let whole = Span::whole(calendar);
        let rises = whole.days.iter().map(|day| cheapest(&whole, day)).collect();
        let (height, width) = calendar.rules().cloud();
        Search { whole, rises, repaired: calendar.clone(), redo, band: height * width + 3 }
    }

    /// No repair cancels fewer.
    pub fn at_least(&self) -> usize {
        self.rises.iter().sum()
    }

    /// Takes the planner's plan, which starts empty, to the last day.
    pub fn run(
        &mut self,
        planner: &mut Planner,
        deadline: Deadline,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        let mut doublings = 0;
        // For as long as the plan goes on with nothing more cancelled, the floor stays.
        while planner.reach(&self.repaired, self.whole.days.last, progress)? != Reach::Goal {
            let Planner { plan, tactic, .. } = planner;
            loop {
                match tactic.attempt(deadline, |recipe, deadline| {
                    self.lengthen(plan, doublings, recipe, deadline)
                })? {
                    Block::Joined => break,
                    Block::TooShort => doublings += 2,
                    Block::TooNarrow => self.band *= 2,
                }
            }
            doublings = doublings.saturating_sub(1);
            progress(plan.len());
        }
        Ok(())
    }

    /// Carries the floor on by one block, and the plan too if it can meet that floor.
    fn lengthen(
        &mut self,
        plan: &mut Vec<Position>,
        doublings: usize,
        recipe: Recipe,
        deadline: Deadline,
    ) -> Result<Block, SolveError> {
        let (calendar, memory) = (self.whole.calendar, memory(self.whole.calendar));
        let redo = self.redo << doublings;
        let kept = plan.len().saturating_sub(redo);
        let end = (plan.len() + redo.max(4 * self.redo)).min(calendar.day_count());
        let days =
            Days::new(Day::from_index(kept.saturating_sub(memory)), Day::from_index(end - 1));
        let span = self.whole.alike(calendar, days);
        let band = self.band + doublings;
        // A rise that an earlier try found may be found on an earlier day now, and must not count twice.
        for day in days.iter().filter(|day| day.index() >= plan.len()) {
            self.rises[day.index()] = cheapest(&span, day);
        }
        let mut tally = Tally::new(&span, band, recipe, deadline)?;
        for day in days.iter() {
            let rise = &mut self.rises[day.index()];
            tally.count(day, *rise)?;
            if day.index() >= plan.len() {
                *rise += tally.settle()?;
            }
        }

        // The plan is at the floor where it ends, which tells how far ahead it is where the block starts.
        let first = days.first.index();
        let spoiled = |positions: &[Position]| -> usize {
            days.iter()
                .zip(positions)
                .map(|(day, &at)| span.costs(day)[span.geometry.rank(at)])
                .sum()
        };
        let rise = |end: usize| -> usize { self.rises[first..end].iter().sum() };
        let ahead = rise(plan.len()).saturating_sub(spoiled(&plan[first..]));
        let Some(positions) = tally.plan(&plan[first..kept], ahead)? else {
            return Ok(Block::TooShort);
        };
        if ahead + spoiled(&positions) > rise(end) {
            return Ok(Block::TooNarrow);
        }

        plan.truncate(first);
        plan.extend(positions);
        for day in days.iter() {
            calendar.festive(day).for_each(|village| self.repaired.add(Festival { day, village }));
            let wet = span.bars(day).filter(|bar| bar.position == plan[day.index()]);
            wet.for_each(|bar| self.repaired.cancel(Festival { day, village: bar.village }));
        }
        Ok(Block::Joined)
    }
}

fn cheapest(span: &Span, day: Day) -> usize {
    span.costs(day).into_iter().min().unwrap_or(0)
}
