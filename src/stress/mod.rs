//! Finds a small input on which a contest solution is wrong.
//!
//! `cases` makes the inputs, and `contestant` judges the answers. The search is in `trial`.

mod cases;
mod contestant;
pub mod json;
pub mod report;

pub use cases::Cases;
pub use contestant::{Contestant, StressError};
