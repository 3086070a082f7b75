//! One solver for a growing prefix of the calendar.
//!
//! An encoding writes its days in order, so the formula of the first days is the start of the
//! formula of more days. The solver is given only the clauses of the new days, and what it has
//! learned stays true.

use super::pins;
use crate::cnf::{Lit, Reason, Sink};
use crate::encoding::{Recipe, Span, Topic, Variable};
use crate::limits::Limits;
use crate::problem::{Day, Days, Position};
use crate::solver::{Engine, SolveError};

/// No prefix has more days. Later days are planned faster by the shared solver.
pub const LONGEST_PREFIX: usize = 120;

/// For one calendar and one recipe, and for prefixes that never get shorter.
#[derive(Default)]
pub struct PrefixSolver(Option<Loaded>);

struct Loaded {
    engine: Engine<'static>,
    recipe: Recipe,
    /// The solver has the clauses of this many days.
    days: usize,
}

impl PrefixSolver {
    /// Positions for all the prefix's days, the first of them `pinned`; `None` if there are none.
    pub fn solve(
        &mut self,
        prefix: &Span,
        pinned: &[Position],
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let mut loaded = match self.0.take() {
            Some(kept) => kept,
            None => {
                Loaded { engine: Engine::new(limits).with_frequent_reductions()?, recipe, days: 0 }
            }
        };
        if loaded.days < prefix.days.count() {
            recipe.check_size(prefix, limits)?;
            loaded.add_days(prefix)?;
        }
        // It is put back only after an answer: varisat cannot go on once it has been stopped.
        let positions = loaded.engine.positions(prefix, &Vec::from_iter(pins(prefix, pinned)))?;
        self.0 = Some(loaded);
        Ok(positions)
    }
}

impl Loaded {
    fn add_days(&mut self, prefix: &Span) -> Result<(), SolveError> {
        // Auxiliary variables are numbered after a span's position variables. So each step writes
        // the same span, and stops at the end of the prefix.
        let calendar = prefix.calendar;
        let longest = Days::at_indices(0..calendar.day_count().min(LONGEST_PREFIX));
        let new_days = Days::new(Day::from_index(self.days), prefix.days.last);
        let mut sink = NewDays { engine: &mut self.engine, days: new_days };
        match self.recipe.write(&prefix.alike(calendar, longest), &mut sink) {
            Ok(_) | Err(Stop::PastTheLastDay) => self.days = prefix.days.count(),
            Err(Stop::Failed(error)) => return Err(error),
        }
        Ok(())
    }
}

/// A sink that gives the solver the clauses of some days.
struct NewDays<'a> {
    engine: &'a mut Engine<'static>,
    days: Days,
}

enum Stop {
    PastTheLastDay,
    Failed(SolveError),
}

impl Sink<Topic, Variable> for NewDays<'_> {
    type Error = Stop;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Stop> {
        if reason.topic.day < self.days.first {
            return Ok(());
        }
        if reason.topic.day > self.days.last {
            return Err(Stop::PastTheLastDay);
        }
        self.engine.add(literals).map_err(Stop::Failed)
    }
}
