//! Solves longer and longer prefixes of the calendar with one solver. Each block starts on day 1.
//!
//! An encoding writes its clauses in the order of the days. So the formula of a longer prefix is
//! the formula of a shorter prefix, followed by the clauses of the new days. The solver is given
//! only those new clauses, and its learned clauses remain valid.
//!
//! A prefix follows the loop in `method.rs`. All the plan's days are pinned, except for the last
//! few days, which are planned again. The pinned positions are given to the solver as assumptions.
//! If a search finds no model, the number of days that are planned again doubles, or goes from 0
//! to 1. Once no day is pinned and there is still no model, the calendar is infeasible.

use super::method::{Blocks, lookback_days, pins};
use crate::cnf::{Formula, Timed};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Day, Days, Position};
use crate::solver::{Engine, SolveError};

// The constants below affect only the speed. `docs/tuning.md` explains their values.
/// The largest number of days in a prefix. Later days are planned faster in sliding blocks.
pub const LONGEST_PREFIX: usize = 120;
const FIRST_LONG_STEP: usize = 40;
const LONG_STEP: usize = 30;
const SHORT_STEP: usize = 10;
const SHORT_STEPS_REDO: usize = 4;

/// The size of the prefix's *steps*. In each step, some days are added to the prefix.
#[derive(Clone, Copy, PartialEq)]
pub enum Steps {
    /// Long steps suit easy calendars. No day is planned again unless a search finds no model.
    Long,
    /// Short steps suit hard calendars. Each step plans the last few days again.
    Short,
}

/// The solver for the prefixes of one calendar. A prefix must never be shorter than the previous
/// prefix. The solver cannot be used after an error.
pub struct Prefix<'a> {
    /// The span of the longest prefix. Every step takes its clauses from this span's formula, so
    /// that each variable keeps its number. In a shorter span, the auxiliary variables would have
    /// other numbers, because they come after the span's position variables.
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

    /// Adds the clauses of these days to the solver.
    fn load(&mut self, days: Days) -> Result<(), SolveError> {
        if self.steps == Steps::Short {
            return self.recipe.write_days(&self.longest, days, &mut self.engine).map(drop);
        }
        // varisat first chooses values for the variables that were added last. So if the clauses
        // are added in reverse order, varisat chooses the positions day by day, starting just after
        // the pinned days.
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
    fn initial_redo_days(&self) -> usize {
        match self.steps {
            Steps::Long => 0,
            Steps::Short => SHORT_STEPS_REDO,
        }
    }

    fn choose(&self, planned: usize, _redo: usize, goal: Day) -> Days {
        // Make the first prefix long enough to contain a whole window of `max_dry + 1` days. A plan
        // for fewer days can ignore the dry limit. If such a plan is pinned, it can be very hard to
        // show that it has no continuation.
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

    /// Returns false, so that the loop in `method.rs` unpins the days gradually, and not all at
    /// once. A search with more pinned days is usually easier, so the solver gets the easier
    /// searches first.
    fn tries_without_pins(&self) -> bool {
        false
    }
}
