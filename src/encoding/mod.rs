//! Encodes a calendar and its rules as clauses, and decodes a model back to a plan.
//!
//! To read the encodings, start with `direct.rs`. The variables that it uses are defined in
//! `span.rs`. `encodings/glossary.md` explains the terms.

mod annotated;
mod at_most_one;
mod barred;
mod constraints;
mod counter;
mod decode;
mod direct;
mod export;
pub mod from_direct;
mod geometry;
mod glossary;
mod list;
mod motion;
mod notes;
mod recipe;
pub mod slack;
mod some_days;
mod span;
#[cfg(test)]
mod tests;
mod tight;
mod topic;
mod variable;

pub use annotated::{Clause, Encoded};
pub use constraints::Constraints;
pub use decode::ModelError;
pub use export::{Dialect, Dimacs, Wcnf, listing};
pub use geometry::Geometry;
pub use glossary::Glossary;
pub use list::Encoding;
pub use notes::{Notes, VariableNote};
pub use recipe::Recipe;
pub use span::Span;
use topic::Cnf;
pub use topic::{ClauseKind, Family, Topic};
pub use variable::Variable;
