//! A calendar in, a checked verdict out: by varisat, by another program, or by the DP.

#[cfg(feature = "cli")]
mod backend;
mod blocks;
mod deadline;
mod engine;
mod error;
#[cfg(feature = "cli")]
pub mod external;
mod irreducible;
mod proof;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub use backend::{Backend, NoVerdict};
pub use blocks::{Planner, Reach};
pub use deadline::Deadline;
pub use engine::Engine;
pub use error::SolveError;
pub use irreducible::irreducible;
pub use proof::{ProofError, refute};

use crate::encoding::Recipe;
use crate::problem::{Calendar, Verdict};

/// The default path, for a caller with one calendar and no progress to show.
pub fn decide(
    calendar: &Calendar,
    recipe: Recipe,
    deadline: Deadline,
) -> Result<Verdict, SolveError> {
    Planner::new(calendar.rules(), recipe, deadline).decide(calendar, &|_| ())
}
