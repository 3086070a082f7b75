//! Draws prefixes of plans by random walks. They do not depend on the formula under study.
//!
//! Each day a walk takes any position that breaks no rule that day, and the solver is asked whether
//! a legal plan goes on from there. The first prefix from which none does is a *dead end*.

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

/// To classify a prefix's later positions takes a search for each. So only as many prefixes are
/// classified as make this many days: 100 of a fortnight.
const DAYS_TO_CLASSIFY: usize = 1400;

pub struct Samples {
    /// Each is there once.
    pub dead_ends: Vec<Vec<Position>>,
    pub feasible_prefixes: Vec<FeasiblePrefix>,
}

/// A prefix from which a legal plan goes on, with the position variables of all its later days.
pub struct FeasiblePrefix {
    pub prefix: Vec<Position>,
    /// Some such plan takes each of these.
    pub live: Vec<Lit>,
    /// None takes any of these.
    pub dead: Vec<Lit>,
}

struct Walker<'a> {
    span: &'a Span<'a>,
    solver: PlanFinder<'a>,
    random: Random,
    /// For each prefix: whether a plan goes on. Walks share their first days.
    extends: FxHashMap<Vec<Position>, bool>,
}

impl Samples {
    /// `progress` is called after each walk.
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
            // All but the route's last day go on.
            if route.len() > 1
                && feasible_prefixes.len() < DAYS_TO_CLASSIFY.div_ceil(span.days.count())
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
    /// A route, and whether it is a dead end. If not, it is a whole plan, or empty.
    fn walk(&mut self) -> Result<(Vec<Position>, bool), SolveError> {
        let mut route = Vec::new();
        while route.len() < self.span.days.count() {
            let next =
                self.span.positions().filter(|&at| self.breaks_no_rule(&route, at)).collect_vec();
            // Only day 1 can have none, since a plan goes on from each earlier route.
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
        // One plan shows a position on each day to be live.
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
