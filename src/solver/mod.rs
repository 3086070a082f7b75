//! A calendar in, a checked verdict out: by varisat, by another program, or by the DP.

mod backend;
mod blocks;
mod deadline;
mod engine;
mod external;
mod irreducible;
mod proof;
#[cfg(test)]
mod tests;
mod verdict;

pub use backend::{Backend, Decider, NoVerdict};
pub use blocks::Planner;
pub use deadline::Deadline;
pub use engine::Engine;
pub use external::{ExternalError, Program};
pub use irreducible::irreducible;
pub use proof::{ProofError, refute};
pub use verdict::{SolveError, Verdict};

use crate::encoding::{Recipe, Span};
use crate::problem::Calendar;

/// The default path, for a caller with no progress to show.
pub fn decide(
    calendar: &Calendar,
    recipe: Recipe,
    deadline: Deadline,
) -> Result<Verdict, SolveError> {
    Planner::new(calendar, recipe, deadline).decide(calendar, &|_| ())
}

/// A solver that holds the span's formula, and how many variables that has.
pub fn load(
    span: &Span,
    recipe: Recipe,
    deadline: Deadline,
) -> Result<(Engine<'static>, usize), SolveError> {
    recipe.check_size(span)?;
    let mut engine = Engine::new(deadline);
    let variables = recipe.write(span, &mut engine)?;
    Ok((engine, variables))
}
