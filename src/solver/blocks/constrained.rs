//! Decides a calendar under side constraints, which are the user's additional clauses. "Side
//! constraints" in `docs/blocks.md` describes the steps.
//!
//! A unit clause on a position variable mentions only one day, so it is added to each block that
//! has that day. Any other clause may connect days that are far apart, and then it does not fit in
//! a block. The calendar is therefore first decided in blocks, with only the unit clauses:
//!
//! - If there is no plan, then there is no plan with the other clauses either.
//! - If the plan that is found satisfies the other clauses, that plan is the answer.
//! - Otherwise the other clauses are solved together with the days that they mention. If that gives
//!   no verdict, they are solved together with the whole formula.

use std::collections::BTreeSet;

use super::{Decision, ImpossibleDays, Planner, checked_plan, lookback_days};
use crate::encoding::{Constraints, Span};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Assumption, Calendar, Day, Days, Position, Verdict};
use crate::solver::{
    BRIEF_WORK, CONFIRMING_WORK, Engine, Solution, SolveError, find_auxiliary_values,
};

/// The positions and the auxiliary values of a model. The model satisfies one block's formula, and
/// also the side constraints on that block.
struct BlockModel {
    positions: Vec<Position>,
    auxiliary_values: Vec<bool>,
}

impl Planner {
    /// Decides the calendar as [`Self::decide`] does, but a plan must also satisfy `constraints`.
    pub fn decide_under(
        &mut self,
        calendar: &Calendar,
        constraints: Option<&Constraints>,
        progress: &dyn Fn(usize),
    ) -> Result<Decision<Solution>, SolveError> {
        let geometry = self.geometry.clone();
        let whole = &Span { calendar, days: calendar.days(), geometry, constraints };
        let units = whole.units();
        let has_only_units = units.len() == whole.constraint_clauses().count();

        // A calendar that is hard with only the unit clauses may be easy with all the clauses, and
        // only the whole formula has them all. So first try the blocks with a budget, then try the
        // whole formula with a budget, and only then run the blocks with no budget of their own.
        let under_the_units = if has_only_units {
            self.decide_with(calendar, &units, progress)?
        } else if let Some(decision) = self.try_blocks(whole, &units)? {
            decision
        } else if let Some(decision) = self.try_whole(whole)? {
            return Ok(decision);
        } else {
            self.decide_with(calendar, &units, &|_| ())?
        };
        let plan = match under_the_units {
            Decision::Feasible(plan) => plan,
            Decision::Infeasible(impossible) => return Ok(Decision::Infeasible(impossible)),
        };
        if has_only_units {
            let auxiliary_values = vec![false; whole.constraint_auxiliaries()];
            return checked_solution(whole, Solution { plan, auxiliary_values });
        }

        let search = find_auxiliary_values(whole, &plan, self.limits.at_most(CONFIRMING_WORK));
        if let Some(auxiliary_values) = unless_a_limit(search)?.flatten() {
            return checked_solution(whole, Solution { plan, auxiliary_values });
        }
        match self.try_the_constrained_days(whole, units)? {
            Some(decision) => Ok(decision),
            None => self.decide_whole(whole, self.limits),
        }
    }

    /// Estimates the work of loading the whole formula, without writing all of it. varisat needs
    /// about the same time to load one literal as to do one unit of work in a search. So this
    /// function counts the literals of the first two windows (normally `max_dry + 1` days each),
    /// and scales their number to the calendar's length.
    fn work_to_load(&self, whole: &Span) -> usize {
        let sampled_days = whole.days.count().min(2 * (lookback_days(whole.calendar) + 1));
        let sample = whole.with_same_rules(whole.calendar, Days::at_indices(0..sampled_days));
        let size = self.initial.tactic.recipe().size(&sample, self.limits);
        let literals = size.map_or(MAX_LITERALS, |size| size.literals);
        (literals / sampled_days).saturating_mul(whole.days.count())
    }

    /// Returns the limits for an attempt to decide the calendar in blocks of days. If the attempt
    /// runs out of work, the caller loads the whole formula, which is slow if the formula is large.
    /// So the attempt may do at least as much work as that loading would take, unless the planner's
    /// own budget is smaller.
    fn limits_of_a_try(&self, whole: &Span) -> Limits {
        self.limits.at_most(self.work_to_load(whole).max(BRIEF_WORK))
    }

    /// Decides the calendar in blocks, with the unit clauses `units`. Returns `None` if a limit is
    /// reached.
    fn try_blocks(
        &self,
        whole: &Span,
        units: &[Assumption],
    ) -> Result<Option<Decision>, SolveError> {
        let mut planner = self.with_limits(self.limits_of_a_try(whole));
        unless_a_limit(planner.decide_with(whole.calendar, units, &|_| ()))
    }

    /// Loads the whole formula, and searches it briefly. The loading counts against the caller's
    /// budget. Returns `None` if a limit is reached.
    fn try_whole(&self, whole: &Span) -> Result<Option<Decision<Solution>>, SolveError> {
        let budget = self.limits.work().unwrap_or(usize::MAX);
        let Some(work_left) = budget.checked_sub(self.work_to_load(whole)) else { return Ok(None) };
        unless_a_limit(self.decide_whole(whole, self.limits.with_work(work_left.min(BRIEF_WORK))))
    }

    /// Finds the days that the constraints mention, not counting the unit clauses on position
    /// variables. It solves one block that has all those days, together with the constraints on
    /// that block. Then it fixes the positions that the model gives to those days, and plans the
    /// rest of the calendar.
    ///
    /// Returns `None` if the block is longer than half of the calendar, if no legal plan has the
    /// fixed positions, or if a limit is reached.
    fn try_the_constrained_days(
        &self,
        whole: &Span,
        mut units: Vec<Assumption>,
    ) -> Result<Option<Decision<Solution>>, SolveError> {
        let clauses = whole.constraint_clauses().filter(|clause| whole.as_unit(clause).is_none());
        let positions = clauses.flatten().filter_map(|lit| whole.day_and_position(lit.var()));
        let mentioned: BTreeSet<Day> = positions.map(|(day, _)| day).collect();
        let days = with_a_margin(whole, &mentioned);
        if days.count() > whole.days.count() / 2 {
            return Ok(None);
        }

        let block = self.decide_block(whole, days, self.limits_of_a_try(whole));
        let BlockModel { positions, auxiliary_values } = match unless_a_limit(block)? {
            Some(Decision::Feasible(model)) => model,
            Some(Decision::Infeasible(impossible)) => {
                return Ok(Some(Decision::Infeasible(impossible)));
            }
            None => return Ok(None),
        };
        for (day, position) in days.iter().zip(positions) {
            if mentioned.contains(&day) {
                units.push(Assumption { day, position, is_there: true });
            }
        }
        units.sort_by_key(|unit| unit.day);
        let Some(Decision::Feasible(plan)) = self.try_blocks(whole, &units)? else {
            return Ok(None);
        };
        checked_solution(whole, Solution { plan, auxiliary_values }).map(Some)
    }

    fn decide_whole(&self, whole: &Span, limits: Limits) -> Result<Decision<Solution>, SolveError> {
        match self.decide_block(whole, whole.days, limits)? {
            Decision::Feasible(BlockModel { positions, auxiliary_values }) => {
                let plan = checked_plan(positions, whole.calendar)?;
                checked_solution(whole, Solution { plan, auxiliary_values })
            }
            Decision::Infeasible(impossible) => Ok(Decision::Infeasible(impossible)),
        }
    }

    /// Solves the formula of `days`, together with every constraint that mentions no day outside
    /// them.
    fn decide_block(
        &self,
        whole: &Span,
        days: Days,
        limits: Limits,
    ) -> Result<Decision<BlockModel>, SolveError> {
        let constraints = whole.constraints_within(days);
        let unconstrained = whole.with_same_rules(whole.calendar, days);
        let block = unconstrained.with_constraints(&constraints);
        let mut tactic = self.initial.tactic;
        let model = tactic.attempt(limits, |recipe, limits| {
            let mut engine = Engine::load(&block, recipe, limits)?;
            let Some(positions) = engine.positions(&block, &[])? else { return Ok(None) };
            let auxiliary_values = block.auxiliary_values(&engine.model(block.common_variables()));
            Ok(Some(BlockModel { positions, auxiliary_values }))
        })?;
        let impossible =
            ImpossibleDays { days, tactic, units: Vec::new(), had_all_constraints: true };
        Ok(model.map_or(Decision::Infeasible(impossible), Decision::Feasible))
    }
}

impl From<Decision<Solution>> for Verdict {
    fn from(decision: Decision<Solution>) -> Verdict {
        match decision {
            Decision::Feasible(solution) => Verdict::Feasible(solution.plan),
            Decision::Infeasible(_) => Verdict::Infeasible,
        }
    }
}

/// Returns the days from the first to the last of the `mentioned` days, with a margin on each side.
/// The margin is one day more than [`lookback_days`], so normally it is one window of `max_dry + 1`
/// days. The margin makes it likely that the block's positions can be extended to a legal plan.
fn with_a_margin(whole: &Span, mentioned: &BTreeSet<Day>) -> Days {
    let inner = Days::covering(mentioned.iter().copied()).unwrap_or(Days::only(Day::FIRST));
    let margin = lookback_days(whole.calendar) + 1;
    let start = inner.first.index().saturating_sub(margin);
    let end = (inner.last.number() + margin).min(whole.days.count());
    Days::at_indices(start..end)
}

/// Returns `Ok(None)` if the search has reached a limit, so that the caller can try its next
/// method. Any other error is passed on.
fn unless_a_limit<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(error) if error.is_a_limit() => Ok(None),
        Err(error) => Err(error),
    }
}

/// Checks that the solution satisfies every constraint, and returns it as a decision.
fn checked_solution(whole: &Span, solution: Solution) -> Result<Decision<Solution>, SolveError> {
    match whole.first_false_constraint(&solution.plan, &solution.auxiliary_values) {
        None => Ok(Decision::Feasible(solution)),
        Some(_) => Err(SolveError::Inconsistent),
    }
}
