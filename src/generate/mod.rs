//! Seeded calendars, for users, for the stress test and for this crate's own tests.

mod feasible;
mod random;
#[cfg(test)]
mod tests;
mod walk;

#[cfg(feature = "cli")]
pub use feasible::BARELY_FEASIBLE_DENSITY;
pub use random::Random;

use crate::encoding::Encoding;
use crate::limits::Limits;
use crate::problem::{Calendar, CalendarError, Day, Festival, Plan, Rules, Village};
use crate::solver::{Planner, SolveError, Tactic, checked_plan};

/// Scattered festivals soon leave no plan, so few are enough. Around a plan there may be any
/// number.
const SPARSE: [f64; 5] = [0.02, 0.05, 0.1, 0.15, 0.25];
const DENSE: [f64; 4] = [0.1, 0.3, 0.6, 1.0];

/// How a generated calendar's festivals are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Anywhere but under the cloud's start on day 1.
    Scattered,
    /// Around a legal plan, so that the calendar is feasible.
    Planted,
    /// In a pair: cut at the first impossible day, and one day before.
    Edge,
    /// Tried one by one, and each kept only if a plan remains. Such a calendar has few plans and
    /// many dead ends.
    BarelyFeasible,
}

/// Why no calendar of the kind could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// Even an empty calendar is impossible from this day.
    #[error("these rules admit no plan to plant: even with no festival, day {0} is impossible")]
    NoPlan(Day),
    /// The rules make day 1 impossible, so there is no edge.
    #[error(
        "an edge needs a possible day and then an impossible one, but these rules make day 1 impossible"
    )]
    NoFirstDay,
    /// One day has no edge.
    #[error("an edge needs a possible day and then an impossible one, so at least 2 days")]
    OneDay,
    /// A barely feasible calendar may have at most this many days.
    #[error("a barely feasible calendar may have at most {0} days")]
    TooLong(usize),
    /// There are no days, or too many.
    #[error(transparent)]
    Days(#[from] CalendarError),
    /// The solver, which a plan or an edge may need, gave no verdict.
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

    /// One calendar, or the two of an edge.
    pub fn make(
        &mut self,
        placement: Placement,
        last: Day,
        density: f64,
        limits: Limits,
    ) -> Result<Vec<Calendar>, GenerateError> {
        let calendars = match placement {
            Placement::Scattered => vec![self.scattered(last, density)],
            Placement::Planted => vec![self.planted(last, density, limits)?],
            Placement::Edge => self.edge(last, density, limits)?.into(),
            Placement::BarelyFeasible => vec![self.barely_feasible(last, density, limits)?],
        };
        limits.check_time().map_err(SolveError::from)?;
        Ok(calendars)
    }

    /// For testing a program: a scattered calendar, a planted one twice, or the pair at an edge, of
    /// up to one of the `lengths`. Empty if the rules have no calendar of the kind that is drawn.
    pub fn any_kind(&mut self, lengths: &[usize]) -> Result<Vec<Calendar>, SolveError> {
        let longest = self.random.pick(lengths);
        // Half are at full length, where tables overflow.
        let last = Day::from_index(self.random.below(2 * longest).min(longest - 1));
        let sparse = self.random.pick(&SPARSE);
        let dense = self.random.pick(&DENSE);
        // Half are edges, since a wrong rule most often moves the first impossible day.
        let made = match self.random.below(4) {
            0 => Ok(vec![self.scattered(last, sparse)]),
            // Twice, since a table that is not fully cleared may fail only on a repeat.
            1 => self.planted(last, dense, Limits::NONE).map(|calendar| vec![calendar; 2]),
            _ => self.edge(last, sparse, Limits::NONE).map(Vec::from),
        };
        match made {
            Err(GenerateError::Solve(error)) => Err(error),
            made => Ok(made.unwrap_or_default()),
        }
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
        limits: Limits,
    ) -> Result<Calendar, GenerateError> {
        let plan = match walk::random_plan(&self.rules, last, &mut self.random) {
            Some(plan) => plan,
            None => self.solvers_plan(last, limits)?,
        };
        Ok(self.around(&plan, last, density))
    }

    /// It starts on `direct`, which is frozen, and grows no prefix, so that tuning leaves a seed's
    /// calendar as it is.
    fn solvers_plan(&self, last: Day, limits: Limits) -> Result<Plan, GenerateError> {
        let empty = Calendar::empty(self.rules, last);
        let tactic = Tactic::starting_with(Encoding::Direct, None, &self.rules);
        let mut planner = Planner::new(&self.rules, tactic, limits).without_a_prefix();
        let mut plan = Vec::new();
        if let Some(day) = planner.first_impossible_day(&mut plan, &empty, &|_| ())? {
            return Err(GenerateError::NoPlan(day));
        }
        Ok(checked_plan(plan, &empty)?)
    }

    /// A scattered calendar cut at its first impossible day, and the same cut one day before.
    /// One that is feasible to the end gets more festivals until it is not.
    pub fn edge(
        &mut self,
        last: Day,
        density: f64,
        limits: Limits,
    ) -> Result<[Calendar; 2], GenerateError> {
        if last == Day::FIRST {
            return Err(GenerateError::OneDay);
        }
        let mut planner = Planner::new(&self.rules, Tactic::default_for(&self.rules), limits);
        let mut calendar = self.scattered(last, density);
        // About one a week at first, and half as many again each time, so that the rounds are few.
        // They end, since a day with a festival in every village is impossible.
        let mut more = last.number().div_ceil(8);
        loop {
            if let Some(day) = planner.first_impossible_day(&mut Vec::new(), &calendar, &|_| ())? {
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
