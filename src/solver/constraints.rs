//! Checks a plan against the side constraints.
//!
//! A plan satisfies the constraints if some values of their auxiliary variables make every clause
//! true. The plan fixes the position variables, so varisat searches for those values alone.

use super::irreducible::least;
use super::{Engine, SolveError};
use crate::cnf::{Lit, Renumbering, Var};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::Plan;

/// A legal plan, with the evidence that it satisfies the side constraints.
pub struct Solution {
    pub plan: Plan,
    /// A value for each auxiliary variable of the constraints, in their order.
    pub auxiliary_values: Vec<bool>,
}

/// Searches for values of the auxiliary variables under which `plan` satisfies the constraints.
/// Returns `None` if there are no such values.
pub fn find_auxiliary_values(
    span: &Span,
    plan: &Plan,
    limits: Limits,
) -> Result<Option<Vec<bool>>, SolveError> {
    auxiliary_model(span, left_open_by(plan, span, usize::MAX), limits)
}

/// Returns where the user wrote the first constraint that `plan` cannot satisfy together with the
/// constraints above it. Returns `None` if the plan satisfies all constraints.
pub fn broken_constraint<'a>(
    span: &Span<'a>,
    plan: &Plan,
    limits: Limits,
) -> Result<Option<&'a str>, SolveError> {
    let Some(constraints) = span.constraints else { return Ok(None) };
    if find_auxiliary_values(span, plan, limits)?.is_some() {
        return Ok(None);
    }
    let first_ones_fail =
        |count: usize| match auxiliary_model(span, left_open_by(plan, span, count), limits) {
            Ok(model) => Ok(model.is_none()),
            // The plan is already known to fail. A limit only makes this name a later constraint.
            Err(error) if error.is_a_limit() => Ok(false),
            Err(error) => Err(error),
        };
    let count = least(constraints.formula.clause_count(), first_ones_fail)?;
    Ok(Some(constraints.origin(count - 1)))
}

/// Returns those of the first `count` constraints in which `plan` makes no literal true.
fn left_open_by<'a>(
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

/// Solves the clauses without their position variables. If there is a model, this returns a value
/// for each auxiliary variable of the span's constraints.
fn auxiliary_model<'a>(
    span: &Span,
    clauses: impl Iterator<Item = &'a [Lit]>,
    limits: Limits,
) -> Result<Option<Vec<bool>>, SolveError> {
    let mut engine = Engine::new(limits);
    // With the original numbers, varisat would allocate memory for every position variable.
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
