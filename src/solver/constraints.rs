//! Checks a model against the rules and the side constraints.

use super::irreducible::least;
use super::unsat::CONFIRMING_WORK;
use super::{CheckedVerdict, Engine, NoVerdict, SolveError};
use crate::cnf::{Assignment, Var};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::Verdict;

/// The verdict for a model of any encoding. A position variable that is left out is false, and an
/// auxiliary variable that is left out may have either value.
pub fn check_plan(
    span: &Span,
    model: &Assignment,
    limits: Limits,
) -> Result<CheckedVerdict, NoVerdict> {
    let plan = span.checked_plan(model).map_err(SolveError::from)?;
    let Some(constraints) = span.constraints else { return Ok(Verdict::Feasible(plan).into()) };

    let mut values = Vec::new();
    for var in (0..span.common_variables()).map(Var::from_index) {
        let default = span.day_and_position(var).map(|_| false);
        values.extend(model.value(var.is(true)).or(default).map(|value| var.is(value)));
    }
    let first_ones_fail = |count: usize| {
        let mut engine = Engine::new(limits.with_work(CONFIRMING_WORK));
        constraints.formula.clauses().take(count).try_for_each(|clause| engine.add(clause))?;
        engine.solve(&values).map(|has_a_model| !has_a_model)
    };
    let all = constraints.formula.clause_count();
    if first_ones_fail(all)? {
        // The first clause that cannot hold together with those above it.
        let broken = least(all, first_ones_fail)? - 1;
        return Err(NoVerdict::BrokenConstraint(constraints.origin(broken).into()));
    }
    Ok(Verdict::Feasible(plan).into())
}
