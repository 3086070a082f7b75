//! The methods behind `windgod study`. They measure the encodings, and show what unit propagation
//! and proofs derive from their formulas. Each subcommand has a module, and `tables` defines the
//! columns of their output.

pub mod proof;
mod propagation;
mod sizes;
pub mod strength;
pub mod tables;
mod threshold;

pub use propagation::{Deduction, Propagation, propagate};
pub use sizes::sizes;
pub use threshold::{Curve, Decider, Point, Sweep, SweepError, plot};
