//! Finds a plan of minimum *cost*, which is the number of festivals that it rains on.
//!
//! The search goes forward a block of days at a time, and keeps two things:
//!
//! 1. For each day, a lower bound on the cost that any plan has by that day.
//! 2. A plan for the days so far, whose cost equals the bound of its last day.
//!
//! So on the calendar's last day, the plan's cost is the minimum. Each block has two steps.
//!
//! **Raise the bound.** The block starts with no constraints: at any position, with no dry spell,
//! and with any cost that is not below the bound. So the days of every real plan are a model of the
//! block. If no model meets the bound on some day, no real plan does, and the bound is raised.
//!
//! **Extend the plan.** The block is solved again, with its first days pinned to the plan. If that
//! fails, the block was too short to prove a high enough bound, and is made longer. The block's
//! counter has a limited range, so the answer's cost is counted again here. If that is above the
//! bound, the range is doubled.
//!
//! The search ends. A block either makes the plan longer, or grows. Once it starts on day 1 and its
//! counter has the full range, nothing is pinned and the bound is exact, so the plan is extended.

use std::ops::Range;

use super::cost_counter::CostCounter;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Festival, Position};
use crate::solver::{Planner, SolveError, lookback_days};

// These two affect only the speed.
/// At first, the counter's range is the most that one day can cost, and this much more.
const SPARE_RANGE: usize = 3;
/// A block adds at least this many times the days that it first plans again, so that most of its
/// work is new.
const NEW_DAYS_PER_REDONE: usize = 4;

pub struct RepairSearch<'a> {
    whole: Span<'a>,
    /// For each day: how much its lower bound is above that of the day before.
    bound_increases: Vec<usize>,
    /// The calendar without the festivals that the plan so far rains on.
    repaired: Calendar,
    /// How many of the plan's days the shortest block plans again.
    redo: usize,
    /// How far above the bound the shortest block counts.
    counter_range: usize,
}

/// Its days are given as indices: first `pinned`, then those that are planned again, and then
/// `new`.
struct Block {
    /// The plan keeps these days. They fix the position and every dry spell.
    pinned: Range<usize>,
    /// The plan has none of these yet.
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

    /// The lower bound for the whole calendar, as far as it is proved.
    pub fn at_least(&self) -> usize {
        self.bound_increases.iter().sum()
    }

    /// Extends `plan`, which starts empty, to the last day.
    pub fn run(
        &mut self,
        plan: &mut Vec<Position>,
        planner: &mut Planner,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        // It grows fast and shrinks slowly, since the hard days of a calendar come together.
        let mut doublings = 0;
        let mut tactic = planner.tactic();
        // Where the plan can go on at no cost, the bound stays the same and no counter is needed.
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

    /// The block that follows a plan of so many days. Each doubling of the days that are planned
    /// again also adds one to the range, since in a longer block a plan's cost can be further above
    /// the bound.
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
        let mut counter = self.raise_the_bound(&span, block, recipe, limits)?;

        // On its last day the plan's cost equals the bound. So if its days in the block cost less
        // than the bound increases over them, its cost was that much above the bound before the
        // block.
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

    /// Adds the block's days to a counter in order, and proves the bound of each new one.
    fn raise_the_bound<'s>(
        &mut self,
        span: &'s Span,
        block: &Block,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<CostCounter<'s>, SolveError> {
        // An increase that a shorter block found may now be found on an earlier day, and must not
        // count twice.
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

    /// The span's days have been planned again, so their festivals are first put back.
    fn cancel_festivals_under(&mut self, span: &Span, plan: &[Position]) {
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

/// Of these positions, from the span's first day on.
fn cost(span: &Span, positions: &[Position]) -> usize {
    let days = span.days.iter().zip(positions);
    days.map(|(day, &position)| span.costs(day)[span.geometry.rank(position)]).sum()
}

/// No position costs less on this day.
fn lowest_cost(span: &Span, day: Day) -> usize {
    span.costs(day).into_iter().min().unwrap_or(0)
}
