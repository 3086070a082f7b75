//! Gives the same calendars to several solvers and encodings, and finds which verdicts are wrong.

mod configuration;
mod disagreement;
pub mod report;
mod row;

pub use configuration::Configuration;
pub use disagreement::{Disagreement, disagreement, lacks_evidence, mark_wrong_answers};
pub use row::Row;
