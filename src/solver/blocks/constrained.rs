//! The default path under side constraints.
//!
//! A unit clause on a position is about one day, as a festival is, so the blocks take it. Any other
//! clause may join days that are far apart. The blocks then decide the calendar without it, and the
//! whole formula is solved only if their plan breaks it.

use super::{Decision, Impossible, Planner};
use crate::encoding::{Constraints, Span};
use crate::problem::{Calendar, Verdict};
use crate::solver::engine::BRIEF_WORK;
use crate::solver::{SolveError, satisfies_constraints, solve_whole};

impl Planner {
    /// As [`Self::decide`], for plans that satisfy the `constraints`.
    pub fn decide_under(
        &mut self,
        calendar: &Calendar,
        constraints: Option<&Constraints>,
        progress: &dyn Fn(usize),
    ) -> Result<Decision, SolveError> {
        let geometry = self.geometry.clone();
        let span = Span { calendar, days: calendar.days(), geometry, constraints };
        let units = span.units();
        let has_only_units = units.len() == span.constraint_clauses().count();
        let decision = if has_only_units {
            self.decide_with(calendar, &units, progress)?
        } else {
            // The other clauses may make a hard calendar easy. So the blocks and the whole formula
            // each get a short try first.
            let work = self.limits.work().unwrap_or(BRIEF_WORK).min(BRIEF_WORK);
            let mut brief = self.with_limits(self.limits.with_work(work));
            match brief.decide_with(calendar, &units, &|_| ()) {
                Err(SolveError::OutOfWork) => match brief.decide_whole(&span) {
                    Err(SolveError::OutOfWork) => self.decide_with(calendar, &units, &|_| ())?,
                    decided => return decided,
                },
                decided => decided?,
            }
        };
        let (Decision::Feasible(plan), Some(_)) = (&decision, constraints) else {
            return Ok(decision);
        };
        match satisfies_constraints(&span, plan, self.limits) {
            Ok(true) => Ok(decision),
            Ok(false) if has_only_units => Err(SolveError::Inconsistent),
            _ => self.decide_whole(&span),
        }
    }

    fn decide_whole(&self, span: &Span) -> Result<Decision, SolveError> {
        let mut tactic = self.first.tactic;
        let verdict =
            tactic.attempt(self.limits, |recipe, limits| solve_whole(span, recipe, limits));
        Ok(match verdict? {
            Verdict::Feasible(plan) => Decision::Feasible(plan),
            Verdict::Infeasible => Decision::Infeasible(Impossible {
                days: span.days,
                tactic,
                units: Vec::new(),
                needs_all_constraints: true,
            }),
        })
    }
}
