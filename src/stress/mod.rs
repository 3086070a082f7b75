//! Finds a small input on which a contest solution is wrong.
//!
//! `cases` makes the inputs, and `contestant` runs the solution and checks its answers. The search
//! for a failing input, and the shrinking of that input, are in [`crate::trial`].

mod cases;
mod contestant;
pub mod json;
pub mod report;

pub use cases::Cases;
pub use contestant::{Contestant, StressError};
