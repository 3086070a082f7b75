//! The loop that extends a legal plan one block of days at a time.
//!
//! 1. Choose a block that overlaps the end of the plan. The plan's last `redo` days are planned
//!    again. The block's days before those are *pinned*: they must keep the plan's positions.
//! 2. If the block's formula has a model that keeps the pinned positions, the model extends the
//!    plan.
//! 3. If the formula has no model even without pins, the calendar is infeasible.
//! 4. Otherwise the pins may be the cause, so double `redo` and try again.
//!
//! The plan is legal for its days at all times. The loop ends because step 2 makes the plan longer,
//! and because step 4 eventually leaves no day pinned. "The method" in `docs/blocks.md` has the
//! proof, with the same step numbers.

use crate::cnf::Lit;
use crate::encoding::Span;
use crate::problem::{Calendar, Day, Days, Position};
use crate::solver::SolveError;

/// A strategy for choosing blocks and solving them. Its choices affect the speed, but never the
/// verdict.
pub trait Blocks {
    /// Returns the value that `redo` has before step 4 doubles it. `redo` is the number of days at
    /// the end of the plan that are planned again.
    fn initial_redo_days(&self) -> usize;

    /// Returns the next block, given that `planned` days have a plan, of which the last `redo` days
    /// will be planned again.
    ///
    /// The block must end after the planned days, but not after `goal`. It must start on day 1, or
    /// at least [`lookback_days`] days before the first day that is planned again.
    fn choose(&self, planned: usize, redo: usize, goal: Day) -> Days;

    /// Returns a position for each day of the block, starting with the `pinned` positions. Returns
    /// `None` if the block's formula has no such model.
    fn solve(
        &mut self,
        block: Days,
        pinned: &[Position],
    ) -> Result<Option<Vec<Position>>, SolveError>;

    /// Returns whether step 3 is tried as soon as a block has no model with its pins. If not, step
    /// 4 repeats until no day is pinned.
    fn tries_without_pins(&self) -> bool;
}

/// Extends a legal plan up to the day `goal`, and returns `None`. If no legal plan reaches `goal`,
/// it returns a range of days whose formula has no model. `progress` is called with the number of
/// days planned.
pub fn lengthen(
    plan: &mut Vec<Position>,
    goal: Day,
    blocks: &mut impl Blocks,
    progress: &dyn Fn(usize),
) -> Result<Option<Days>, SolveError> {
    let mut redo = blocks.initial_redo_days();
    while plan.len() < goal.number() {
        // Step 1: choose a block, and pin its first days.
        let block = blocks.choose(plan.len(), redo, goal);
        let pinned = &plan[block.first.index()..plan.len().saturating_sub(redo)];
        if let Some(positions) = blocks.solve(block, pinned)? {
            // Step 2: the model replaces the end of the plan.
            plan.truncate(block.first.index());
            plan.extend(positions);
            progress(plan.len());
            redo = blocks.initial_redo_days();
        } else if pinned.is_empty()
            || (blocks.tries_without_pins() && blocks.solve(block, &[])?.is_none())
        {
            // Step 3: the block has no model even without pins, so no legal plan exists.
            return Ok(Some(block));
        } else {
            // Step 4: plan more days again.
            redo = (2 * redo).max(1);
        }
    }
    Ok(None)
}

/// Returns how many days a block must pin in order to continue a plan correctly. These days
/// determine the cloud's position, and how long each village has been dry. If the calendar is too
/// short to break the dry limit, only the position matters.
pub fn lookback_days(calendar: &Calendar) -> usize {
    let max_dry = calendar.rules().max_dry();
    if max_dry < calendar.day_count() { max_dry.max(1) } else { 1 }
}

/// Returns the literals that put the cloud at the `pinned` positions on the span's first days.
pub fn pins(span: &Span, pinned: &[Position]) -> Vec<Lit> {
    span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position)).collect()
}
