//! Finds a small input on which a contest solution is wrong.
//!
//! `cases` makes the inputs, `search` puts them in order, and `shrink` makes a failing one small.
//! Those three know nothing of answers, so the audit of an encoder uses them too.

mod cases;
mod contestant;
pub mod json;
mod judge;
pub mod report;
mod search;
mod shrink;

pub use cases::Cases;
pub use contestant::Contestant;
pub use judge::{Failure, Fault, Judge, StressError};
pub use search::{Extent, Inputs, Length, PassedSets, search};
pub use shrink::{SHRINKING_RUNS, SHRINKING_TIME, Shrunk, shrink};
