//! Tries a user's program on calendars until it fails. `stress` and `audit` both do this.
//!
//! `runner` runs the program once, and a [`Judge`] decides whether the output is right. `search`
//! tries one input after another, and `shrink` makes a failing input smaller. An *input* is a list
//! of calendars that the program gets in one run.

mod judge;
pub mod runner;
mod search;
mod shrink;

pub use judge::{Failure, Fault, Judge};
pub use search::{Extent, Inputs, Length, PassedSets, Searched, search};
pub use shrink::{SHRINKING_RUNS, SHRINKING_TIME, Shrunk, shrink};
