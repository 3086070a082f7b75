//! Blocks of one length that slide along the calendar, on one solver.
//!
//! Loading clauses costs varisat several times more than searching them, and apart from their
//! festivals all blocks of one length have the same clauses. So those are loaded once, and each
//! block's festivals are put to the same solver as assumptions.

use super::method::{Blocks, lookback_days, pins};
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Day, Days, Position};
use crate::solver::reused::ReusedEngine;
use crate::solver::{Engine, SolveError, Tactic};

// These affect only the speed. `docs/performance.md` has the reasons for them.
/// A block adds this many new days for each day that a village may stay dry.
const NEW_DAYS_PER_DRY_DAY: usize = 5;
/// With fewer, a very short window would mean very many calls of the solver.
const FEWEST_NEW_DAYS: usize = 24;
/// These two keep a block's formula small under a very long window.
const MOST_NEW_DAYS: usize = 256;
const MOST_REDONE_DAYS: usize = 64;

/// How a block's days are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// The last days of the plan so far that are planned again. They were chosen with no view of
    /// what follows, so they often lead nowhere.
    pub redo: usize,
    /// The new days.
    pub advance: usize,
}

impl Stride {
    pub fn usual(calendar: &Calendar) -> Stride {
        let max_dry = lookback_days(calendar);
        let redo = max_dry.min(MOST_REDONE_DAYS);
        let advance = (NEW_DAYS_PER_DRY_DAY * max_dry).clamp(FEWEST_NEW_DAYS, MOST_NEW_DAYS);
        Stride { redo, advance }
    }
}

pub struct Sliding<'a> {
    pub whole: &'a Span<'a>,
    pub units: &'a [Assumption],
    pub stride: Stride,
    pub tactic: &'a mut Tactic,
    /// For the blocks of the usual length.
    pub shared: &'a mut ReusedEngine,
    pub limits: Limits,
}

impl Sliding<'_> {
    fn usual_length(&self) -> usize {
        lookback_days(self.whole.calendar) + self.stride.redo + self.stride.advance
    }
}

impl Blocks for Sliding<'_> {
    fn first_redo(&self) -> usize {
        self.stride.redo
    }

    fn choose(&self, planned: usize, redo: usize, goal: Day) -> Days {
        let lookback = lookback_days(self.whole.calendar);
        // However far a block goes back, it goes at least as far forward.
        let length = self.usual_length().max(lookback + 2 * redo);
        let first_pinned = planned.saturating_sub(redo + lookback);
        // Near the goal it starts earlier and pins more, so as to keep its length.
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

/// A block as long as `span`, with no festivals. It begins on day 2, so that it has no start.
fn load_blank_block(
    span: &Span,
    recipe: Recipe,
    limits: Limits,
) -> Result<Engine<'static>, SolveError> {
    let days = Days::at_indices(1..1 + span.days.count());
    let blank = Calendar::empty(*span.rules(), days.last);
    Engine::load(&span.with_same_rules(&blank, days), recipe, limits)
}

/// All that tells this block from a blank one: the `facts` of its pins and unit constraints, the
/// start, and what festivals bar.
fn assumptions(span: &Span, mut facts: Vec<Lit>, pinned_days: usize) -> Vec<Lit> {
    if span.days.contains(Day::FIRST) {
        facts.push(span.at(Day::FIRST, span.rules().start()));
    }
    // The pinned days are those of a legal plan, so they wet no festival.
    for day in span.days.iter().skip(pinned_days) {
        span.barred(day).for_each(|bar| facts.push(!span.at(day, bar.position)));
    }
    facts
}
