//! One solver for many blocks.
//!
//! Loading clauses costs varisat several times more than searching them, and apart from their
//! festivals all blocks of one length have the same clauses. So those are loaded once, and each
//! block's festivals are put to the same solver as assumptions.

use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::problem::{Calendar, Day, Days, Position};
use crate::solver::{Deadline, Engine, SolveError};

/// The blocks that one solver decides. What it learns piles up, and in time slows it down.
const LIFETIME: usize = 48;

/// Holds the clauses of the latest length and recipe that it was asked about.
#[derive(Default)]
pub struct SharedSolver(Option<Loaded>);

struct Loaded {
    engine: Engine<'static>,
    made_for: (usize, Recipe),
    uses: usize,
}

impl SharedSolver {
    /// Positions for all the span's days, the first of them `pinned`; `None` if there are none.
    pub fn solve(
        &mut self,
        span: &Span,
        pinned: &[Position],
        recipe: Recipe,
        deadline: Deadline,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let made_for = (span.days.count(), recipe);
        // It is put back only after an answer: varisat cannot go on once it has been stopped.
        let kept = self.0.take().filter(|kept| kept.made_for == made_for && kept.uses < LIFETIME);
        let mut loaded = match kept {
            Some(loaded) => loaded,
            None => Loaded { engine: load_blank(span, recipe, deadline)?, made_for, uses: 0 },
        };

        let mut facts = pins(span, pinned).collect::<Vec<_>>();
        facts.extend(
            span.days.contains(Day::FIRST).then(|| span.at(Day::FIRST, span.rules().start())),
        );
        for day in span.days.iter().skip(pinned.len()) {
            span.barred(day).for_each(|bar| facts.push(!span.at(day, bar.position)));
        }
        let positions = loaded.engine.positions(span, &facts)?;
        loaded.uses += 1;
        self.0 = Some(loaded);
        Ok(positions)
    }
}

/// As [`SharedSolver::solve`], for a block whose length is too rare to keep a solver for.
pub fn solve_alone(
    span: &Span,
    pinned: &[Position],
    recipe: Recipe,
    deadline: Deadline,
) -> Result<Option<Vec<Position>>, SolveError> {
    let (mut engine, _) = Engine::load(span, recipe, deadline)?;
    pins(span, pinned).try_for_each(|pin| engine.add(&[pin]))?;
    engine.positions(span, &[])
}

fn pins(span: &Span, pinned: &[Position]) -> impl Iterator<Item = Lit> {
    span.days.iter().zip(pinned).map(|(day, &position)| span.at(day, position))
}

/// The clauses of a block with no festivals. It begins on day 2, so that it has no start.
fn load_blank(
    like: &Span,
    recipe: Recipe,
    deadline: Deadline,
) -> Result<Engine<'static>, SolveError> {
    let days = Days::new(Day::from_index(1), Day::from_index(like.days.count()));
    let blank = Calendar::empty(*like.rules(), days.last);
    Ok(Engine::load(&like.alike(&blank, days), recipe, deadline)?.0)
}
