//! Seeded calendars, for users, for the stress test and for this crate's own tests.

mod random;
#[cfg(test)]
mod tests;
mod walk;

pub use random::Random;

use crate::encoding::Recipe;
use crate::problem::{Calendar, Day, Festival, Plan, Rules, Village};
use crate::solver::{Deadline, Planner, SolveError};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    #[error("these rules admit no plan to plant: even with no festival, day {0} is impossible")]
    NoPlan(Day),
    #[error(
        "an edge needs a possible day and then an impossible one, but these rules make day 1 impossible"
    )]
    NoFirstDay,
    #[error("an edge needs a possible day and then an impossible one: --days must be at least 2")]
    OneDay,
    #[error(transparent)]
    Solve(#[from] SolveError),
}

pub struct Generator {
    rules: Rules,
    pub(crate) random: Random,
}

impl Generator {
    pub fn new(rules: Rules, seed: u64) -> Generator {
        Generator { rules, random: Random::new(seed) }
    }

    /// Each village holds a festival with probability `density`, but none under day 1's cloud.
    pub fn scattered(&mut self, last: Day, density: f64) -> Calendar {
        self.around(&Plan::new(vec![self.rules.start()]), last, density)
    }

    /// A legal plan comes first; each village that it leaves dry holds a festival with
    /// probability `density`.
    pub fn planted(
        &mut self,
        last: Day,
        density: f64,
        deadline: Deadline,
    ) -> Result<Calendar, GenerateError> {
        let plan = match walk::random_plan(&self.rules, last, &mut self.random) {
            Some(plan) => plan,
            None => {
                let empty = Calendar::empty(self.rules, last);
                let mut planner = Planner::new(&empty, Recipe::FROZEN, deadline);
                if let Some(day) = planner.first_impossible_day(&empty)? {
                    return Err(GenerateError::NoPlan(day));
                }
                planner.finish(&empty)?
            }
        };
        Ok(self.around(&plan, last, density))
    }

    /// A scattered calendar cut at its first impossible day, and the same cut one day before.
    /// One that is feasible to the end gets more festivals until it is not.
    pub fn edge(
        &mut self,
        last: Day,
        density: f64,
        deadline: Deadline,
    ) -> Result<[Calendar; 2], GenerateError> {
        if last == Day::FIRST {
            return Err(GenerateError::OneDay);
        }
        let recipe = Recipe::default_for(&self.rules);
        let mut calendar = self.scattered(last, density);
        let mut more = last.number().div_ceil(8);
        loop {
            if let Some(day) =
                Planner::new(&calendar, recipe, deadline).first_impossible_day(&calendar)?
            {
                let before = day.back(1).ok_or(GenerateError::NoFirstDay)?;
                return Ok([calendar.until(day), calendar.until(before)]);
            }
            for _ in 0..more {
                let day = Day::from_index(1 + self.random.below(last.index()));
                let village = Village::from_index(self.random.below(self.rules.village_count()));
                calendar.add(Festival { day, village });
            }
            more += more.div_ceil(2);
        }
    }

    /// Each village that `plan` leaves dry holds a festival with probability `density`.
    pub(crate) fn around(&mut self, plan: &Plan, last: Day, density: f64) -> Calendar {
        let mut calendar = Calendar::empty(self.rules, last);
        for day in calendar.days().iter() {
            for village in self.rules.villages().filter(|_| self.random.chance(density)) {
                calendar.add(Festival { day, village });
            }
            for village in plan.on(day).into_iter().flat_map(|position| self.rules.under(position))
            {
                calendar.cancel(Festival { day, village });
            }
        }
        calendar
    }
}
