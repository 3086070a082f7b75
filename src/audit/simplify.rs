//! Unit propagation on a user's formula, before either half of the audit.
//!
//! A circuit has one output that must be true, and each day's rules depend on it. Once that is
//! propagated, the clauses of a few days can answer a question alone. A constant would also mislead
//! the order of a witness.

use itertools::Itertools;

use crate::cnf::{Formula, Propagator};
use crate::limits::{LimitReached, Limits};

/// An equivalent formula with sorted clauses and no tautologies. A variable that unit propagation
/// assigns is only in its unit clause.
pub fn simplified(formula: &Formula, limits: Limits) -> Result<Formula, LimitReached> {
    let propagator = Propagator::new(formula, formula.variables(), limits)?;
    let mut simple = Formula::default();
    if propagator.conflict().is_some() {
        simple.push(&[]);
        return Ok(simple);
    }
    propagator.steps().iter().for_each(|step| simple.push(&[step.lit]));
    let known = propagator.values();
    for clause in formula.clauses().filter(|clause| !clause.iter().any(|&lit| known.holds(lit))) {
        let open = clause.iter().copied().filter(|&lit| !known.holds(!lit)).sorted().collect_vec();
        let is_a_tautology = open.iter().tuple_windows().any(|(&one, &next)| one == !next);
        if !is_a_tautology {
            simple.push(&open);
        }
    }
    Ok(simple)
}
