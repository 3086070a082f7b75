//! Keeps a solver from one search to the next, so that its clauses need not be loaded again.

use super::{Engine, SolveError};
use crate::cnf::Lit;
use crate::encoding::{Recipe, Span};
use crate::problem::Position;

/// A cache that holds one solver. The solver is reused for as long as the recipe and the number of
/// days stay the same.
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
    /// Creates an empty cache. A solver is replaced after `most_searches` searches, which discards
    /// its learned clauses.
    pub fn new(most_searches: usize) -> ReusedEngine {
        ReusedEngine { most_searches, loaded: None }
    }

    /// Does the same as [`Engine::positions`]. It calls `load` for a new solver, unless the cached
    /// solver has the same recipe and number of days, and has searches left.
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
        // If the search fails, the solver is dropped, because varisat cannot continue after a limit
        // has stopped it.
        let positions = loaded.engine.positions(span, assumptions)?;
        loaded.searches += 1;
        self.loaded = Some(loaded);
        Ok(positions)
    }
}
