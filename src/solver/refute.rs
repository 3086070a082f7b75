//! Narrows an infeasible calendar to the days that matter, and has varisat refute those.
//!
//! A block's formula is a part of the whole calendar's. So a proof needs only an impossible block,
//! and its size then depends on the reason, not on the calendar's length.

use std::ops::Range;

use super::irreducible::least;
use super::{Engine, Impossible, SolveError, drat};
use crate::cnf::Formula;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Days};

/// The work allowed to learn whether fewer days are impossible too, in bytes of proof.
/// Past it, those days are taken to be possible, which only makes the proof longer.
const NARROWING: usize = 1 << 22;

/// varisat's refutation of some days' formula. It is not yet checked.
pub struct Refuted<'a> {
    pub span: Span<'a>,
    pub recipe: Recipe,
    pub formula: Formula,
    /// Binary DRAT.
    pub proof: Vec<u8>,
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

pub fn refute(
    calendar: &Calendar,
    mut impossible: Impossible,
    limits: Limits,
) -> Result<Refuted<'_>, SolveError> {
    let span = narrow(calendar, &mut impossible, limits)?;
    impossible.tactic.attempt(limits, |recipe, limits| {
        let mut formula = recipe.formula(&span, limits)?;
        span.literals(&impossible.units).for_each(|unit| formula.push(&[unit]));
        let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
        Ok(Refuted { span: span.with_same_rules(calendar, span.days), recipe, formula, proof })
    })
}
