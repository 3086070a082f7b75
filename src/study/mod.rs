//! Measurements of the encodings, and a view of the reasoning on them.

mod notes;
pub mod proof;
mod propagation;
mod sizes;
pub mod tables;
mod threshold;

pub use propagation::{Deduction, Guess, Propagation, propagate};
pub use sizes::{FamilySizes, sizes};
pub use threshold::{Point, Sweep, plot};
