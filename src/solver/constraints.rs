//! Checks a plan against the side constraints, which are the user's additional clauses.
//!
//! A plan satisfies the constraints if some values of their auxiliary variables make every clause
//! true. The plan fixes the position variables, so varisat only searches for values of the
//! auxiliary variables.

use super::irreducible::least_count;
use super::{Engine, SolveError};
use crate::cnf::{Lit, Renumbering, Var};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::Plan;

/// A legal plan, with the evidence that it satisfies the side constraints.
pub struct Solution {
    pub plan: Plan,
    /// The value of each auxiliary variable of the constraints, in the order of the variables'
    /// numbers.
    pub auxiliary_values: Vec<bool>,
}

/// Searches for values of the auxiliary variables under which `plan` satisfies the constraints.
/// Returns `None` if there are no such values.
pub fn find_auxiliary_values(
    span: &Span,
    plan: &Plan,
    limits: Limits,
) -> Result<Option<Vec<bool>>, SolveError> {
    auxiliary_model(span, not_satisfied_by(plan, span, usize::MAX), limits)
}

/// Finds the first constraint that `plan` cannot satisfy together with all earlier constraints, and
/// returns a text that says where the user wrote it. Returns `None` if the plan satisfies all
/// constraints.
pub fn broken_constraint<'a>(
    span: &Span<'a>,
    plan: &Plan,
    limits: Limits,
) -> Result<Option<&'a str>, SolveError> {
    let Some(constraints) = span.constraints else { return Ok(None) };
    if find_auxiliary_values(span, plan, limits)?.is_some() {
        return Ok(None);
    }
    let prefix_fails =
        |count: usize| match auxiliary_model(span, not_satisfied_by(plan, span, count), limits) {
            Ok(model) => Ok(model.is_none()),
            // The plan is already known to break the constraints. If a limit stops this search, the
            // only harm is that a later constraint is reported.
            Err(error) if error.is_a_limit() => Ok(false),
            Err(error) => Err(error),
        };
    let count = least_count(constraints.formula.clause_count(), prefix_fails)?;
    Ok(Some(constraints.origin(count - 1)))
}

/// Returns the clauses, among the first `count` constraints, in which `plan` makes no literal true.
fn not_satisfied_by<'a>(
    plan: &'a Plan,
    span: &'a Span,
    count: usize,
) -> impl Iterator<Item = &'a [Lit]> {
    let holds = |lit: &Lit| match span.day_and_position(lit.var()) {
        Some((day, position)) => (plan.on(day) == Some(position)) == lit.is_positive(),
        None => false,
    };
    span.constraint_clauses().take(count).filter(move |clause| !clause.iter().any(holds))
}

/// Removes the position variables from `clauses`, and solves what remains. Returns a value for each
/// auxiliary variable of the span's constraints, or `None` if there is no model.
fn auxiliary_model<'a>(
    span: &Span,
    clauses: impl Iterator<Item = &'a [Lit]>,
    limits: Limits,
) -> Result<Option<Vec<bool>>, SolveError> {
    let mut engine = Engine::new(limits);
    // Renumber the variables from 1. With the original numbers, varisat would allocate memory for
    // every position variable too.
    let mut renumbering = Renumbering::default();
    for clause in clauses {
        let auxiliaries = clause.iter().filter(|lit| span.day_and_position(lit.var()).is_none());
        let shortened: Vec<Lit> = auxiliaries.map(|&lit| renumbering.lit(lit)).collect();
        if shortened.is_empty() {
            return Ok(None);
        }
        engine.add(&shortened)?;
    }
    if !engine.solve(&[])? {
        return Ok(None);
    }
    let model = engine.model(renumbering.pairs().len());
    let originals = (span.position_variables()..span.common_variables()).map(Var::from_index);
    Ok(Some(originals.map(|var| model.holds(renumbering.lit(var.is(true)))).collect()))
}
