//! The work that a submission's audit may do, on all its calendars together.
//!
//! Work is counted and never timed, so an audit ends at the same point on every machine. The unit is
//! a byte of the solver's proof, and other steps count as what takes about as long.

use std::cell::Cell;

use crate::cnf::{Formula, Lit};
use crate::limits::{LimitReached, Limits};
use crate::solver::{Engine, SolveError};

/// What every budget starts with: about ten seconds.
const WORK_AT_THE_START: usize = 1 << 27;
/// For loading a literal into a solver.
const WORK_TO_LOAD_A_LITERAL: usize = 2;
const SMALL_STEPS_PER_UNIT: usize = 16;

pub struct Budget {
    left: Cell<usize>,
    /// Each calendar adds this for each literal of the audit's own statement of its rules. So the
    /// budget grows with the task, and not with the size of the submission.
    allowance: usize,
    /// If not, only the clock limits the search for an illegal model.
    pub covers_soundness: bool,
}

impl Budget {
    /// Under the contest's rules, it is enough for `slack`, and for a few choices on each day.
    pub fn usual() -> Budget {
        Budget { allowance: 1000, ..Budget::of(WORK_AT_THE_START) }
    }

    pub fn of(work: usize) -> Budget {
        Budget { left: Cell::new(work), allowance: 0, covers_soundness: true }
    }

    /// For steps that each look at one literal.
    pub fn spend_small_steps(&self, steps: usize) -> Result<(), LimitReached> {
        self.spend(steps.div_ceil(SMALL_STEPS_PER_UNIT))
    }

    pub fn add_for(&self, rules: &Formula) {
        let allowance = self.allowance.saturating_mul(rules.literal_count());
        self.left.set(self.left.get().saturating_add(allowance));
    }

    pub fn spend(&self, work: usize) -> Result<(), LimitReached> {
        let left = self.left.get().checked_sub(work);
        self.left.set(left.unwrap_or(0));
        left.map(drop).ok_or(LimitReached::Work)
    }

    /// Runs a search that the audit can do without, and lets it spend at most `most` units of this
    /// budget. Returns `None` if the search needs more than that.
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

    /// The same deadline, and for one search all the work that is left.
    pub fn limit(&self, limits: Limits) -> Limits {
        limits.with_work(self.left.get())
    }

    pub fn load(&self, formula: &Formula, limits: Limits) -> Result<Engine<'static>, SolveError> {
        self.spend(WORK_TO_LOAD_A_LITERAL * formula.literal_count())?;
        Engine::holding(formula, self.limit(limits))
    }

    /// The `engine` must come from [`Self::load`].
    pub fn solve(&self, engine: &mut Engine, assumptions: &[Lit]) -> Result<bool, SolveError> {
        engine.limits = self.limit(engine.limits);
        let answer = engine.solve(assumptions);
        self.spend(engine.latest_work)?;
        answer
    }
}
