//! Narrows an infeasible calendar to the days that matter, and has varisat refute those.
//!
//! A block's formula is a part of the whole calendar's. So a proof needs only an impossible block,
//! and its size then depends on the reason, not on the calendar's length.

use std::ops::Range;

use super::irreducible::least;
use super::{Engine, Impossible, SolveError, drat};
use crate::cnf::Formula;
use crate::encoding::{Constraints, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Days};

/// The work allowed to learn whether fewer days are impossible too, in bytes of proof.
/// Past it, those days are taken to be possible, which only makes the proof longer.
const NARROWING: usize = 1 << 22;

/// varisat's refutation of some days' formula. It is not yet checked.
pub struct Refuted<'a> {
    /// The refuted days, without their constraints.
    block: Span<'a>,
    /// The side constraints that the formula has, in the numbering of the refuted days.
    constraints: Constraints,
    pub recipe: Recipe,
    pub formula: Formula,
    /// Binary DRAT.
    pub proof: Vec<u8>,
}

impl Refuted<'_> {
    /// Returns the days and the constraints that the formula was written from.
    pub fn span(&self) -> Span<'_> {
        let Refuted { block, constraints, .. } = self;
        Span { constraints: Some(constraints), ..block.with_same_rules(block.calendar, block.days) }
    }
}

/// Of the impossible days, the fewest first ones that are impossible, and of those the fewest last.
pub fn narrow<'a>(
    calendar: &'a Calendar,
    Impossible { days: impossible, tactic, units, .. }: &mut Impossible,
    limits: Limits,
) -> Result<Span<'a>, SolveError> {
    let block = Span::new(calendar, *impossible);
    let mut is_impossible = |indices: Range<usize>| {
        if indices.is_empty() {
            return Ok(false);
        }
        let span = block.with_same_rules(calendar, Days::at_indices(indices));
        let units: Vec<_> = span.literals(units).collect();
        let decide = |recipe, limits| Engine::load(&span, recipe, limits)?.solve(&units);
        match tactic.attempt(limits.with_work(NARROWING), decide) {
            Ok(has_a_model) => Ok(!has_a_model),
            Err(SolveError::OutOfWork) => Ok(false),
            Err(error) => Err(error),
        }
    };
    let start = impossible.first.index();
    let first_days = least(impossible.count(), |count| is_impossible(start..start + count))?;
    let end = start + first_days;
    let last_days = least(first_days, |count| is_impossible(end - count..end))?;
    Ok(block.with_same_rules(calendar, Days::at_indices(end - last_days..end)))
}

/// Has varisat write a proof that the `impossible` days of the calendar have no plan.
pub fn refute<'a>(
    whole: &Span<'a>,
    mut impossible: Impossible,
    limits: Limits,
) -> Result<Refuted<'a>, SolveError> {
    let (block, constraints) = if impossible.needs_all_constraints {
        // To narrow these days, the solver would have to repeat its hardest search many times.
        let days = impossible.days;
        (whole.with_same_rules(whole.calendar, days), whole.constraints_within(days))
    } else {
        let block = narrow(whole.calendar, &mut impossible, limits)?;
        let mut units = Constraints::default();
        for &unit in Assumption::on(block.days, &impossible.units) {
            units.add(&[block.literal(unit)], unit.day, "");
        }
        (block, units)
    };
    let span = Span {
        constraints: Some(&constraints),
        ..block.with_same_rules(block.calendar, block.days)
    };
    let (recipe, formula, proof) = impossible.tactic.attempt(limits, |recipe, limits| {
        let formula = recipe.formula(&span, limits)?;
        let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
        Ok((recipe, formula, proof))
    })?;
    Ok(Refuted { block, constraints, recipe, formula, proof })
}
