//! Checks refutations, which are proofs that a formula is unsatisfiable. The checkers share no code
//! with any solver. The module `drat` explains the proof format DRAT, and the module `lrat`
//! explains the format LRAT.

mod drat;
mod drat_comparison;
mod fault;
mod format;
pub mod lrat;
#[cfg(test)]
mod tests;

use std::io::BufRead;

pub use drat::{Lemma, LemmasToCheck, check_drat, check_rup, drat_lemmas};
pub use drat_comparison::DratComparison;
pub use fault::BadProof;

use self::format::Format;
use crate::cnf::Formula;
use crate::limits::Limits;

/// The summary of a refutation that a checker has accepted.
#[derive(Debug)]
pub struct ProofSummary {
    /// The number of steps in the proof, including deletions. In a solver's proof, the steps after
    /// the first empty clause are not counted.
    pub steps: usize,
    /// The indices of the formula's clauses that the proof uses. Those clauses alone form an
    /// unsatisfiable formula.
    pub core: Vec<usize>,
}

/// Detects the format of a solver's proof, and checks the proof. `Ok` means that `formula` is
/// unsatisfiable.
///
/// `to_check` applies only to DRAT. In an LRAT proof, every lemma is checked.
pub fn check_refutation(
    formula: &Formula,
    proof: impl BufRead,
    to_check: LemmasToCheck,
    limits: Limits,
) -> Result<ProofSummary, BadProof> {
    let (head, proof) = format::peek(proof)?;
    match format::of(&head, formula.clause_count()) {
        Format::Drat => check_drat(formula, proof, to_check, limits),
        // The LRAT checker does not take `limits`. It checks each step as soon as it has read the
        // step. So a caller can stop the check with a reader that fails after a deadline.
        Format::Lrat => lrat::check_lrat(formula, proof, lrat::LratDialect::Solver, |_| ()),
        Format::Unsupported(format) => Err(BadProof::Unsupported(format)),
    }
}
