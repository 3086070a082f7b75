//! Checkers of refutations. They share no code with any solver.

mod drat;
mod drat_comparison;
mod fault;
mod format;
pub mod lrat;
#[cfg(test)]
mod tests;

use std::io::BufRead;

pub use drat::{Lemma, LemmasToCheck, check_drat, check_rup, trim_drat};
pub use drat_comparison::DratComparison;
pub use fault::BadProof;

use self::format::Format;
use crate::cnf::Formula;
use crate::limits::Limits;

/// A refutation that a checker has accepted.
#[derive(Debug)]
pub struct Passed {
    /// Deletions included.
    pub steps: usize,
    /// The indices of the formula's clauses that it uses. Those alone are unsatisfiable.
    pub core: Vec<usize>,
}

/// Checks whatever a solver has left as its proof. `Ok` proves that `formula` is unsatisfiable.
/// In LRAT, every lemma is always checked.
pub fn check_refutation(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<Passed, BadProof> {
    let (head, proof) = format::peek(proof)?;
    match format::of(&head, formula.clause_count()) {
        Format::Drat => check_drat(formula, proof, to_check, limits),
        // It checks each step as it reads it, so a limit on reading is a limit on it.
        Format::Lrat => lrat::check_lrat(formula, proof, lrat::LratDialect::Solver, |_| ()),
        Format::Unread(format) => Err(BadProof::Unread(format)),
    }
}
