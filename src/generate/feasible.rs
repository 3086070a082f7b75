//! Builds a feasible calendar by adding festivals to an empty one. A festival is kept only if the
//! calendar still has a legal plan afterwards.
//!
//! Which festivals are kept depends only on whether a plan exists, and not on which plan the solver
//! finds. So a change to the solver does not change the calendar.

use itertools::Itertools;

use super::{GenerateError, Generator};
use crate::cnf::Lit;
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival};
use crate::solver::{PlanFinder, SolveError};

/// The largest number of days in a barely feasible calendar. Each added festival may need the whole
/// calendar to be solved again, so the time grows with the square of the days.
const LONGEST_BARELY_FEASIBLE: usize = 1000;

/// The default density for a barely feasible calendar. On the contest's 16 villages, about 2.5
/// festivals per day are tried.
#[cfg(feature = "cli")]
pub const BARELY_FEASIBLE_DENSITY: f64 = 0.16;

impl Generator {
    /// Makes a feasible calendar with few legal plans. Each possible festival becomes a candidate
    /// with probability `density`, and the candidates are tried in random order.
    pub fn barely_feasible(
        &mut self,
        last: Day,
        density: f64,
        limits: Limits,
    ) -> Result<Calendar, GenerateError> {
        if last.number() > LONGEST_BARELY_FEASIBLE {
            return Err(GenerateError::TooLong(LONGEST_BARELY_FEASIBLE));
        }
        let scattered = self.scattered(last, density);
        let mut tries = scattered.festivals().map(|festival| vec![festival]).collect_vec();
        self.random.shuffle(&mut tries);
        self.keeping_a_plan(last, &tries, limits)
    }

    /// Tries to add each group of festivals in turn. A group is kept if the calendar stays feasible
    /// with all of its festivals, and is dropped completely otherwise.
    pub(crate) fn keeping_a_plan(
        &self,
        last: Day,
        groups: &[Vec<Festival>],
        limits: Limits,
    ) -> Result<Calendar, GenerateError> {
        let empty = Calendar::empty(self.rules, last);
        let span = Span::whole(&empty);
        let mut solver = PlanFinder::new(&span, limits);
        let Some(mut plan) = solver.plan_with(&[])? else {
            // Even the empty calendar has no plan. So `plan_from_solver` must fail too. It is
            // called because its error names the first day that no legal plan reaches.
            self.plan_from_solver(last, limits)?;
            return Err(SolveError::Inconsistent.into());
        };

        let mut calendar = empty.clone();
        // These literals forbid the positions that would rain on a festival that was kept. They are
        // given to the solver as assumptions.
        let mut barred: Vec<Lit> = Vec::new();
        for group in groups {
            let kept = barred.len();
            let mut bars_the_plan = false;
            for &Festival { day, village } in group {
                for &position in span.geometry.covering(village) {
                    barred.push(!span.at(day, position));
                    bars_the_plan |= plan.on(day) == Some(position);
                }
            }
            // The solver is needed only if the current plan rains on one of the new festivals.
            if bars_the_plan {
                let Some(another) = solver.plan_with(&barred)? else {
                    barred.truncate(kept);
                    continue;
                };
                plan = another;
            }
            for &festival in group {
                calendar.add(festival);
            }
        }
        Ok(calendar)
    }
}
