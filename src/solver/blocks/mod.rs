//! Solves a calendar one *block* of consecutive days at a time. This is windgod's default method.
//! `docs/blocks.md` proves that it gives the same verdicts as the whole formula.
//!
//! - `method` has the loop that extends a plan block by block.
//! - `prefix` and `sliding` are two ways to choose the next block and to solve it.
//! - `planner` chooses between `prefix` and `sliding`.
//! - `constrained` handles side constraints.

mod constrained;
mod method;
mod planner;
mod prefix;
mod sliding;

pub use method::lookback_days;
pub use planner::{Decision, ImpossibleDays, Planner, checked_plan};
#[cfg(test)]
pub use sliding::Stride;
