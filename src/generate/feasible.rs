//! Adds festivals to an empty calendar, and keeps only those that leave it a plan.
//!
//! Which are kept depends on the rules alone, not on the plans that the solver finds.

use itertools::Itertools;

use super::{GenerateError, Generator};
use crate::cnf::Lit;
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival};
use crate::solver::{PlanFinder, SolveError};

/// A try may solve the whole calendar again, so the time grows with the square of the days.
const LONGEST_BARELY_FEASIBLE: usize = 1000;

/// About 2.5 tries a day on the contest's grid.
#[cfg(feature = "cli")]
pub const BARELY_FEASIBLE_DENSITY: f64 = 0.16;

impl Generator {
    /// Each festival is tried with probability `density`, in random order.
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

    /// Tries each group of festivals in turn, and keeps or drops it as a whole.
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
            // This must fail too, and its error names the first impossible day.
            self.solvers_plan(last, limits)?;
            return Err(SolveError::Inconsistent.into());
        };

        let mut calendar = empty.clone();
        // The positions that the kept festivals bar, as assumptions.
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
