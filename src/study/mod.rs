//! Measurements of the encodings.

mod propagation;
mod sizes;
pub mod tables;
mod threshold;

pub use propagation::{Deduction, Guess, Propagation, propagate};
pub use sizes::{FamilySizes, sizes};
pub use threshold::{Point, Sweep, plot};
