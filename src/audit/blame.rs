//! Finds the clauses to blame for a legal plan that a formula forbids.
//!
//! The plan gives a value to every position variable. A clause that those values satisfy is not to
//! blame. Each remaining clause is reduced to its unassigned literals, which are literals of
//! auxiliary variables. The reduced clauses are unsatisfiable together. The solver proves that, and
//! the clauses that its proof uses are called the *core*. The core is unsatisfiable too. Repeated
//! solver calls then remove clauses from the core, until removing any further clause would make it
//! satisfiable.

use itertools::Itertools;

use crate::cnf::{Formula, LemmasToCheck, Lit, Propagator, check_refutation};
use crate::limits::Limits;
use crate::problem::Plan;
use crate::solver::{Engine, SolveError, drat, irreducible};
use crate::source::{Renumbered, Submission};

/// The number of clauses that all the solver calls of one search may load together. The search
/// makes a few calls for each blamed clause, so this is enough for any list that a person would
/// read.
const CLAUSES_TO_LOAD: usize = 1 << 22;
/// Each solver call counts as loading at least this many clauses, which limits the number of calls.
const LEAST_CLAUSES_PER_CALL: usize = 1 << 10;
/// The work allowed for one solver call, in the units that `budget.rs` explains.
const WORK_TO_TRY_A_SUBSET: usize = 1 << 18;

/// Returns the indices of clauses of `submission` that together forbid the plan `lost`. No clause
/// can be dropped from the list. The list is empty if the variable map forbids the plan without any
/// clause.
///
/// The search has its own budget of work, and obeys the deadline of `limits`.
pub fn blame(
    submission: &Submission,
    lost: &Plan,
    limits: Limits,
) -> Result<Vec<usize>, SolveError> {
    let limits = limits.with_work(WORK_TO_TRY_A_SUBSET);
    let renumbered = Renumbered::new(submission, limits)?;
    forbidding(&renumbered, &submission.map.position_vars.values_under(lost), limits)
}

/// Does the work of [`blame`]. `plan` has the value of every position variable.
fn forbidding(
    Renumbered { formula, author_clauses, .. }: &Renumbered,
    plan: &[Lit],
    limits: Limits,
) -> Result<Vec<usize>, SolveError> {
    let mut given = Formula::default();
    for &lit in plan {
        given.push(&[lit]);
    }
    for definition in formula.clauses().skip(*author_clauses) {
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
    // windgod has added clauses that define position variables as the variable map says. The
    // formula's author did not write those clauses, so every solver call includes them, and they
    // are never blamed.
    let (mut candidates, definitions): (Vec<_>, Vec<_>) =
        unsatisfied.partition(|index| index < author_clauses);
    // A clause that the plan falsifies by itself is the simplest cause, so such clauses are tried
    // first.
    candidates.sort_by_cached_key(|&index| !remainder(index).is_empty());

    let remainders = candidates.iter().chain(&definitions).map(|&index| remainder(index));
    if let Some(core) = core_of(remainders, limits) {
        candidates = core.into_iter().filter_map(|index| candidates.get(index).copied()).collect();
    }

    let mut loading = limits.with_work(CLAUSES_TO_LOAD);
    let forbid_it = |indices: &[usize]| -> Result<bool, SolveError> {
        loading.check_time()?;
        loading.spend(LEAST_CLAUSES_PER_CALL.max(indices.len() + definitions.len()))?;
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

/// Returns the sorted indices of the clauses that varisat's refutation of `clauses` uses. Returns
/// `None` if there is no refutation within the limits. It also returns `None` if a clause is empty.
/// The caller then needs no core, because it tries the empty clauses first.
fn core_of(clauses: impl Iterator<Item = Vec<Lit>>, limits: Limits) -> Option<Vec<usize>> {
    let mut formula = Formula::default();
    for clause in clauses {
        if clause.is_empty() {
            return None;
        }
        formula.push(&clause);
    }
    let proof = drat(&formula, limits).ok()??;
    let checked = check_refutation(&formula, &proof[..], LemmasToCheck::Needed, limits.time_only());
    Some(checked.ok()?.core.into_iter().sorted().collect())
}
