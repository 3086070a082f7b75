//! Builds a plan block by block, in time linear in the days, and chooses the kind of block.
//!
//! Under large rules the first days are a growing prefix. It takes long steps on the first encoding
//! until a search passes a budget, and from then on short steps on the last. All other days are
//! planned in sliding blocks.

use std::sync::Arc;

use super::method::{lengthen, lookback_days};
use super::prefix::{LONGEST_PREFIX, Prefix, Steps};
use super::sliding::{Sliding, Stride};
use crate::encoding::{Geometry, ModelError, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Day, Days, Plan, Position, Rules, Verdict};
use crate::solver::reused::ReusedEngine;
use crate::solver::{SolveError, Tactic};

// These affect only the speed. `docs/performance.md` has the reasons for them.
/// If the rules are within both of these limits, sliding blocks are faster than a growing prefix.
const FEW_POSITIONS: usize = 16;
const FEW_SPACED_VILLAGES: usize = 9;
/// The blocks that one solver decides. Its learned clauses add up, and in time slow it down.
const BLOCKS_A_SOLVER: usize = 48;
/// Up to one spare day in a window for so many spaced villages, a search is likely to need `slack`.
const VILLAGES_A_SPARE_DAY: usize = 3;
/// For each spare day beyond those, a long step may do this work, as `engine.rs` counts it.
const WORK_A_SPARE_DAY: usize = 400_000;
const MOST_WORK_OF_A_LONG_STEP: usize = 1 << 24;

pub struct Planner {
    pub(super) geometry: Arc<Geometry>,
    pub(super) limits: Limits,
    /// Each calendar starts with this.
    pub(super) first: Approach,
    current: Approach,
    /// By default it follows from the calendar.
    stride: Option<Stride>,
    shared: ReusedEngine,
}

/// What changes when a search turns out to be hard.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub tactic: Tactic,
    /// `None` if no prefix is grown.
    steps: Option<Steps>,
}

/// A verdict with what was found. Under side constraints, `Found` is a plan with the values of the
/// auxiliary variables.
pub enum Decision<Found = Plan> {
    Feasible(Found),
    Infeasible(Impossible),
}

/// Days whose formula has no model, so that no plan reaches the last of them.
#[derive(Clone, Debug)]
pub struct Impossible {
    pub days: Days,
    /// It starts on the encoding that showed this.
    pub tactic: Tactic,
    /// The unit constraints on these days, which the formula had too.
    pub units: Vec<Assumption>,
    /// True if the formula had every side constraint on these days, and not only the `units`.
    pub needs_all_constraints: bool,
}

impl Impossible {
    pub fn needs_no_constraint(&self) -> bool {
        self.units.is_empty() && !self.needs_all_constraints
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
    /// For calendars under these `rules`.
    pub fn new(rules: &Rules, tactic: impl Into<Tactic>, limits: Limits) -> Planner {
        let geometry = Arc::new(Geometry::new(rules));
        let is_large = geometry.positions().len() > FEW_POSITIONS
            || geometry.spaced_villages().len() > FEW_SPACED_VILLAGES;
        let first = Approach { tactic: tactic.into(), steps: is_large.then_some(Steps::Long) };
        let shared = ReusedEngine::new(BLOCKS_A_SOLVER);
        Planner { geometry, limits, first, current: first, stride: None, shared }
    }

    /// With sliding blocks alone, so that tuning the prefix changes none of its results.
    pub fn without_a_prefix(self) -> Planner {
        self.with_steps(None)
    }

    fn with_steps(mut self, steps: Option<Steps>) -> Planner {
        (self.first.steps, self.current.steps) = (steps, steps);
        self
    }

    /// A new planner with the same method, and other limits.
    pub(super) fn with_limits(&self, limits: Limits) -> Planner {
        let shared = ReusedEngine::new(BLOCKS_A_SOLVER);
        Planner { geometry: self.geometry.clone(), limits, current: self.first, shared, ..*self }
    }

    /// What the next search starts on.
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

    /// As [`Self::decide`], for plans that agree with the `units`, which are sorted by day.
    pub(super) fn decide_with(
        &mut self,
        calendar: &Calendar,
        units: &[Assumption],
        progress: &dyn Fn(usize),
    ) -> Result<Decision, SolveError> {
        self.current = self.first;
        let (mut plan, goal) = (Vec::new(), calendar.days().last);
        Ok(match self.extend_with(&mut plan, calendar, units, goal, progress)? {
            None => Decision::Feasible(checked_plan(plan, calendar)?),
            Some(days) => Decision::Infeasible(Impossible {
                days,
                tactic: self.tactic(),
                units: Assumption::on(days, units).to_vec(),
                needs_all_constraints: false,
            }),
        })
    }

    /// The first day that no plan reaches. `plan` is extended to the day before, or to the end.
    pub fn first_impossible_day(
        &mut self,
        plan: &mut Vec<Position>,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Day>, SolveError> {
        let Some(days) = self.extend(plan, calendar, calendar.days().last, progress)? else {
            return Ok(None);
        };
        // Bisection: the day lies after the plan's last, and no later than `impossible`.
        let mut impossible = days.last;
        while plan.len() < impossible.index() {
            let halfway = Day::from_index(plan.len().midpoint(impossible.index()));
            if let Some(days) = self.extend(plan, calendar, halfway, progress)? {
                impossible = days.last;
            }
        }
        Ok(Some(impossible))
    }

    /// Extends `plan`, which must be legal for the calendar's first days, up to `goal`. If no plan
    /// gets there, it stays as far as it came, and days whose formula has no model are returned.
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
            shared: &mut self.shared,
            limits: self.limits,
        };
        lengthen(plan, goal, &mut sliding, progress)
    }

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

    /// It is 0 under rules with few spare days.
    fn budget_of_a_long_step(&self, rules: &Rules) -> usize {
        let spaced = self.geometry.spaced_villages().len();
        let spare_days = rules.max_dry().saturating_add(1).saturating_sub(spaced);
        let beyond_few = spare_days.saturating_sub(spaced / VILLAGES_A_SPARE_DAY);
        let budget = WORK_A_SPARE_DAY.saturating_mul(beyond_few).min(MOST_WORK_OF_A_LONG_STEP);
        budget.min(self.limits.work().unwrap_or(usize::MAX))
    }
}

/// The plan, once the plan checker has passed it.
pub fn checked_plan(positions: Vec<Position>, calendar: &Calendar) -> Result<Plan, SolveError> {
    let plan = Plan::new(positions);
    plan.check(calendar).map_err(ModelError::from)?;
    Ok(plan)
}

/// These let a test use the methods for large calendars on small ones.
#[cfg(test)]
impl Planner {
    pub fn with_stride(self, stride: Stride) -> Planner {
        Planner { stride: Some(stride), ..self }
    }

    pub fn with_a_prefix(self, has_short_steps: bool) -> Planner {
        self.with_steps(Some(if has_short_steps { Steps::Short } else { Steps::Long }))
    }
}
