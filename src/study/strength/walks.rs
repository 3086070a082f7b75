//! Draws prefixes of plans by random walks. The prefixes do not depend on the formula under study,
//! so all formulas are measured on the same samples.
//!
//! Each day, a walk moves to a random position that breaks no rule on that day. The solver then
//! decides whether the route so far can be extended to a legal plan. If it cannot, the route is a
//! *dead end*, and the walk stops. Otherwise the walk stops on the calendar's last day.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::position_vars;
use crate::cnf::Lit;
use crate::encoding::Span;
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Plan, Position, Violation};
use crate::solver::{PlanFinder, SolveError};

/// Limits the number of [`FeasiblePrefix`] samples. A sample is costly: for every position on every
/// later day, the solver may have to search for a legal plan that uses that position. The maximum
/// number of samples is this constant divided by the calendar's length. For example, a calendar of
/// 14 days gets at most 100 prefixes.
const CLASSIFICATION_BUDGET: usize = 1400;

/// The prefixes on which formulas are measured.
pub struct Samples {
    /// The dead ends that the walks reached, without duplicates.
    pub dead_ends: Vec<Vec<Position>>,
    pub feasible_prefixes: Vec<FeasiblePrefix>,
}

/// A prefix that can be extended to a legal plan. The position variables of all the later days are
/// divided into `live` and `dead`.
pub struct FeasiblePrefix {
    pub prefix: Vec<Position>,
    /// The position variables that are true in at least one legal plan that starts with the prefix.
    pub live: Vec<Lit>,
    /// The position variables that are false in every legal plan that starts with the prefix.
    pub dead: Vec<Lit>,
}

struct Walker<'a> {
    span: &'a Span<'a>,
    solver: PlanFinder<'a>,
    random: Random,
    /// A cache of whether each prefix can be extended to a legal plan. It saves searches, because
    /// many walks start in the same way.
    extends: FxHashMap<Vec<Position>, bool>,
}

impl Samples {
    /// Makes `walks` random walks, and collects their prefixes. `progress` is called after each
    /// walk.
    pub fn new(
        span: &Span,
        walks: usize,
        seed: u64,
        limits: Limits,
        progress: &dyn Fn(),
    ) -> Result<Samples, SolveError> {
        let solver = PlanFinder::new(span, limits);
        let random = Random::new(seed);
        let mut walker = Walker { span, solver, random, extends: FxHashMap::default() };
        let mut dead_ends = IndexSet::new();
        let mut prefixes = IndexSet::new();
        let mut feasible_prefixes = Vec::new();
        for _ in 0..walks {
            limits.check_time()?;
            let (route, is_dead_end) = walker.walk()?;
            // Every shorter prefix of the route can be extended to a legal plan, so one of them is
            // picked at random.
            if route.len() > 1
                && feasible_prefixes.len() < CLASSIFICATION_BUDGET.div_ceil(span.days.count())
            {
                let prefix = route[..1 + walker.random.below(route.len() - 1)].to_vec();
                if prefixes.insert(prefix.clone()) {
                    feasible_prefixes.push(walker.classify_later_positions(prefix)?);
                }
            }
            if is_dead_end {
                dead_ends.insert(route);
            }
            progress();
        }
        Ok(Samples { dead_ends: dead_ends.into_iter().collect(), feasible_prefixes })
    }
}

impl Walker<'_> {
    /// Makes one walk, and returns its route and whether that route is a dead end. Any other route
    /// is a complete legal plan, or is empty because day 1 has no legal position.
    fn walk(&mut self) -> Result<(Vec<Position>, bool), SolveError> {
        let mut route = Vec::new();
        while route.len() < self.span.days.count() {
            let next =
                self.span.positions().filter(|&at| self.breaks_no_rule(&route, at)).collect_vec();
            // `next` can be empty only on day 1. On later days, the route so far is known to extend
            // to a legal plan.
            if next.is_empty() {
                break;
            }
            route.push(self.random.pick(&next));
            if !self.extends(&route)? {
                return Ok((route, true));
            }
        }
        Ok((route, false))
    }

    fn breaks_no_rule(&self, route: &[Position], next: Position) -> bool {
        let longer = Plan::new([route, &[next]].concat());
        matches!(longer.check(self.span.calendar), Ok(()) | Err(Violation::Length { .. }))
    }

    fn extends(&mut self, route: &[Position]) -> Result<bool, SolveError> {
        if let Some(&known) = self.extends.get(route) {
            return Ok(known);
        }
        let extends = self.solver.plan_with(&position_vars(self.span, route))?.is_some();
        self.extends.insert(route.into(), extends);
        Ok(extends)
    }

    fn classify_later_positions(
        &mut self,
        prefix: Vec<Position>,
    ) -> Result<FeasiblePrefix, SolveError> {
        let span = self.span;
        let given = position_vars(span, &prefix);
        let mut live = Vec::new();
        let mut dead = Vec::new();
        // `taken` holds the position variables of all the plans found so far. They are known to be
        // live, so they need no search of their own.
        let mut taken = FxHashSet::default();
        for day in span.days.iter().skip(prefix.len()) {
            for at in span.at_any(day, span.geometry.positions()) {
                if !taken.contains(&at) {
                    let plan = self.solver.plan_with(&[&given[..], &[at]].concat())?;
                    taken
                        .extend(plan.iter().flat_map(|plan| position_vars(span, plan.positions())));
                }
                if taken.contains(&at) { live.push(at) } else { dead.push(at) }
            }
        }
        Ok(FeasiblePrefix { prefix, live, dead })
    }
}
