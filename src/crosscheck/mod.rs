//! Puts the same calendars to several solvers and encodings, and settles disagreements.

pub mod report;
mod witness;

pub use witness::{Answer, Disagreement, Witness, disagreement};
