//! One solver for many blocks.
//!
//! Loading clauses costs varisat several times more than searching them, and apart from their
//! festivals all blocks of one length have the same clauses. So those are loaded once, and each
//! block's festivals are put to the same solver as assumptions.

use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Position};
use crate::solver::{Engine, SolveError};

/// The blocks that one solver decides. What it learns piles up, and in time slows it down.
const LIFETIME: usize = 48;

/// Holds the clauses of the latest length and recipe that it was asked about.
#[derive(Default)]
pub struct SharedSolver {
    loaded: Option<Loaded>,
}

struct Loaded {
    engine: Engine<'static>,
    length: usize,
    recipe: Recipe,
    uses: usize,
}

impl Loaded {
    /// The clauses of a block with no festivals. It begins on day 2, so that it has no start.
    fn like(span: &Span, recipe: Recipe, limits: Limits) -> Result<Loaded, SolveError> {
        let length = span.days.count();
        let days = Days::at_indices(1..1 + length);
        let blank = Calendar::empty(*span.rules(), days.last);
        let engine = Engine::load(&span.alike(&blank, days), recipe, limits)?;
        Ok(Loaded { engine, length, recipe, uses: 0 })
    }

    fn can_serve(&self, span: &Span, recipe: Recipe) -> bool {
        self.length == span.days.count() && self.recipe == recipe && self.uses < LIFETIME
    }
}

impl SharedSolver {
    /// Positions for all the span's days, the first of them `pinned`; `None` if there are none.
    pub fn solve(
        &mut self,
        span: &Span,
        pinned: &[Position],
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        // It is put back only after an answer: varisat cannot go on once it has been stopped.
        let kept = self.loaded.take().filter(|kept| kept.can_serve(span, recipe));
        let mut loaded = match kept {
            Some(kept) => kept,
            None => Loaded::like(span, recipe, limits)?,
        };
        let positions = loaded.engine.positions(span, &assumptions(span, pinned))?;
        loaded.uses += 1;
        self.loaded = Some(loaded);
        Ok(positions)
    }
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

fn pins(span: &Span, pinned: &[Position]) -> impl Iterator<Item = Lit> {
    span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position))
}
