//! Checks a plan against the side constraints.
//!
//! A plan satisfies them if some values of their auxiliary variables make every clause true. The
//! solver looks for such values. Those of a model are not used, since they may be in the numbering
//! of another run.

use super::engine::CONFIRMING_WORK;
use super::irreducible::least;
use super::{Engine, SolveError};
use crate::cnf::{Lit, Renumbering};
use crate::encoding::{Constraints, Span};
use crate::limits::Limits;
use crate::problem::Plan;

pub fn satisfies_constraints(span: &Span, plan: &Plan, limits: Limits) -> Result<bool, SolveError> {
    auxiliaries_satisfy(span, left_open_by(plan, span, usize::MAX), limits)
}

/// Where the user wrote the first constraint that `plan` cannot satisfy together with those above
/// it. `None` if it satisfies them all.
pub fn broken_constraint<'a>(
    span: &Span<'a>,
    plan: &Plan,
    limits: Limits,
) -> Result<Option<&'a str>, SolveError> {
    let Some(constraints) = span.constraints else { return Ok(None) };
    if satisfies_constraints(span, plan, limits)? {
        return Ok(None);
    }
    let first_ones_fail = |count: usize| {
        auxiliaries_satisfy(span, left_open_by(plan, span, count), limits).map(|is_so| !is_so)
    };
    let count = least(constraints.formula.clause_count(), first_ones_fail)?;
    Ok(Some(constraints.origin(count - 1)))
}

/// Whether the clauses from index `first` on are found to hold wherever the cloud is. That is so if
/// pure literals of auxiliary variables satisfy them.
pub fn rule_out_nothing(span: &Span, constraints: &Constraints, first: usize) -> bool {
    let clauses = constraints.formula.clauses().skip(first);
    first < constraints.formula.clause_count()
        && auxiliaries_satisfy(span, clauses, Limits::NONE) == Ok(true)
}

/// Of the first `count` constraints, those that no position of `plan` satisfies.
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

/// Whether the clauses have a model once their position variables are left out.
fn auxiliaries_satisfy<'a>(
    span: &Span,
    clauses: impl Iterator<Item = &'a [Lit]>,
    limits: Limits,
) -> Result<bool, SolveError> {
    let mut engine = Engine::new(limits.with_work(CONFIRMING_WORK));
    // The solver would take room for every position variable, were the numbers kept.
    let mut renumbering = Renumbering::default();
    for clause in clauses {
        let auxiliaries = clause.iter().filter(|lit| span.day_and_position(lit.var()).is_none());
        let shortened: Vec<Lit> = auxiliaries.map(|&lit| renumbering.lit(lit)).collect();
        if shortened.is_empty() {
            return Ok(false);
        }
        engine.add(&shortened)?;
    }
    engine.solve(&[])
}
