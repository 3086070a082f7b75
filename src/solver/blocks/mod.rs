//! The default path: varisat, on a block of days at a time. `docs/blocks.md` proves that its
//! answers are those of the whole formula.
//!
//! `method` lengthens a plan block by block. `prefix` and `sliding` each choose a block and solve it,
//! and `planner` chooses between those two. `constrained` adds side constraints.

mod constrained;
mod method;
mod planner;
mod prefix;
mod sliding;

pub use method::lookback_days;
pub use planner::{Decision, Impossible, Planner, checked_plan};
#[cfg(test)]
pub use sliding::Stride;
