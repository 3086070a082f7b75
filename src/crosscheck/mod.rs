//! Compares the verdicts of several solvers and encodings on the same calendars, and finds the
//! wrong verdicts.
//!
//! A [`Configuration`] is one solver on one encoding. It gets a [`Row`] for each data set.
//! `disagreement` compares the rows of one data set, and `report` prints the summary.

mod configuration;
mod disagreement;
pub mod report;
mod row;

pub use configuration::Configuration;
pub use disagreement::{Disagreement, disagreement, lacks_evidence, mark_wrong_answers};
pub use row::Row;
