//! Has varisat refute a formula, and gives its proof.

use varisat::{ExtendFormula, ProofFormat};

use super::budget::{Budget, Meter};
use super::engine::theirs;
use super::{Limits, SolveError};
use crate::cnf::Formula;

/// The longest proof that is held in memory.
const MOST_BYTES: usize = 1 << 30;

/// varisat's DRAT refutation of `formula`; `None` if it is satisfiable. It is not yet checked.
pub fn drat(formula: &Formula, limits: Limits) -> Result<Option<Vec<u8>>, SolveError> {
    let allowed = limits.budget().unwrap_or(MOST_BYTES).min(MOST_BYTES);
    let meter = Meter::new(limits, Budget::of(allowed));
    let mut proof = Vec::new();
    let mut solver = varisat::Solver::new();
    solver.write_proof(meter.before(&mut proof), ProofFormat::BinaryDrat);
    for clause in formula.clauses() {
        solver.add_clause(&clause.iter().map(theirs).collect::<Vec<_>>());
    }
    let answer = solver.solve().and_then(|satisfiable| solver.close_proof().map(|()| satisfiable));
    drop(solver);

    match meter.check() {
        Err(SolveError::OutOfWork) if allowed == MOST_BYTES => return Err(SolveError::TooLarge),
        within_limits => within_limits?,
    }
    let satisfiable = answer.map_err(|_| SolveError::Inconsistent)?;
    Ok(if satisfiable { None } else { Some(proof) })
}
