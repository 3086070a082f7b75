//! One solver for a growing prefix of the calendar.
//!
//! An encoding writes its days in order, so the formula of the first days is the start of the
//! formula of more days. The solver is given only the clauses of the new days, and what it has
//! learned stays true.

use super::method::{Blocks, lookback_days, pins};
use crate::cnf::{Formula, Timed};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Day, Days, Position};
use crate::solver::{Engine, SolveError};

// These affect only the speed. `docs/performance.md` has the reasons for them.
/// No prefix has more days. Later days are planned faster by sliding blocks.
pub const LONGEST_PREFIX: usize = 120;
const FIRST_LONG_STEP: usize = 40;
const LONG_STEP: usize = 30;
const SHORT_STEP: usize = 10;
const SHORT_STEPS_REDO: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    /// For easy calendars: few steps, and no day is planned again unless it must be.
    Long,
    Short,
}

/// For one calendar, and for prefixes that never get shorter. After an error it cannot go on.
pub struct Prefix<'a> {
    /// Auxiliary variables are numbered after a span's position variables. So each step writes some
    /// days of this one span.
    longest: Span<'a>,
    units: &'a [Assumption],
    steps: Steps,
    recipe: Recipe,
    engine: Engine<'static>,
    days_loaded: usize,
}

impl<'a> Prefix<'a> {
    pub fn new(
        whole: &Span<'a>,
        units: &'a [Assumption],
        steps: Steps,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Self, SolveError> {
        let days = Days::at_indices(0..whole.days.count().min(LONGEST_PREFIX));
        let engine = Engine::new(limits).with_frequent_reductions()?;
        Ok(Prefix {
            longest: whole.with_same_rules(whole.calendar, days),
            units,
            steps,
            recipe,
            engine,
            days_loaded: 0,
        })
    }

    fn load(&mut self, days: Days) -> Result<(), SolveError> {
        if self.steps == Steps::Short {
            return self.recipe.write_days(&self.longest, days, &mut self.engine).map(drop);
        }
        // varisat first decides the variables that it saw last. So with the clauses in reverse it
        // decides the days in order, starting next to the pinned days.
        let mut clauses = Formula::default();
        self.recipe.write_days(
            &self.longest,
            days,
            &mut Timed::new(&mut clauses, self.engine.limits),
        )?;
        (0..clauses.clause_count())
            .rev()
            .try_for_each(|index| self.engine.add(clauses.clause(index)))
    }
}

impl Blocks for Prefix<'_> {
    fn first_redo(&self) -> usize {
        match self.steps {
            Steps::Long => 0,
            Steps::Short => SHORT_STEPS_REDO,
        }
    }

    fn choose(&self, planned: usize, _redo: usize, goal: Day) -> Days {
        // The first prefix contains a whole window. A plan for fewer days ignores the dry limit, and
        // once it is pinned, it can be very hard to refute.
        let fewest = planned.max(lookback_days(self.longest.calendar)) + 1;
        let end = match self.steps {
            Steps::Long => {
                FIRST_LONG_STEP + fewest.saturating_sub(FIRST_LONG_STEP).next_multiple_of(LONG_STEP)
            }
            Steps::Short => fewest.next_multiple_of(SHORT_STEP),
        };
        Days::at_indices(0..end.min(LONGEST_PREFIX).min(goal.number()))
    }

    fn solve(
        &mut self,
        block: Days,
        pinned: &[Position],
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let prefix = self.longest.with_same_rules(self.longest.calendar, block);
        if self.days_loaded < block.count() {
            self.recipe.check_size(&prefix, self.engine.limits)?;
            self.load(Days::at_indices(self.days_loaded..block.count()))?;
            prefix.literals(self.units).try_for_each(|unit| self.engine.add(&[unit]))?;
            self.days_loaded = block.count();
        }
        self.engine.positions(&prefix, &pins(&prefix, pinned))
    }

    /// Step 4 gets there too, and gives the solver the easier searches first.
    fn tries_without_pins(&self) -> bool {
        false
    }
}
