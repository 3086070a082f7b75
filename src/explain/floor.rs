//! A plan that spoils the fewest festivals, with the proof that none spoils fewer.
//!
//! Two things are carried forward, by a block of the latest days at a time:
//!
//! 1. The *floor*: for each day, a number of festivals that every plan spoils by then.
//! 2. A plan for the days so far, which on its last day has spoiled just the floor.
//!
//! So on the calendar's last day, no plan spoils fewer.
//!
//! **The floor is sound.** A block starts freely: at any position, with no dry spell, and at the
//! floor or any amount above it. So the days of any real plan are a model of the block. If no model
//! is at the floor on some day, no real plan is, and the floor rises.
//!
//! **The plan meets it.** For the same reason, the block's own models need not join the plan. So it
//! is asked again, with the plan's earlier days pinned. If that fails, it was too short to see why
//! the floor must be higher, and is made longer. A block counts only a *band* of values above the
//! floor, so what its answer spoils is counted again here. If that is too much, the band is widened.
//!
//! **It ends.** A block that joins makes the plan longer. One that does not grows, at worst until it
//! starts on day 1 and counts every value. Then nothing is pinned and the floor is exact, so it joins.

use std::ops::Range;

use super::tally::Tally;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Festival, Position};
use crate::solver::{Planner, Reach, SolveError, memory};

// These two affect only the speed.
/// The first band holds all that one day can spoil, and this many more.
const SPARE_BAND: usize = 3;
/// A block adds at least this many times the days that it first plans again, so that most of its
/// work is new.
const NEW_DAYS_PER_REDONE: usize = 4;

pub struct FloorSearch<'a> {
    whole: Span<'a>,
    /// By day: how much the floor rises. That is at least what the day's cheapest position spoils.
    rises: Vec<usize>,
    /// Without the festivals that the plan so far was allowed to spoil.
    repaired: Calendar,
    /// How many of the plan's days a block plans again, at first.
    redo: usize,
    /// How far beyond the floor a block counts, at first.
    band: usize,
}

/// A block's days, as indices, and its band.
struct Stretch {
    /// The plan keeps these days, which hold all that the rules remember.
    pinned: Range<usize>,
    /// These follow the pinned days and the ones that are planned again. The plan has none yet.
    new: Range<usize>,
    band: usize,
}

impl Stretch {
    fn days(&self) -> Days {
        Days::at_indices(self.pinned.start..self.new.end)
    }
}

/// Whether the plan meets the floor that a block has proved, and if not, what the block lacked.
enum Joining {
    Joined,
    TooShort,
    TooNarrow,
}

impl<'a> FloorSearch<'a> {
    pub fn new(calendar: &'a Calendar, redo: usize) -> Self {
        let whole = Span::whole(calendar);
        let rises = whole.days.iter().map(|day| cheapest(&whole, day)).collect();
        let (height, width) = calendar.rules().cloud();
        let band = height * width + SPARE_BAND;
        FloorSearch { whole, rises, repaired: calendar.clone(), redo, band }
    }

    /// No repair cancels fewer.
    pub fn at_least(&self) -> usize {
        self.rises.iter().sum()
    }

    /// Takes the planner's plan, which starts empty, to the last day.
    pub fn run(
        &mut self,
        planner: &mut Planner,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        // It grows fast and shrinks slowly, since the hard days of a calendar come together.
        let mut scale = 0;
        // For as long as the plan goes on with nothing more cancelled, the floor stays.
        while planner.reach(&self.repaired, self.whole.days.last, progress)? != Reach::Goal {
            let Planner { plan, tactic, .. } = planner;
            loop {
                let stretch = self.stretch(plan.len(), scale);
                let lengthen = |recipe, limits| self.lengthen(plan, &stretch, recipe, limits);
                match tactic.attempt(limits, lengthen)? {
                    Joining::Joined => break,
                    Joining::TooShort => scale += 2,
                    Joining::TooNarrow => self.band *= 2,
                }
            }
            scale = scale.saturating_sub(1);
            progress(plan.len());
        }
        Ok(())
    }

    /// The block for a plan of so many days. Each step of `scale` doubles the days that are planned
    /// again, and widens the band by one, since plans stray further in a longer block.
    fn stretch(&self, planned: usize, scale: usize) -> Stretch {
        let calendar = self.whole.calendar;
        let redone = self.redo << scale;
        let kept = planned.saturating_sub(redone);
        let added = redone.max(NEW_DAYS_PER_REDONE * self.redo);
        Stretch {
            pinned: kept.saturating_sub(memory(calendar))..kept,
            new: planned..calendar.day_count().min(planned + added),
            band: self.band + scale,
        }
    }

    /// Carries the floor on by one block, and the plan too if it can meet that floor.
    fn lengthen(
        &mut self,
        plan: &mut Vec<Position>,
        stretch: &Stretch,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Joining, SolveError> {
        let span = self.whole.alike(self.whole.calendar, stretch.days());
        let mut tally = self.raise_the_floor(&span, stretch, recipe, limits)?;

        // The plan is at the floor where it ends. If it spoils less in the block than the floor
        // rises there, it came into the block that much ahead of the floor.
        let first = stretch.pinned.start;
        let rise_so_far = self.rise_over(first..stretch.new.start);
        let ahead = rise_so_far.saturating_sub(spoiled(&span, &plan[first..]));

        let Some(positions) = tally.plan(&plan[stretch.pinned.clone()], ahead)? else {
            return Ok(Joining::TooShort);
        };
        if ahead + spoiled(&span, &positions) > self.rise_over(first..stretch.new.end) {
            return Ok(Joining::TooNarrow);
        }
        plan.truncate(first);
        plan.extend(positions);
        self.cancel_what_is_spoiled(&span, plan);
        Ok(Joining::Joined)
    }

    /// Counts the block's days in order, and finds the floor of each new one.
    fn raise_the_floor<'s>(
        &mut self,
        span: &'s Span,
        stretch: &Stretch,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Tally<'s>, SolveError> {
        // A rise that an earlier try found may be found on an earlier day now, and must not count twice.
        for index in stretch.new.clone() {
            self.rises[index] = cheapest(span, Day::from_index(index));
        }
        let mut tally = Tally::new(span, stretch.band, recipe, limits)?;
        for day in span.days.iter() {
            let rise = &mut self.rises[day.index()];
            tally.count(day, *rise)?;
            if stretch.new.contains(&day.index()) {
                *rise += tally.settle()?;
            }
        }
        Ok(tally)
    }

    fn rise_over(&self, days: Range<usize>) -> usize {
        self.rises[days].iter().sum()
    }

    /// The span's days have been planned again, so their festivals are first put back.
    fn cancel_what_is_spoiled(&mut self, span: &Span, plan: &[Position]) {
        for day in span.days.iter() {
            for village in self.whole.calendar.festive(day) {
                self.repaired.add(Festival { day, village });
            }
            for bar in span.bars(day).filter(|bar| bar.position == plan[day.index()]) {
                self.repaired.cancel(Festival { day, village: bar.village });
            }
        }
    }
}

/// How many festivals these positions spoil, from the span's first day on.
fn spoiled(span: &Span, positions: &[Position]) -> usize {
    let days = span.days.iter().zip(positions);
    days.map(|(day, &position)| span.costs(day)[span.geometry.rank(position)]).sum()
}

fn cheapest(span: &Span, day: Day) -> usize {
    span.costs(day).into_iter().min().unwrap_or(0)
}
