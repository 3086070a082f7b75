//! Finds a short range of days that makes a calendar infeasible, and gets a proof for those days
//! from varisat.
//!
//! Every legal plan satisfies the formula of any range of days. So a proof only needs to refute one
//! such range. The proof's size then depends on why the calendar is infeasible, and not on the
//! calendar's length.

use std::ops::Range;

use super::irreducible::least_count;
use super::{Engine, ImpossibleDays, SolveError, drat};
use crate::cnf::Formula;
use crate::encoding::{Constraints, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Days};

/// The budget for testing whether a shorter range of days is unsatisfiable too. If the budget runs
/// out, the range is treated as satisfiable. That is safe, and only makes the proof longer.
const NARROWING_WORK: usize = 1 << 22;

/// The formula of a range of days, with varisat's refutation of it. The refutation has not been
/// checked yet.
pub struct Refuted<'a> {
    /// The refuted days. This span has no side constraints; see [`Refuted::span`].
    block: Span<'a>,
    /// The side constraints that are part of the formula. Their variables are numbered as in
    /// `block`.
    constraints: Constraints,
    pub recipe: Recipe,
    pub formula: Formula,
    /// The refutation, as binary DRAT.
    pub proof: Vec<u8>,
}

impl Refuted<'_> {
    /// Returns the days and the constraints that the formula was written from.
    pub fn span(&self) -> Span<'_> {
        self.block.with_constraints(&self.constraints)
    }
}

/// Shrinks an unsatisfiable range of days: takes its shortest unsatisfiable prefix, and then that
/// prefix's shortest unsatisfiable suffix.
pub fn narrow<'a>(
    calendar: &'a Calendar,
    ImpossibleDays { days: impossible, tactic, units, .. }: &mut ImpossibleDays,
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
        match tactic.attempt(limits.with_work(NARROWING_WORK), decide) {
            Ok(has_a_model) => Ok(!has_a_model),
            Err(SolveError::OutOfWork) => Ok(false),
            Err(error) => Err(error),
        }
    };
    let start = impossible.first.index();
    let first_days = least_count(impossible.count(), |count| is_impossible(start..start + count))?;
    let end = start + first_days;
    let last_days = least_count(first_days, |count| is_impossible(end - count..end))?;
    Ok(block.with_same_rules(calendar, Days::at_indices(end - last_days..end)))
}

/// Returns varisat's proof that the formula of the `impossible` days, or of some of those days, is
/// unsatisfiable.
pub fn refute<'a>(
    whole: &Span<'a>,
    mut impossible: ImpossibleDays,
    limits: Limits,
) -> Result<Refuted<'a>, SolveError> {
    let (block, constraints) = if impossible.had_all_constraints {
        // Do not call `narrow` for these days. It tests many shorter ranges, and each test could be
        // as hard as the search that found these days impossible.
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
    let span = block.with_constraints(&constraints);
    let (recipe, formula, proof) = impossible.tactic.attempt(limits, |recipe, limits| {
        let formula = recipe.formula(&span, limits)?;
        let proof = drat(&formula, limits)?.ok_or(SolveError::Inconsistent)?;
        Ok((recipe, formula, proof))
    })?;
    Ok(Refuted { block, constraints, recipe, formula, proof })
}
