//! Finds a small input on which a contest solution is wrong.

mod cases;
pub mod report;
mod shrink;
mod trial;

pub use cases::Cases;
pub use shrink::shrink;
pub use trial::{Contestant, Failure, Fault, StressError};
