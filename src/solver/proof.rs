//! Runs varisat on a formula, and records its proof of unsatisfiability.

use varisat::{ExtendFormula, ProofFormat};

use super::SolveError;
use super::engine::to_varisat;
use crate::cnf::Formula;
use crate::limits::{LimitReached, LimitedWriter, Limits};

/// The size of the longest proof that is kept in memory.
const MOST_BYTES: usize = 1 << 30;

/// Returns varisat's proof that `formula` is unsatisfiable, or `None` if the formula is
/// satisfiable. The proof is in the binary form of DRAT, a standard format for such proofs. The
/// caller must still check the proof.
pub fn drat(formula: &Formula, limits: Limits) -> Result<Option<Vec<u8>>, SolveError> {
    let allowed = limits.work().unwrap_or(MOST_BYTES).min(MOST_BYTES);
    let mut proof = Vec::new();
    let writer = LimitedWriter::new(limits.with_work(allowed), &mut proof);
    let search_limits = writer.limits.clone();
    let mut solver = varisat::Solver::new();
    solver.write_proof(writer, ProofFormat::BinaryDrat);
    for (index, clause) in formula.clauses().enumerate() {
        limits.check_time_at(index)?;
        solver.add_clause(&clause.iter().map(to_varisat).collect::<Vec<_>>());
    }
    let answer = solver.solve().and_then(|satisfiable| solver.close_proof().map(|()| satisfiable));
    drop(solver);

    match search_limits.get().check() {
        Err(LimitReached::Work) if allowed == MOST_BYTES => return Err(SolveError::TooLarge),
        within_limits => within_limits?,
    }
    let satisfiable = answer.map_err(|_| SolveError::Inconsistent)?;
    Ok(if satisfiable { None } else { Some(proof) })
}
