//! Generates random calendars from a seed. They are used by the commands `generate`, `stress` and
//! `audit` among others, and by this crate's own tests.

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

/// The densities that [`Generator::any_kind`] uses for [`Placement::Scattered`]. A *density* is the
/// probability that a given village holds a festival on a given day. These densities are low,
/// because a few festivals in random places are enough to make a calendar infeasible.
const SCATTERED_DENSITIES: [f64; 5] = [0.02, 0.05, 0.1, 0.15, 0.25];
/// The densities that [`Generator::any_kind`] uses for [`Placement::Planted`] calendars. The
/// densities can be high, because such a calendar is feasible at any density.
const PLANTED_DENSITIES: [f64; 4] = [0.1, 0.3, 0.6, 1.0];

/// The method by which the festivals of a generated calendar are placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// Festivals are placed at random, except that none is under the cloud on day 1.
    Scattered,
    /// A legal plan is chosen first, and festivals are placed only where that plan brings no rain.
    /// So the calendar is feasible.
    Planted,
    /// Two calendars are made, which differ by only one day. The first is a random calendar that
    /// ends on the first day that no legal plan reaches, so it is infeasible. The second is the
    /// same calendar without that day, so it is feasible.
    Edge,
    /// Random festivals are added one at a time, and each is kept only if the calendar stays
    /// feasible. Such a calendar has few legal plans, and many partial plans that cannot be
    /// completed.
    BarelyFeasible,
}

/// The reason why no calendar of the requested kind could be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// A feasible calendar was requested, but under these rules no legal plan reaches this day,
    /// even with no festivals.
    #[error(
        "these rules allow no feasible calendar of this length: even with no festivals, day {0} is impossible"
    )]
    NoPlan(Day),
    /// [`Placement::Edge`] needs a feasible calendar of at least one day, but these rules make day
    /// 1 impossible.
    #[error(
        "a calendar of the kind `edge` needs a possible day before an impossible one, but these rules make day 1 impossible"
    )]
    NoFirstDay,
    /// [`Placement::Edge`] needs at least 2 days, but only 1 was requested.
    #[error(
        "a calendar of the kind `edge` needs at least 2 days: a possible day, and then an impossible one"
    )]
    OneDay,
    /// Too many days were requested for [`Placement::BarelyFeasible`]. The number is the largest
    /// allowed number of days.
    #[error("a barely feasible calendar may have at most {0} days")]
    TooLong(usize),
    /// The number of days is 0, or more than a million.
    #[error(transparent)]
    Days(#[from] CalendarError),
    /// The SAT solver, which some kinds of calendar need, stopped without a verdict.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// Makes a sequence of random calendars under one set of rules. The seed determines the sequence.
pub struct Generator {
    rules: Rules,
    pub(crate) random: Random,
}

impl Generator {
    pub fn new(rules: Rules, seed: u64) -> Generator {
        Generator { rules, random: Random::new(seed) }
    }

    /// Makes one calendar that ends on day `last`. For [`Placement::Edge`] it makes two calendars,
    /// which may end earlier.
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

    /// Makes test input for a user's program, of a randomly chosen kind: one scattered calendar,
    /// two copies of a planted calendar, or the two calendars of [`Placement::Edge`]. Their maximum
    /// number of days is chosen at random from `lengths`. Returns an empty list if no calendar of
    /// the chosen kind can be made.
    pub fn any_kind(
        &mut self,
        lengths: &[usize],
        limits: Limits,
    ) -> Result<Vec<Calendar>, SolveError> {
        let longest = self.random.pick(lengths);
        // About half of the calls use the maximum length, at which a program's arrays are most
        // likely to overflow.
        let last = Day::from_index(self.random.below(2 * longest).min(longest - 1));
        let sparse = self.random.pick(&SCATTERED_DENSITIES);
        let dense = self.random.pick(&PLANTED_DENSITIES);
        // Half of the calls make the two calendars of `Placement::Edge`. A program that gets a rule
        // wrong usually gets the first impossible day wrong, and those two calendars detect that.
        let made = match self.random.below(4) {
            0 => Ok(vec![self.scattered(last, sparse)]),
            // The calendar is given twice, because a program that does not fully clear its tables
            // between data sets may fail only when a calendar is repeated.
            1 => self.planted(last, dense, limits).map(|calendar| vec![calendar; 2]),
            _ => self.edge(last, sparse, limits).map(Vec::from),
        };
        match made {
            Err(GenerateError::Solve(error)) => Err(error),
            made => Ok(made.unwrap_or_default()),
        }
    }

    /// Makes a calendar in which each village holds a festival on each day with probability
    /// `density`, except for the villages under the cloud on day 1.
    pub fn scattered(&mut self, last: Day, density: f64) -> Calendar {
        self.around(&Plan::new(vec![self.rules.start()]), last, density)
    }

    /// Makes a feasible calendar. It first chooses a legal plan. Then, on each day, each village
    /// that the plan leaves dry holds a festival with probability `density`.
    pub fn planted(
        &mut self,
        last: Day,
        density: f64,
        limits: Limits,
    ) -> Result<Calendar, GenerateError> {
        let plan = match walk::random_plan(&self.rules, last, &mut self.random) {
            Some(plan) => plan,
            None => self.plan_from_solver(last, limits)?,
        };
        Ok(self.around(&plan, last, density))
    }

    /// Uses the SAT solver to find a legal plan for a calendar with no festivals.
    ///
    /// A seed should give the same calendar in every release, so this plan should not change when
    /// the solver is tuned. The search therefore starts with the `direct` encoding, whose clauses
    /// never change. It also does not use a *growing prefix*, which is the planner's method for the
    /// first days on a large grid (see `docs/blocks.md`), because that method has several tuned
    /// constants.
    fn plan_from_solver(&self, last: Day, limits: Limits) -> Result<Plan, GenerateError> {
        let empty = Calendar::empty(self.rules, last);
        let tactic = Tactic::starting_with(Encoding::Direct, None, &self.rules);
        let mut planner = Planner::new(&self.rules, tactic, limits).without_a_prefix();
        let mut plan = Vec::new();
        if let Some(day) = planner.first_impossible_day(&mut plan, &empty, &|_| ())? {
            return Err(GenerateError::NoPlan(day));
        }
        Ok(checked_plan(plan, &empty)?)
    }

    /// Makes an infeasible calendar that ends on its first impossible day, and a feasible copy
    /// without that day. It starts from a scattered calendar, and adds random festivals for as long
    /// as that calendar is feasible.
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
        // `more` is the number of festivals to add in the next round. It starts at one for every 8
        // days, and grows by half in each round, so few rounds are needed. The loop ends, because a
        // day with a festival in every village is impossible.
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

    /// Makes a calendar in which `plan` rains on no festival. On each day, each village that the
    /// plan leaves dry holds a festival with probability `density`. The plan may end before the
    /// calendar does.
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
