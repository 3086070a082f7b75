//! A loaded solver that is kept from one search to the next.

use super::{Engine, SolveError};
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::problem::Position;

/// Keeps the clauses of the latest recipe and number of days that it was asked about.
pub struct ReusedEngine {
    most_searches: usize,
    loaded: Option<Loaded>,
}

struct Loaded {
    engine: Engine<'static>,
    recipe: Recipe,
    days: usize,
    searches: usize,
}

impl ReusedEngine {
    /// After `most_searches` the clauses are loaded again, which drops what the solver has learned.
    pub fn new(most_searches: usize) -> ReusedEngine {
        ReusedEngine { most_searches, loaded: None }
    }

    /// As [`Engine::positions`]. `load` is called unless the kept solver fits the span and the
    /// recipe.
    pub fn positions(
        &mut self,
        span: &Span,
        recipe: Recipe,
        assumptions: &[Lit],
        load: impl FnOnce() -> Result<Engine<'static>, SolveError>,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let days = span.days.count();
        let fits = |kept: &Loaded| {
            kept.recipe == recipe && kept.days == days && kept.searches < self.most_searches
        };
        let mut loaded = match self.loaded.take().filter(fits) {
            Some(kept) => kept,
            None => Loaded { engine: load()?, recipe, days, searches: 0 },
        };
        // It is put back only after an answer: varisat cannot go on once it has been stopped.
        let positions = loaded.engine.positions(span, assumptions)?;
        loaded.searches += 1;
        self.loaded = Some(loaded);
        Ok(positions)
    }
}
