//! A refutation as an argument that a person can check.
//!
//! `argument` reads one from a solver's proof, `shorten` looks for a short one, and `tidy` makes it
//! easier to follow. `sentence` puts a clause into words, and `report` shows it all.

mod argument;
mod choose;
mod count;
pub mod report;
mod sentence;
mod shorten;
mod tidy;

pub use argument::Argument;
pub use choose::Infeasibility;
pub use shorten::shortest_found;
