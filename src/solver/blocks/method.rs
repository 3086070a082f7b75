//! "The method" of `docs/blocks.md`, which says why it is right and why it ends.

use crate::cnf::Lit;
use crate::encoding::Span;
use crate::problem::{Calendar, Day, Days, Position};
use crate::solver::SolveError;

/// Chooses blocks and solves them. The choices affect only the speed.
pub trait Blocks {
    /// How many of the plan's last days are planned again, at first.
    fn first_redo(&self) -> usize;

    /// A block that ends after the `planned` days, but not after `goal`. It starts on day 1, or at
    /// least [`lookback_days`] before the `redo` last days of the plan.
    fn choose(&self, planned: usize, redo: usize, goal: Day) -> Days;

    /// Positions for all the block's days, the first of them `pinned`; `None` if there are none.
    fn solve(
        &mut self,
        block: Days,
        pinned: &[Position],
    ) -> Result<Option<Vec<Position>>, SolveError>;

    /// Whether a block that fails with its pins is at once tried without them.
    fn tries_without_pins(&self) -> bool;
}

/// Lengthens a legal plan up to `goal`. If no plan gets there, it returns days whose formula has no
/// model. `progress` is called with the number of days planned.
pub fn lengthen(
    plan: &mut Vec<Position>,
    goal: Day,
    blocks: &mut impl Blocks,
    progress: &dyn Fn(usize),
) -> Result<Option<Days>, SolveError> {
    let mut redo = blocks.first_redo();
    while plan.len() < goal.number() {
        // Step 1.
        let block = blocks.choose(plan.len(), redo, goal);
        let pinned = &plan[block.first.index()..plan.len().saturating_sub(redo)];
        if let Some(positions) = blocks.solve(block, pinned)? {
            // Step 2.
            plan.truncate(block.first.index());
            plan.extend(positions);
            progress(plan.len());
            redo = blocks.first_redo();
        } else if pinned.is_empty()
            || (blocks.tries_without_pins() && blocks.solve(block, &[])?.is_none())
        {
            // Step 3. Without pins, the block is a part of the whole formula.
            return Ok(Some(block));
        } else {
            // Step 4.
            redo = (2 * redo).max(1);
        }
    }
    Ok(None)
}

/// How many pinned days give a block all that matters of the past: position and dry spells.
pub fn lookback_days(calendar: &Calendar) -> usize {
    let max_dry = calendar.rules().max_dry();
    if max_dry < calendar.day_count() { max_dry.max(1) } else { 1 }
}

/// The literals that put the cloud at the `pinned` positions on the span's first days.
pub fn pins(span: &Span, pinned: &[Position]) -> Vec<Lit> {
    span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position)).collect()
}
