//! Solves blocks of equal length that move along the calendar, and reuses one solver for them.
//!
//! Loading a block's clauses takes varisat several times longer than solving them. Apart from the
//! festivals and the start, all blocks of one length have the same clauses. So these clauses are
//! loaded once. The festivals, the start and the positions that must stay as planned are passed to
//! the solver as *assumptions*: literals that must be true for one search only.

use super::method::{Blocks, lookback_days, pins};
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Day, Days, Position};
use crate::solver::reused::ReusedEngine;
use crate::solver::{Engine, SolveError, Tactic};

// The constants below affect only the speed. `docs/tuning.md` says how the length of a block
// affects the speed under the contest's rules.
/// A block adds this many new days for each day that a village may stay dry.
const NEW_DAYS_PER_DRY_DAY: usize = 5;
/// The usual stride adds at least this many new days. Without this minimum, a very small `max_dry`
/// would cause very many calls of the solver.
const FEWEST_NEW_DAYS: usize = 24;
/// These two maximums keep a block's formula small if the dry limit is very long.
const MOST_NEW_DAYS: usize = 256;
const MOST_REDONE_DAYS: usize = 64;

/// The lengths of a block's second and third parts. A block starts with *pinned* days, which keep
/// the plan's positions. Then come days that are planned again, and then new days.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// How many of the plan's last days are planned again. Their positions were chosen without
    /// regard to later festivals, so often they cannot be continued.
    pub redo: usize,
    /// How many new days the block adds to the plan.
    pub advance: usize,
}

impl Stride {
    pub fn usual(calendar: &Calendar) -> Stride {
        let lookback = lookback_days(calendar);
        let redo = lookback.min(MOST_REDONE_DAYS);
        let advance = (NEW_DAYS_PER_DRY_DAY * lookback).clamp(FEWEST_NEW_DAYS, MOST_NEW_DAYS);
        Stride { redo, advance }
    }
}

pub struct Sliding<'a> {
    pub whole: &'a Span<'a>,
    pub units: &'a [Assumption],
    pub stride: Stride,
    pub tactic: &'a mut Tactic,
    /// The solver for blocks of the usual length. A block of any other length gets a new solver.
    pub shared: &'a mut ReusedEngine,
    pub limits: Limits,
}

impl Sliding<'_> {
    fn usual_length(&self) -> usize {
        lookback_days(self.whole.calendar) + self.stride.redo + self.stride.advance
    }
}

impl Blocks for Sliding<'_> {
    fn initial_redo_days(&self) -> usize {
        self.stride.redo
    }

    fn choose(&self, planned: usize, redo: usize, goal: Day) -> Days {
        let lookback = lookback_days(self.whole.calendar);
        // Make the block long enough to have at least as many new days as days that are planned
        // again.
        let length = self.usual_length().max(lookback + 2 * redo);
        let first_pinned = planned.saturating_sub(redo + lookback);
        // A block must not end after the goal. Near the goal, it keeps its length by starting
        // earlier and pinning more days.
        let end = (first_pinned + length).min(goal.number());
        Days::ending(Day::from_index(end - 1), length)
    }

    fn solve(
        &mut self,
        block: Days,
        pinned: &[Position],
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let span = self.whole.with_same_rules(self.whole.calendar, block);
        let is_usual = block.count() == self.usual_length();
        let mut given = pins(&span, pinned);
        given.extend(span.literals(self.units));
        self.tactic.attempt(self.limits, |recipe, limits| {
            if is_usual {
                let load = || load_blank_block(&span, recipe, limits);
                let assumptions = assumptions(&span, given.clone(), pinned.len());
                return self.shared.positions(&span, recipe, &assumptions, load);
            }
            let mut engine = Engine::load(&span, recipe, limits)?;
            given.iter().try_for_each(|&fact| engine.add(&[fact]))?;
            engine.positions(&span, &[])
        })
    }

    fn tries_without_pins(&self) -> bool {
        true
    }
}

/// Loads the formula of a block that is as long as `span`, but has no festivals. The block begins
/// on day 2, so that its formula has no clause for the start position.
fn load_blank_block(
    span: &Span,
    recipe: Recipe,
    limits: Limits,
) -> Result<Engine<'static>, SolveError> {
    let days = Days::at_indices(1..1 + span.days.count());
    let blank = Calendar::empty(*span.rules(), days.last);
    Engine::load(&span.with_same_rules(&blank, days), recipe, limits)
}

/// Returns the assumptions under which the formula from [`load_blank_block`] has the same meaning
/// as the formula of `span`. They are `given` (the pinned positions and the unit constraints), the
/// start position, and the negation of each position that would rain on a festival.
fn assumptions(span: &Span, mut given: Vec<Lit>, pinned_days: usize) -> Vec<Lit> {
    if span.days.contains(Day::FIRST) {
        given.push(span.at(Day::FIRST, span.rules().start()));
    }
    // Skip the pinned days. They come from a legal plan, so they rain on no festival.
    for day in span.days.iter().skip(pinned_days) {
        span.barred(day).for_each(|bar| given.push(!span.at(day, bar.position)));
    }
    given
}
