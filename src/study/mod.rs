//! Measurements of the encodings, and a view of the reasoning on them.

pub mod proof;
mod propagation;
mod sizes;
pub mod strength;
pub mod tables;
mod threshold;

pub use propagation::{Deduction, Propagation, propagate};
pub use sizes::sizes;
pub use threshold::{Curve, Decider, Point, Sweep, SweepError, plot};
