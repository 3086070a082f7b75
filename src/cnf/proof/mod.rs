//! Checkers of refutations. They share no code with any solver.

mod drat;
mod lrat;
#[cfg(test)]
mod tests;

pub use drat::check_drat;
pub use lrat::check_lrat;
