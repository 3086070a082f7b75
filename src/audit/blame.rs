//! Finds the clauses to blame for a lost plan.
//!
//! The plan fixes every position variable. That satisfies some clauses, which are then innocent,
//! and leaves of the others only their literals about helpers. Those rests have no model, and are
//! cut down to a set from which none can be dropped.

use itertools::Itertools;

use crate::cnf::{Formula, Lit, Propagator};
use crate::limits::Limits;
use crate::solver::{Engine, SolveError, irreducible};
use crate::source::Renumbered;

/// The indices of the author's clauses that together forbid a plan, and from which none can be
/// dropped: none, if the map alone does. `plan` has the value of every position variable.
pub fn forbidding(
    Renumbered { formula, written, .. }: &Renumbered,
    plan: &[Lit],
    limits: Limits,
) -> Result<Vec<usize>, SolveError> {
    let mut given = Formula::default();
    for &lit in plan {
        given.push(&[lit]);
    }
    for tie in formula.clauses().skip(*written) {
        given.push(tie);
    }
    let propagator = Propagator::new(&given, formula.variables().max(plan.len()), limits)?;
    if propagator.conflict().is_some() {
        return Ok(Vec::new());
    }

    let known = propagator.values();
    let is_satisfied = |index: usize| formula.clause(index).iter().any(|&lit| known.holds(lit));
    let rest_of = |index: usize| {
        let literals = formula.clause(index).iter().copied();
        literals.filter(|&lit| known.value(lit).is_none()).collect_vec()
    };
    let unsatisfied = (0..formula.clause_count()).filter(|&index| !is_satisfied(index));
    // The ties are ours, so they are always in force and never blamed.
    let (mut suspects, ties): (Vec<_>, Vec<_>) = unsatisfied.partition(|index| index < written);
    // A clause that the plan falsifies outright is the plainest culprit, so those come first.
    suspects.sort_by_cached_key(|&index| !rest_of(index).is_empty());

    let forbid_it = |indices: &[usize]| -> Result<bool, SolveError> {
        let mut engine = Engine::new(limits);
        for &index in indices.iter().chain(&ties) {
            engine.add(&rest_of(index))?;
        }
        let has_a_model = engine.solve(&[])?;
        Ok(!has_a_model)
    };
    // No formula is failed on the word of the elimination alone.
    if !forbid_it(&suspects)? {
        return Err(SolveError::Inconsistent);
    }
    let mut culprits = irreducible(&suspects, forbid_it)?;
    culprits.sort();
    Ok(culprits)
}
