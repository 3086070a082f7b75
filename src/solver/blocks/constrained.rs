//! Decides a calendar under side constraints. "Side constraints" in `docs/blocks.md` describes the
//! steps.
//!
//! A unit clause on a position variable mentions one day, as a festival does, so it is added to
//! each block that has that day. Any other clause may join days that are far apart. So the calendar
//! is first decided in blocks without those clauses. If it is infeasible then, it is infeasible
//! with them too. If the plan that is found satisfies them, it is the answer. Only otherwise are
//! they given to the solver: first with the days that they mention, and last with the whole formula.

use std::collections::BTreeSet;

use super::{Decision, Impossible, Planner, checked_plan, lookback_days};
use crate::encoding::{Constraints, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar, Day, Days, Position, Verdict};
use crate::solver::{
    BRIEF_WORK, CONFIRMING_WORK, Engine, Solution, SolveError, find_auxiliary_values,
};

/// Loading one literal into varisat counts as this much work, in the units of `engine.rs`.
const WORK_PER_LITERAL: usize = 2;

/// A model of the formula of some days, together with the constraints on those days.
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

        // The other clauses may make a hard calendar easy. So the blocks, and then the whole
        // formula, each get a try with a budget, before the blocks get all the time that they need.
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

    /// Returns the limits of a try. Every try has the same budget, which is enough to load the
    /// whole formula and to search it briefly. So a large formula is loaded only after the blocks
    /// have done about as much work as the loading takes.
    fn limits_of_a_try(&self, whole: &Span) -> Limits {
        self.limits.at_most(work_to_load(whole).saturating_add(BRIEF_WORK))
    }

    /// Decides the calendar in blocks under the `units`. Returns `None` if a limit is reached.
    fn try_blocks(
        &self,
        whole: &Span,
        units: &[Assumption],
    ) -> Result<Option<Decision>, SolveError> {
        let mut planner = self.with_limits(self.limits_of_a_try(whole));
        unless_a_limit(planner.decide_with(whole.calendar, units, &|_| ()))
    }

    /// Solves the whole formula, with the budget that is left after loading it. Returns `None` if
    /// a limit is reached.
    fn try_whole(&self, whole: &Span) -> Result<Option<Decision<Solution>>, SolveError> {
        let budget = self.limits_of_a_try(whole).work().unwrap_or_default();
        let Some(work_left) = budget.checked_sub(work_to_load(whole)) else { return Ok(None) };
        unless_a_limit(self.decide_whole(whole, self.limits.with_work(work_left)))
    }

    /// Solves the constraints together with one block, which has the days that they mention. The
    /// positions of those days are then fixed, and the calendar is planned around them.
    ///
    /// Returns `None` if the block is not much shorter than the calendar, if no legal plan has the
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

    /// Solves the formula of `days`, together with every constraint that mentions no other day.
    fn decide_block(
        &self,
        whole: &Span,
        days: Days,
        limits: Limits,
    ) -> Result<Decision<BlockModel>, SolveError> {
        let constraints = whole.constraints_within(days);
        let block =
            Span { constraints: Some(&constraints), ..whole.with_same_rules(whole.calendar, days) };
        let mut tactic = self.first.tactic;
        let model = tactic.attempt(limits, |recipe, limits| {
            let mut engine = Engine::load(&block, recipe, limits)?;
            let Some(positions) = engine.positions(&block, &[])? else { return Ok(None) };
            let auxiliary_values = block.auxiliary_values(&engine.model(block.common_variables()));
            Ok(Some(BlockModel { positions, auxiliary_values }))
        })?;
        let impossible =
            Impossible { days, tactic, units: Vec::new(), needs_all_constraints: true };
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

/// Returns the days from the first to the last of the `mentioned` days, and one window of rain on
/// each side. The margin makes it likely that a legal plan can have the block's positions.
fn with_a_margin(whole: &Span, mentioned: &BTreeSet<Day>) -> Days {
    let inner = Days::covering(mentioned.iter().copied()).unwrap_or(Days::only(Day::FIRST));
    let margin = lookback_days(whole.calendar) + 1;
    let start = inner.first.index().saturating_sub(margin);
    let end = (inner.last.number() + margin).min(whole.days.count());
    Days::at_indices(start..end)
}

/// Estimates the work of loading the whole formula, without writing it. A position variable occurs
/// about once for each other position, and once in each window of each village under the cloud.
fn work_to_load(whole: &Span) -> usize {
    let (height, width) = whole.rules().cloud();
    let window = lookback_days(whole.calendar) + 1;
    let occurrences = whole.geometry.positions().len() + height * width * window;
    whole.position_variables().saturating_mul(occurrences).saturating_mul(WORK_PER_LITERAL)
}

/// Turns the error of a search that has reached a limit into `None`, so that the next method runs.
fn unless_a_limit<T>(result: Result<T, SolveError>) -> Result<Option<T>, SolveError> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(error) if error.is_a_limit() => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns the solution as a decision, after evaluating every constraint under it.
fn checked_solution(whole: &Span, solution: Solution) -> Result<Decision<Solution>, SolveError> {
    match whole.first_false_constraint(&solution.plan, &solution.auxiliary_values) {
        None => Ok(Decision::Feasible(solution)),
        Some(_) => Err(SolveError::Inconsistent),
    }
}
