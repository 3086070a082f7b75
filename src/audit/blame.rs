//! Finds the clauses to blame for a lost plan.
//!
//! The plan fixes every position variable. That satisfies some clauses, which are then not to
//! blame. Of the others it leaves only the literals of auxiliary variables. Those remainders are
//! unsatisfiable, and are cut down to a minimal unsatisfiable subset.

use itertools::Itertools;

use crate::cnf::{Formula, Lit, Propagator};
use crate::limits::Limits;
use crate::problem::Plan;
use crate::solver::{Engine, SolveError, irreducible};
use crate::source::{Renumbered, Submission};

/// The clauses that all the searches together may load. The searches are about as many as the
/// blamed clauses, so this is enough for any list that a person would read.
const CLAUSES_TO_LOAD: usize = 1 << 22;
/// Each search counts as at least this many clauses, which limits their number.
const LEAST_CLAUSES_PER_SEARCH: usize = 1 << 10;
/// In bytes of proof.
const WORK_TO_TRY_A_SUBSET: usize = 1 << 18;

/// The indices of the author's clauses that together forbid a lost plan, and from which none can be
/// dropped: none, if the map alone does. The search has its own budget of work, and the deadline of `limits`.
pub fn blame(
    submission: &Submission,
    lost: &Plan,
    limits: Limits,
) -> Result<Vec<usize>, SolveError> {
    let limits = limits.with_work(WORK_TO_TRY_A_SUBSET);
    let renumbered = Renumbered::new(submission, limits)?;
    forbidding(&renumbered, &submission.map.position_vars.values_under(lost), limits)
}

/// `plan` has the value of every position variable.
fn forbidding(
    Renumbered { formula, written, .. }: &Renumbered,
    plan: &[Lit],
    limits: Limits,
) -> Result<Vec<usize>, SolveError> {
    let mut given = Formula::default();
    for &lit in plan {
        given.push(&[lit]);
    }
    for definition in formula.clauses().skip(*written) {
        given.push(definition);
    }
    let propagator = Propagator::new(&given, formula.variables().max(plan.len()), limits)?;
    if propagator.conflict().is_some() {
        return Ok(Vec::new());
    }

    let known = propagator.values();
    let is_satisfied = |index: usize| formula.clause(index).iter().any(|&lit| known.holds(lit));
    let remainder = |index: usize| {
        let literals = formula.clause(index).iter().copied();
        literals.filter(|&lit| known.value(lit).is_none()).collect_vec()
    };
    let unsatisfied = (0..formula.clause_count()).filter(|&index| !is_satisfied(index));
    // The definitions are ours, so they are always in force and never blamed.
    let (mut candidates, definitions): (Vec<_>, Vec<_>) =
        unsatisfied.partition(|index| index < written);
    // A clause that the plan falsifies alone is the simplest cause, so those come first.
    candidates.sort_by_cached_key(|&index| !remainder(index).is_empty());

    let mut loading = limits.with_work(CLAUSES_TO_LOAD);
    let forbid_it = |indices: &[usize]| -> Result<bool, SolveError> {
        loading.check_time()?;
        loading.spend(LEAST_CLAUSES_PER_SEARCH.max(indices.len() + definitions.len()))?;
        let mut engine = Engine::new(limits);
        for &index in indices.iter().chain(&definitions) {
            engine.add(&remainder(index))?;
        }
        let has_a_model = engine.solve(&[])?;
        Ok(!has_a_model)
    };
    let mut blamed = irreducible(&candidates, forbid_it)?;
    blamed.sort();
    Ok(blamed)
}
