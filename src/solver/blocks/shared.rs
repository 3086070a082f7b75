//! One solver for many blocks.
//!
//! Loading clauses costs varisat several times more than searching them, and apart from their
//! festivals all blocks of one length have the same clauses. So those are loaded once, and each
//! block's festivals are put to the same solver as assumptions.

use super::pins;
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Position};
use crate::solver::reused::ReusedEngine;
use crate::solver::{Engine, SolveError};

/// The blocks that one solver decides. Its learned clauses add up, and in time slow it down.
const BLOCKS_A_SOLVER: usize = 48;

pub struct SharedSolver(ReusedEngine);

impl SharedSolver {
    pub fn new() -> SharedSolver {
        SharedSolver(ReusedEngine::new(BLOCKS_A_SOLVER))
    }

    /// Positions for all the span's days, the first of them `pinned`; `None` if there are none.
    pub fn solve(
        &mut self,
        span: &Span,
        pinned: &[Position],
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let load = || load_blank_block(span, recipe, limits);
        self.0.positions(span, recipe, &assumptions(span, pinned), load)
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
    Engine::load(&span.alike(&blank, days), recipe, limits)
}

/// All that tells this block from a blank one: its pins, the start, and what festivals bar.
fn assumptions(span: &Span, pinned: &[Position]) -> Vec<Lit> {
    let mut facts: Vec<Lit> = pins(span, pinned).collect();
    if span.days.contains(Day::FIRST) {
        facts.push(span.at(Day::FIRST, span.rules().start()));
    }
    // The pinned days are those of a legal plan, so they wet no festival.
    for day in span.days.iter().skip(pinned.len()) {
        span.barred(day).for_each(|bar| facts.push(!span.at(day, bar.position)));
    }
    facts
}

/// As [`SharedSolver::solve`], for a block whose length is too rare to keep a solver for.
pub fn solve_alone(
    span: &Span,
    pinned: &[Position],
    recipe: Recipe,
    limits: Limits,
) -> Result<Option<Vec<Position>>, SolveError> {
    let mut engine = Engine::load(span, recipe, limits)?;
    pins(span, pinned).try_for_each(|pin| engine.add(&[pin]))?;
    engine.positions(span, &[])
}
