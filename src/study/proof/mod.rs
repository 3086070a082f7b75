//! Turns the refutation of a formula into an *argument*: a short proof in words that a person can
//! check.
//!
//! `choose` selects the formula to refute. `argument` builds an argument from a solver's proof,
//! `shorten` searches for a shorter argument, and `rewrite` makes it easier to follow. `sentence`
//! puts a clause into words, `count` describes the counting argument of the encoding `slack`, and
//! `report` writes the result.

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
