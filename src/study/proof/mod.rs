//! A refutation as an argument that a person can check.
//!
//! `argument` reads one from a solver's proof, `shorten` looks for a short one, and `rewrite` makes
//! it easier to follow. `sentence` puts a clause into words, and `report` shows it all.

mod argument;
mod choose;
mod count;
pub mod report;
mod rewrite;
mod sentence;
mod shorten;

pub use argument::Argument;
pub use choose::Infeasibility;
pub use shorten::shortest_found;
