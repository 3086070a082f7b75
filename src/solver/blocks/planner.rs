//! The default path: builds a plan block by block, in time linear in the days.
//! `docs/blocks.md` proves that its answers are those of the whole formula.

use std::sync::Arc;

use super::prefix::{LONGEST_PREFIX, PrefixSolver};
use super::shared::{SharedSolver, solve_alone};
use crate::encoding::{Geometry, ModelError, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Plan, Position, Rules, Verdict};
use crate::solver::{SolveError, Tactic};

// These affect only the speed. `docs/performance.md` has the reasons for them.
/// A block adds this many new days for each day that a village may stay dry.
const NEW_DAYS_PER_DRY_DAY: usize = 5;
/// With fewer, a very short window would mean very many calls of the solver.
const FEWEST_NEW_DAYS: usize = 24;
/// These two keep a block's formula small under a very long window.
const MOST_NEW_DAYS: usize = 256;
const MOST_REDONE_DAYS: usize = 64;
/// If the rules are within both of these limits, whole blocks are faster than a growing prefix.
const FEW_POSITIONS: usize = 16;
const FEW_SPACED_VILLAGES: usize = 9;
const PREFIX_STRIDE: Stride = Stride { redo: 4, advance: 10 };

/// How a block's days are shared out.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// The last days of the plan so far that are planned again. They were chosen with no view of
    /// what follows, so they often lead nowhere.
    pub redo: usize,
    /// The new days.
    pub advance: usize,
}

impl Stride {
    fn for_spell(max_dry: usize) -> Stride {
        let redo = max_dry.min(MOST_REDONE_DAYS);
        let advance = (NEW_DAYS_PER_DRY_DAY * max_dry).clamp(FEWEST_NEW_DAYS, MOST_NEW_DAYS);
        Stride { redo, advance }
    }
}

/// A legal plan for the first days of a calendar, and the solver that lengthens it.
pub struct Planner {
    /// Whoever changes it must keep it legal for the calendar of the next call.
    pub plan: Vec<Position>,
    /// By default it follows from the rules.
    pub stride: Option<Stride>,
    /// Whether the first days are planned as a growing prefix. By default they are, unless the
    /// rules are small.
    pub grows_a_prefix: bool,
    pub tactic: Tactic,
    limits: Limits,
    geometry: Arc<Geometry>,
    shared: SharedSolver,
}

/// How far a plan could be taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Goal,
    /// The formula of these days has no model, so no plan reaches the last of them.
    Impossible(Days),
}

/// A verdict, with the days that make a calendar infeasible.
pub enum Decided {
    Feasible(Plan),
    /// The formula of these days has no model.
    Impossible(Days),
}

impl From<Decided> for Verdict {
    fn from(decided: Decided) -> Verdict {
        match decided {
            Decided::Feasible(plan) => Verdict::Feasible(plan),
            Decided::Impossible(_) => Verdict::Infeasible,
        }
    }
}

/// What the solver says of a block that would lengthen the plan.
enum Block {
    /// Positions from this day on.
    Planned(Day, Vec<Position>),
    Impossible(Days),
}

impl Planner {
    /// For calendars under these `rules`.
    pub fn new(rules: &Rules, tactic: impl Into<Tactic>, limits: Limits) -> Planner {
        let geometry = Geometry::new(rules);
        Planner {
            plan: Vec::new(),
            stride: None,
            grows_a_prefix: geometry.positions().len() > FEW_POSITIONS
                || geometry.spaced_villages().len() > FEW_SPACED_VILLAGES,
            tactic: tactic.into(),
            limits,
            geometry: Arc::new(geometry),
            shared: SharedSolver::new(),
        }
    }

    /// Decides a calendar from its first day. `progress` is called with the number of days planned.
    pub fn decide(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Verdict, SolveError> {
        self.decide_with_days(calendar, progress).map(Verdict::from)
    }

    pub fn decide_with_days(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Decided, SolveError> {
        self.plan.clear();
        match self.reach(calendar, calendar.days().last, progress)? {
            Reach::Goal => self.finish(calendar).map(Decided::Feasible),
            Reach::Impossible(days) => Ok(Decided::Impossible(days)),
        }
    }

    /// The first day that no plan reaches. This plan then ends on the day before.
    pub fn first_impossible_day(
        &mut self,
        calendar: &Calendar,
        progress: &dyn Fn(usize),
    ) -> Result<Option<Day>, SolveError> {
        let mut impossible = match self.reach(calendar, calendar.days().last, progress)? {
            Reach::Goal => return Ok(None),
            Reach::Impossible(days) => days.last,
        };
        // Bisection: the day lies after the plan's last, and no later than `impossible`.
        while self.plan.len() < impossible.index() {
            let halfway = Day::from_index(self.plan.len().midpoint(impossible.index()));
            if let Reach::Impossible(days) = self.reach(calendar, halfway, progress)? {
                impossible = days.last;
            }
        }
        Ok(Some(impossible))
    }

    /// The plan, which must by now reach the calendar's last day, once the plan checker has passed
    /// it.
    pub fn finish(&mut self, calendar: &Calendar) -> Result<Plan, SolveError> {
        let plan = Plan::new(std::mem::take(&mut self.plan));
        plan.check(calendar).map_err(ModelError::from)?;
        Ok(plan)
    }

    /// Plans on up to `goal`. If no plan gets there, this one stays as far as it came.
    pub fn reach(
        &mut self,
        calendar: &Calendar,
        goal: Day,
        progress: &dyn Fn(usize),
    ) -> Result<Reach, SolveError> {
        let mut prefix = PrefixSolver::default();
        while self.plan.len() < goal.number() {
            match self.next_block(calendar, goal, &mut prefix)? {
                Block::Planned(first, positions) => {
                    self.plan.truncate(first.index());
                    self.plan.extend(positions);
                    progress(self.plan.len());
                }
                Block::Impossible(days) => return Ok(Reach::Impossible(days)),
            }
        }
        Ok(Reach::Goal)
    }

    /// Whether some plan for `calendar` goes one day beyond this one, which must be legal for it.
    pub fn can_go_on(&mut self, calendar: &Calendar) -> Result<bool, SolveError> {
        let next_day = Day::from_index(self.plan.len());
        let block = self.next_block(calendar, next_day, &mut PrefixSolver::default())?;
        Ok(matches!(block, Block::Planned(..)))
    }

    /// A block that joins the plan and ends beyond it, though not beyond `goal`.
    /// The steps are those of "The method" in `docs/blocks.md`, which says why they end.
    fn next_block(
        &mut self,
        calendar: &Calendar,
        goal: Day,
        prefix: &mut PrefixSolver,
    ) -> Result<Block, SolveError> {
        let memory = memory(calendar);
        let stride = self.stride.unwrap_or(Stride::for_spell(memory));
        let usual_length = memory + stride.redo + stride.advance;
        let is_prefix = self.grows_a_prefix && self.plan.len().max(memory) < LONGEST_PREFIX;
        let mut redo = if is_prefix { PREFIX_STRIDE.redo } else { stride.redo };
        loop {
            // Step 1.
            let kept_days = self.plan.len().saturating_sub(redo);
            let days = if is_prefix {
                // The first prefix contains a whole window. A plan for fewer days ignores the dry
                // limit, and once it is pinned, it can be very hard to refute.
                let end = (self.plan.len().max(memory) + 1).next_multiple_of(PREFIX_STRIDE.advance);
                Days::at_indices(0..end.min(LONGEST_PREFIX).min(goal.number()))
            } else {
                // However far a block goes back, it goes at least as far forward.
                let length = usual_length.max(memory + 2 * redo);
                let first_pinned = kept_days.saturating_sub(memory);
                // Near the goal it starts earlier and pins more, so as to keep its length.
                let end = (first_pinned + length).min(goal.number());
                Days::ending(Day::from_index(end - 1), length)
            };

            let span = Span { calendar, days, geometry: self.geometry.clone() };
            let mut solve = |pinned| {
                if is_prefix {
                    // A switch of encoding would lose all that the solver has learned.
                    return prefix.solve(&span, pinned, self.tactic.last_recipe(), self.limits);
                }
                self.tactic.attempt(self.limits, |recipe, limits| {
                    if days.count() == usual_length {
                        self.shared.solve(&span, pinned, recipe, limits)
                    } else {
                        solve_alone(&span, pinned, recipe, limits)
                    }
                })
            };

            // Step 2.
            let pinned = &self.plan[days.first.index()..kept_days];
            if let Some(positions) = solve(pinned)? {
                return Ok(Block::Planned(days.first, positions));
            }
            // Step 3. Unpinned, the block is a part of the whole formula, so the whole is UNSAT if
            // it is. A prefix gets there by step 4, which gives it the easier searches first.
            if pinned.is_empty() || (!is_prefix && solve(&[])?.is_none()) {
                return Ok(Block::Impossible(days));
            }
            // Step 4.
            redo = (2 * redo).max(1);
        }
    }
}

/// How many pinned days tell a block all that matters of the past: position and dry spells.
pub fn memory(calendar: &Calendar) -> usize {
    let max_dry = calendar.rules().max_dry();
    if max_dry < calendar.day_count() { max_dry.max(1) } else { 1 }
}
