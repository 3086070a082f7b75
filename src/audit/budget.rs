//! Limits the work that the audit of one submission may do, on all of its calendars together.
//!
//! Work is counted and never timed, so an audit stops at the same point on every machine. The unit
//! of work is one byte of the proof that the SAT solver produces. A step that is not a solver call
//! is charged as many units as the solver would use in about the same time.

use std::cell::Cell;

use crate::cnf::{Formula, Lit};
use crate::limits::{LimitReached, Limits};
use crate::solver::{Engine, SolveError};

/// The work that [`Budget::usual`] starts with. The solver needs about ten seconds to do this much
/// work.
const WORK_AT_THE_START: usize = 1 << 27;
/// The work that is charged for loading one literal into a solver.
const WORK_TO_LOAD_A_LITERAL: usize = 2;
/// A *small step* looks at one literal. One unit of work is charged for this many small steps.
const SMALL_STEPS_PER_UNIT: usize = 16;

/// The work that is left to the audit of one submission.
pub struct Budget {
    left: Cell<usize>,
    /// Each calendar adds this much work for each literal of the audit's own formula for that
    /// calendar. So the budget grows with the calendar, and not with the size of the submitted
    /// formula.
    allowance: usize,
    /// Whether the check of soundness is charged to this budget. If it is not, only the deadline
    /// limits that check.
    pub covers_soundness: bool,
}

impl Budget {
    /// Returns the budget that a submission gets. Under the contest's rules, this budget is enough
    /// for the built-in encoding `slack`. It is also enough for formulas that have, on each day, a
    /// few auxiliary variables that the plan does not determine.
    pub fn usual() -> Budget {
        Budget { allowance: 1000, ..Budget::of(WORK_AT_THE_START) }
    }

    /// Returns a budget of exactly `work` units, to which calendars add nothing.
    pub fn of(work: usize) -> Budget {
        Budget { left: Cell::new(work), allowance: 0, covers_soundness: true }
    }

    /// Charges for `steps` steps that each look at one literal.
    pub fn spend_small_steps(&self, steps: usize) -> Result<(), LimitReached> {
        self.spend(steps.div_ceil(SMALL_STEPS_PER_UNIT))
    }

    /// Adds the allowance for one calendar. `rules` is the audit's own formula for that calendar.
    pub fn add_for(&self, rules: &Formula) {
        let allowance = self.allowance.saturating_mul(rules.literal_count());
        self.left.set(self.left.get().saturating_add(allowance));
    }

    /// Charges `work` units. If fewer units are left, the budget becomes empty and the call fails.
    pub fn spend(&self, work: usize) -> Result<(), LimitReached> {
        let left = self.left.get().checked_sub(work);
        self.left.set(left.unwrap_or(0));
        left.map(drop).ok_or(LimitReached::Work)
    }

    /// Runs an optional search, and lets it spend at most `most` units of this budget. Returns
    /// `None` if the search needs more than `most` units, or more than this budget has left.
    pub fn try_within<T>(
        &self,
        most: usize,
        search: impl FnOnce(&Budget) -> Result<T, SolveError>,
    ) -> Result<Option<T>, SolveError> {
        let allowed = most.min(self.left.get());
        let part = Budget::of(allowed);
        let result = search(&part);
        self.spend(allowed - part.left.get())?;
        match result {
            Err(SolveError::OutOfWork) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Returns limits for one search, with the deadline of `limits` and all the work that is left.
    pub fn limit(&self, limits: Limits) -> Limits {
        limits.with_work(self.left.get())
    }

    /// Returns a solver that holds `formula`, and charges for the loading.
    pub fn load(&self, formula: &Formula, limits: Limits) -> Result<Engine<'static>, SolveError> {
        self.spend(WORK_TO_LOAD_A_LITERAL * formula.literal_count())?;
        Engine::holding(formula, self.limit(limits))
    }

    /// Solves under the `assumptions`, and charges for the work. `engine` must come from
    /// [`Self::load`].
    pub fn solve(&self, engine: &mut Engine, assumptions: &[Lit]) -> Result<bool, SolveError> {
        engine.limits = self.limit(engine.limits);
        let answer = engine.solve(assumptions);
        self.spend(engine.latest_work)?;
        answer
    }
}
