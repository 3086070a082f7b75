//! The default path: varisat, on a block of days at a time.

mod block;
pub(super) mod planner;

pub use planner::Planner;
