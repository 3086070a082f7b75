//! Decides a calendar block by block, and chooses which kind of block to use.
//!
//! *Spaced villages* are so far apart that no position covers two of them. A *window* is
//! `max_dry + 1` consecutive days, and its *spare days* are its length minus the number of spaced
//! villages. The fewer spare days there are, the harder a search tends to be.
//!
//! Most days are planned in *sliding blocks*, which move along the calendar (`sliding.rs`). If the
//! rules have many positions or many spaced villages, the first days are planned as a *growing
//! prefix* instead: every block starts on day 1, and more days are added in each *step*
//! (`prefix.rs`). The planner uses no prefix if the calendar is long enough to contain a window,
//! but a window is longer than [`LONGEST_PREFIX`] days.
//!
//! The prefix first grows in long steps. If a search exceeds its budget, the planner starts a new
//! solver, which takes short steps. That solver uses the encoding `slack`, unless the user named an
//! encoding or `slack` cannot help under these rules (see `solver/tactic.rs`). If a window has very
//! few spare days, the planner takes short steps from the start.

use std::sync::Arc;

use super::method::{lengthen, lookback_days};
use super::prefix::{LONGEST_PREFIX, Prefix, Steps};
use super::sliding::{Sliding, Stride};
use crate::encoding::{Geometry, ModelError, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Day, Days, Plan, Position, Rules, Verdict};
use crate::solver::reused::ReusedEngine;
use crate::solver::{SolveError, Tactic};

// The constants below affect only the speed.
/// Sliding blocks are faster than a growing prefix if the rules have at most `FEW_POSITIONS`
/// positions and at most `FEW_SPACED_VILLAGES` spaced villages.
const FEW_POSITIONS: usize = 16;
const FEW_SPACED_VILLAGES: usize = 9;
/// The solver that the sliding blocks share is replaced after this many searches (normally one for
/// each block), because its learned clauses accumulate and slow it down.
const SEARCHES_PER_SOLVER: usize = 48;
/// If a window has at most one spare day per this many spaced villages, a search is likely to need
/// `slack`. The prefix then takes no long steps.
const VILLAGES_PER_SPARE_DAY: usize = 3;
/// The budget of a long step depends on a window's spare days. The budget is 0 if the window has at
/// most one spare day per [`VILLAGES_PER_SPARE_DAY`] spaced villages. Each spare day beyond that
/// number adds this many units of work. One unit is one byte of varisat's proof.
const WORK_PER_SPARE_DAY: usize = 400_000;
const MOST_WORK_OF_A_LONG_STEP: usize = 1 << 24;

/// Decides calendars block by block. All calendars of one planner must have the same rules.
pub struct Planner {
    pub(super) geometry: Arc<Geometry>,
    pub(super) limits: Limits,
    /// The approach with which the planner starts. [`Self::decide`] returns to this approach for
    /// each calendar. [`Self::extend`] and [`Self::first_impossible_day`] continue with `current`.
    pub(super) initial: Approach,
    current: Approach,
    /// The [`Stride`] determines the length of a sliding block. Tests set it to get tiny blocks. If
    /// this field is `None`, the stride is computed from the calendar.
    stride: Option<Stride>,
    sliding_engine: ReusedEngine,
}

/// The settings that the planner changes when a search turns out to be hard.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub tactic: Tactic,
    /// The size of the prefix's steps, or `None` if only sliding blocks are used.
    steps: Option<Steps>,
}

/// A verdict with its details. By default, `Found` is a plan. Under side constraints, it is a plan
/// together with the values of the constraints' auxiliary variables.
pub enum Decision<Found = Plan> {
    Feasible(Found),
    Infeasible(ImpossibleDays),
}

/// A range of days whose formula has no model. No legal plan that satisfies the side constraints
/// reaches the last of these days.
#[derive(Clone, Debug)]
pub struct ImpossibleDays {
    pub days: Days,
    /// A tactic that starts with the encoding in which the formula was found to have no model.
    pub tactic: Tactic,
    /// The side constraints that are unit clauses on these days. They were part of the formula.
    /// This list is empty if `had_all_constraints` is true.
    pub units: Vec<Assumption>,
    /// True if the formula had every side constraint on these days, and not only the `units`.
    pub had_all_constraints: bool,
}

impl ImpossibleDays {
    pub fn is_infeasible_without_constraints(&self) -> bool {
        self.units.is_empty() && !self.had_all_constraints
    }
}

impl From<Decision> for Verdict {
    fn from(decision: Decision) -> Verdict {
        match decision {
            Decision::Feasible(plan) => Verdict::Feasible(plan),
            Decision::Infeasible(_) => Verdict::Infeasible,
        }
    }
}

impl Planner {
    /// Creates a planner for calendars that have these `rules`.
    pub fn new(rules: &Rules, tactic: impl Into<Tactic>, limits: Limits) -> Planner {
        let geometry = Arc::new(Geometry::new(rules));
        let is_large = geometry.positions().len() > FEW_POSITIONS
            || geometry.spaced_villages().len() > FEW_SPACED_VILLAGES;
        let initial = Approach { tactic: tactic.into(), steps: is_large.then_some(Steps::Long) };
        let sliding_engine = ReusedEngine::new(SEARCHES_PER_SOLVER);
        Planner { geometry, limits, initial, current: initial, stride: None, sliding_engine }
    }

    /// Makes the planner use only sliding blocks. The plans that it finds then do not depend on the
    /// constants that tune the growing prefix.
    pub fn without_a_prefix(self) -> Planner {
        self.with_steps(None)
    }

    fn with_steps(mut self, steps: Option<Steps>) -> Planner {
        (self.initial.steps, self.current.steps) = (steps, steps);
        self
    }

    /// Returns a new planner that has the same settings, but the given limits.
    pub(super) fn with_limits(&self, limits: Limits) -> Planner {
        let sliding_engine = ReusedEngine::new(SEARCHES_PER_SOLVER);
        Planner {
            geometry: self.geometry.clone(),
            limits,
            current: self.initial,
            sliding_engine,
            ..*self
        }
    }

    /// Returns the current tactic, with which [`Self::extend`] and [`Self::first_impossible_day`]
    /// start their next search. [`Self::decide`] starts again with the initial tactic.
    pub fn tactic(&self) -> Tactic {
        self.current.tactic
    }

    /// Decides a calendar from its first day. `progress` is called with the number of days planned.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Decision, SolveError> {
        self.decide_with(calendar, &[], progress)
    }

    /// Like [`Self::decide`], but the plan must also satisfy the unit clauses `units`, which must
    /// be sorted by day.
    pub(super) fn decide_with(
        &mut self,
        calendar: &Calendar,
        units: &[Assumption],
        progress: &dyn Fn(usize),
    ) -> Result<Decision, SolveError> {
        self.current = self.initial;
        let (mut plan, goal) = (Vec::new(), calendar.days().last);
        Ok(match self.extend_with(&mut plan, calendar, units, goal, progress)? {
            None => Decision::Feasible(checked_plan(plan, calendar)?),
            Some(days) => Decision::Infeasible(ImpossibleDays {
                days,
                tactic: self.tactic(),
                units: Assumption::on(days, units).to_vec(),
                had_all_constraints: false,
            }),
        })
    }

    /// Returns the first day that no legal plan reaches, or `None` if the calendar is feasible.
    /// `plan` is extended to the day before that day, or to the calendar's end.
    pub fn first_impossible_day(
        &mut self,
        plan: &mut Vec<Position>,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Day>, SolveError> {
        let Some(days) = self.extend(plan, calendar, calendar.days().last, progress)? else {
            return Ok(None);
        };
        // Search by bisection. The first impossible day is after the plan's last day, and no later
        // than `impossible`.
        let mut impossible = days.last;
        while plan.len() < impossible.index() {
            let halfway = Day::from_index(plan.len().midpoint(impossible.index()));
            if let Some(days) = self.extend(plan, calendar, halfway, progress)? {
                impossible = days.last;
            }
        }
        Ok(Some(impossible))
    }

    /// Extends `plan` up to the day `goal`, and returns `None`. `plan` must be legal for the
    /// calendar's first days. If no legal plan reaches `goal`, this returns a range of days whose
    /// formula has no model, and `plan` is the longest plan that was found.
    pub fn extend(
        &mut self,
        plan: &mut Vec<Position>,
        calendar: &Calendar,
        goal: Day,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Days>, SolveError> {
        self.extend_with(plan, calendar, &[], goal, progress)
    }

    fn extend_with(
        &mut self,
        plan: &mut Vec<Position>,
        calendar: &Calendar,
        units: &[Assumption],
        goal: Day,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Days>, SolveError> {
        let whole = Span {
            calendar,
            days: calendar.days(),
            geometry: self.geometry.clone(),
            constraints: None,
        };
        if let Some(impossible) = self.grow_a_prefix(plan, &whole, units, goal, progress)? {
            return Ok(Some(impossible));
        }
        let mut sliding = Sliding {
            whole: &whole,
            units,
            stride: self.stride.unwrap_or(Stride::usual(calendar)),
            tactic: &mut self.current.tactic,
            shared: &mut self.sliding_engine,
            limits: self.limits,
        };
        lengthen(plan, goal, &mut sliding, progress)
    }

    /// Like [`Self::extend`], but plans at most the first [`LONGEST_PREFIX`] days, as a growing
    /// prefix. It does nothing if this planner or this calendar uses no prefix.
    fn grow_a_prefix(
        &mut self,
        plan: &mut Vec<Position>,
        whole: &Span,
        units: &[Assumption],
        goal: Day,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Days>, SolveError> {
        if plan.len().max(lookback_days(whole.calendar)) >= LONGEST_PREFIX {
            return Ok(None);
        }
        let goal = goal.min(Day::from_index(LONGEST_PREFIX - 1));
        if self.current.steps == Some(Steps::Long) {
            let budget = self.budget_of_a_long_step(whole.rules());
            if budget > 0 {
                let (recipe, limits) = (self.tactic().recipe(), self.limits.with_work(budget));
                let mut prefix = Prefix::new(whole, units, Steps::Long, recipe, limits)?;
                match lengthen(plan, goal, &mut prefix, progress) {
                    Err(SolveError::OutOfWork | SolveError::TooLarge) => {}
                    ended => return ended,
                }
            }
            self.current = Approach { tactic: self.tactic().switched(), steps: Some(Steps::Short) };
        }
        let Some(steps) = self.current.steps else { return Ok(None) };
        let mut prefix = Prefix::new(whole, units, steps, self.tactic().recipe(), self.limits)?;
        lengthen(plan, goal, &mut prefix, progress)
    }

    /// Returns the work that one search may do while the prefix takes long steps. The result is 0
    /// if a window has few spare days, and the long steps are then skipped.
    fn budget_of_a_long_step(&self, rules: &Rules) -> usize {
        let spaced = self.geometry.spaced_villages().len();
        let spare_days = rules.max_dry().saturating_add(1).saturating_sub(spaced);
        let further_spare_days = spare_days.saturating_sub(spaced / VILLAGES_PER_SPARE_DAY);
        let budget =
            WORK_PER_SPARE_DAY.saturating_mul(further_spare_days).min(MOST_WORK_OF_A_LONG_STEP);
        budget.min(self.limits.work().unwrap_or(usize::MAX))
    }
}

/// Turns the positions into a plan, and fails if that plan breaks a rule.
pub fn checked_plan(positions: Vec<Position>, calendar: &Calendar) -> Result<Plan, SolveError> {
    let plan = Plan::new(positions);
    plan.check(calendar).map_err(ModelError::from)?;
    Ok(plan)
}

/// These methods let a test force tiny blocks, or a growing prefix, on a small calendar.
#[cfg(test)]
impl Planner {
    pub fn with_stride(self, stride: Stride) -> Planner {
        Planner { stride: Some(stride), ..self }
    }

    pub fn with_a_prefix(self, has_short_steps: bool) -> Planner {
        self.with_steps(Some(if has_short_steps { Steps::Short } else { Steps::Long }))
    }
}
