//! Finds a plan of minimum *cost*, where the cost is the number of festivals that the plan rains
//! on. The plan obeys all the other rules.
//!
//! The search goes through the calendar in *blocks* of consecutive days, and maintains two things:
//!
//! 1. For each day, a lower bound on the cost that every plan has up to that day.
//! 2. A plan for the days so far, whose cost equals the lower bound for its last day.
//!
//! So when the plan reaches the calendar's last day, its cost is the minimum. Each block overlaps
//! the end of the plan, and is handled in two steps.
//!
//! **Raise the bound.** The block's formula assumes nothing about the days before it: the cloud may
//! start at any position, no village has been dry, and the cost so far may be any value that is not
//! below the bound. So every real plan gives a model of this formula. Suppose that, for some day,
//! every model's cost up to that day is above the day's bound. Then the same is true of every real
//! plan, so that day's bound is raised.
//!
//! **Extend the plan.** The block is solved again, with its first days *pinned*: fixed to the
//! positions that the plan has. If no model has a cost as low as the bound, the block was too short
//! to prove a high enough bound, so the block is made longer. If there is such a model, its real
//! cost is computed, because the formula counts the cost with a counter ([`CostCounter`]) that has
//! a limited range and may count too little. If the real cost is above the bound, the counter's
//! range is doubled, and the block is solved again.
//!
//! The calendar must be feasible when all its festivals are cancelled. The search then always ends,
//! because each attempt makes the plan longer, the block longer or the range larger. A block that
//! is long enough starts on day 1 and pins no day. If its counter's range also covers every
//! possible cost, the bound is exact, so the plan is extended.

use std::ops::Range;

use super::cost_counter::CostCounter;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Festival, Position};
use crate::solver::{Planner, SolveError, lookback_days};

// The next two constants affect only the speed, and not the minimum that is found.
/// A [`CostCounter`] can represent a cost only up to some amount above the lower bound. That
/// amount, its *range*, starts as the highest cost that a single day can have, plus this number.
const SPARE_RANGE: usize = 3;
/// The shortest block has this many new days for each day that it plans again, so most of its work
/// is spent on new days. The *shortest block* plans the last [`RepairSearch::redo`] days of the
/// plan again. The search uses longer blocks only after a block has failed to extend the plan.
const NEW_DAYS_PER_REDONE: usize = 4;

pub struct RepairSearch<'a> {
    whole: Span<'a>,
    /// For each day, the amount by which its lower bound is higher than the previous day's bound.
    bound_increases: Vec<usize>,
    /// A copy of the calendar in which the festivals that the plan so far rains on are cancelled.
    repaired: Calendar,
    /// The number of days at the end of the plan that the shortest block replans.
    redo: usize,
    /// The range of the cost counter in the shortest block: the largest amount above the bound that
    /// the counter can represent.
    counter_range: usize,
}

/// The days of one block, as ranges of day indices. The block starts with the `pinned` days, and
/// ends with the `new` days. The days between those two ranges are in the plan already, but are
/// planned again.
struct Block {
    /// The days on which the plan's positions are kept. These days are enough to determine where
    /// the cloud is on the last of them, and how long each village has then been dry.
    pinned: Range<usize>,
    /// The days that the plan does not cover yet.
    new: Range<usize>,
    counter_range: usize,
}

enum BlockOutcome {
    PlanExtended,
    TooFewDays,
    RangeTooSmall,
}

impl<'a> RepairSearch<'a> {
    pub fn new(calendar: &'a Calendar, redo: usize) -> Self {
        let whole = Span::whole(calendar);
        let bound_increases = whole.days.iter().map(|day| lowest_cost(&whole, day)).collect();
        let (height, width) = calendar.rules().cloud();
        let counter_range = height * width + SPARE_RANGE;
        RepairSearch { whole, bound_increases, repaired: calendar.clone(), redo, counter_range }
    }

    /// Returns the best lower bound on the cost of the whole calendar that has been proved so far.
    pub fn at_least(&self) -> usize {
        self.bound_increases.iter().sum()
    }

    /// Extends `plan`, which must be empty at first, to the calendar's last day.
    pub fn run(
        &mut self,
        plan: &mut Vec<Position>,
        planner: &mut Planner,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        // `doublings` is how many times the number of replanned days is doubled. It rises by 2
        // after a block that was too short, but falls by only 1 after a success, because the
        // difficult days of a calendar tend to be close together.
        let mut doublings = 0;
        let mut tactic = planner.tactic();
        // First extend the plan as far as possible without raining on any more festivals. The bound
        // stays the same on those days, so they need no counter.
        while planner.extend(plan, &self.repaired, self.whole.days.last, progress)?.is_some() {
            loop {
                let block = self.block(plan.len(), doublings);
                let solve = |recipe, limits| self.solve_block(plan, &block, recipe, limits);
                match tactic.attempt(limits, solve)? {
                    BlockOutcome::PlanExtended => break,
                    BlockOutcome::TooFewDays => doublings += 2,
                    BlockOutcome::RangeTooSmall => self.counter_range *= 2,
                }
            }
            doublings = doublings.saturating_sub(1);
            progress(plan.len());
        }
        Ok(())
    }

    /// Returns the next block for a plan that has `planned` days. Each doubling of the replanned
    /// days also adds one to the counter's range, because a plan's cost can go further above the
    /// bound in a longer block.
    fn block(&self, planned: usize, doublings: usize) -> Block {
        let calendar = self.whole.calendar;
        let redone = self.redo << doublings;
        let kept = planned.saturating_sub(redone);
        let added = redone.max(NEW_DAYS_PER_REDONE * self.redo);
        Block {
            pinned: kept.saturating_sub(lookback_days(calendar))..kept,
            new: planned..calendar.day_count().min(planned + added),
            counter_range: self.counter_range + doublings,
        }
    }

    /// Takes the two steps for one block: raises the bound, and then tries to extend the plan.
    fn solve_block(
        &mut self,
        plan: &mut Vec<Position>,
        block: &Block,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<BlockOutcome, SolveError> {
        let first = block.pinned.start;
        let span =
            self.whole.with_same_rules(self.whole.calendar, Days::at_indices(first..block.new.end));
        let mut counter = self.count_and_raise_bounds(&span, block, recipe, limits)?;

        // `initial_excess` is the plan's cost minus the bound, on the day before the block. On the
        // plan's last day, that difference is 0. Between those two days, the bound rises by
        // `old_days_increase`, and the cost rises by the cost of `plan[first..]`. So
        // `initial_excess` is the rise of the bound minus the rise of the cost.
        let old_days_increase = self.increase_over(first..block.new.start);
        let initial_excess = old_days_increase.saturating_sub(cost(&span, &plan[first..]));

        let Some(positions) = counter.plan(&plan[block.pinned.clone()], initial_excess)? else {
            return Ok(BlockOutcome::TooFewDays);
        };
        if initial_excess + cost(&span, &positions) > self.increase_over(first..block.new.end) {
            return Ok(BlockOutcome::RangeTooSmall);
        }
        plan.truncate(first);
        plan.extend(positions);
        self.cancel_festivals_under(&span, plan);
        Ok(BlockOutcome::PlanExtended)
    }

    /// Adds the block's days to a new counter in order, and raises the lower bound of each new day
    /// as far as the counter can prove. Returns the counter.
    fn count_and_raise_bounds<'s>(
        &mut self,
        span: &'s Span,
        block: &Block,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<CostCounter<'s>, SolveError> {
        // An earlier attempt at these days may have raised the bound on some day. This attempt may
        // prove the same rise on an earlier day. So reset the increases of the new days, to avoid
        // counting that rise twice.
        for index in block.new.clone() {
            self.bound_increases[index] = lowest_cost(span, Day::from_index(index));
        }
        let mut counter = CostCounter::new(span, block.counter_range, recipe, limits)?;
        for day in span.days.iter() {
            let increase = &mut self.bound_increases[day.index()];
            counter.add_day(day, *increase)?;
            if block.new.contains(&day.index()) {
                *increase += counter.raise_while_unsatisfiable()?;
            }
        }
        Ok(counter)
    }

    fn increase_over(&self, days: Range<usize>) -> usize {
        self.bound_increases[days].iter().sum()
    }

    /// Updates `repaired` after the span's days have been planned again. It restores all the
    /// festivals of those days, and then cancels those that the new plan rains on.
    fn cancel_festivals_under(&mut self, span: &Span, plan: &[Position]) {
        for day in span.days.iter() {
            for village in self.whole.calendar.festival_villages(day) {
                self.repaired.add(Festival { day, village });
            }
            for bar in span.bars(day).filter(|bar| bar.position == plan[day.index()]) {
                self.repaired.cancel(Festival { day, village: bar.village });
            }
        }
    }
}

/// Returns the number of festivals that get wet if the cloud takes these positions, starting on the
/// span's first day.
fn cost(span: &Span, positions: &[Position]) -> usize {
    let days = span.days.iter().zip(positions);
    days.map(|(day, &position)| span.costs(day)[span.geometry.rank(position)]).sum()
}

/// Returns the cost of the cheapest position on `day`.
fn lowest_cost(span: &Span, day: Day) -> usize {
    span.costs(day).into_iter().min().unwrap_or(0)
}
