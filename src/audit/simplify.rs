//! Simplifies a user's formula by unit propagation, before soundness and completeness are checked.
//!
//! Some encoders write all the rules as one Boolean circuit, with a unit clause that makes its
//! output true. The clauses of a day then say nothing without that unit clause. After unit
//! propagation, they state the day's rules directly, so a solver needs only the clauses of a few
//! days to answer a question about one day (see `nearby.rs`). Propagation also removes variables
//! that have a fixed value. Such variables would make `witness/order.rs` choose a poor order in
//! which to compute the auxiliary variables.

use itertools::Itertools;

use crate::cnf::{Formula, Propagator};
use crate::limits::{LimitReached, Limits};

/// Returns an equivalent formula in which the literals of each clause are sorted, and no clause is
/// a tautology. A variable that unit propagation assigns occurs only in its own unit clause.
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
