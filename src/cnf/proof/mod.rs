//! Checkers of refutations. They share no code with any solver.

mod drat;
mod lrat;
#[cfg(test)]
mod tests;

pub use drat::{BadProof, Lemma, check_drat, check_rup, trim_drat};
pub use lrat::check_lrat;
