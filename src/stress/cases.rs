//! The inputs that a program is tried on.

use itertools::{Itertools, chain};

use crate::generate::{BARELY_FEASIBLE_DENSITY, GenerateError, Generator};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival, Plan, Position, Rules};
use crate::solver::SolveError;
use crate::trial::{Inputs, Length};

/// Many data sets go into one input, since a program may be slow to start.
const SETS_PER_INPUT: usize = 16;

// The lengths lie around the contest's window of 7 days, where most mistakes show.
/// Each empty calendar is tried up to two windows and a day.
const LONGEST_EMPTY: usize = 15;
/// A last day with no room for the cloud is tried up to a window and a day.
const LATEST_FULL_DAY: usize = 8;
/// Under a longer dry limit, to stay put until the limit is no short calendar.
const LONGEST_STAY: usize = 30;
const FIXED_LENGTHS: [usize; 3] = [10, 12, 16];
const SHORT_LENGTHS: [usize; 6] = [4, 8, 10, 12, 16, 30];

/// The lengths of barely feasible calendars. A shorter one has too few dead ends to show a mistake.
const SHORT_BARELY_FEASIBLE: usize = 30;
const LONG_BARELY_FEASIBLE: usize = 60;

pub struct Cases {
    rules: Rules,
    /// No calendar has more days.
    longest: usize,
    // Two generators, so that the long calendars do not depend on how many short ones had time.
    for_short: Generator,
    for_long: Generator,
}

impl Cases {
    pub fn new(rules: Rules, seed: u64, longest: usize) -> Cases {
        let for_short = Generator::new(rules, seed);
        let for_long = Generator::new(rules, !seed);
        Cases { rules, longest, for_short, for_long }
    }

    fn empty(&self, days: usize) -> Calendar {
        Calendar::empty(self.rules, Day::from_index(days.clamp(1, self.longest) - 1))
    }

    /// For each village, a calendar with just its festival on the last day.
    fn single_festivals(&self, days: usize) -> impl Iterator<Item = Calendar> {
        let empty = self.empty(days);
        let day = empty.days().last;
        self.rules.villages().map(move |village| empty.with_only([Festival { day, village }]))
    }

    fn last_day_full(&self, days: usize) -> Calendar {
        let empty = self.empty(days);
        let day = empty.days().last;
        empty.with_only(self.rules.villages().map(|village| Festival { day, village }))
    }

    /// The calendar that leaves the cloud no way but `route`, be that legal or not.
    fn forcing(&self, route: Vec<Position>) -> Calendar {
        let last = Day::from_index(route.len() - 1);
        Generator::new(self.rules, 0).around(&Plan::new(route), last, 1.0)
    }

    /// Calendars that each turn on one rule: every first move, and staying put up to the dry limit.
    fn forced_routes(&self) -> impl Iterator<Item = Calendar> {
        let start = self.rules.start();
        let limit = self.rules.max_dry().min(LONGEST_STAY);
        let moves = self.rules.positions().map(move |to| vec![start, to]);
        let stays = (limit.saturating_sub(1).max(1)..=limit + 2).map(move |days| vec![start; days]);
        moves
            .chain(stays)
            .filter(|route| route.len() <= self.longest)
            .map(|route| self.forcing(route))
    }

    fn draw_input(
        &mut self,
        length: Length,
        lengths: &[usize],
        sets: usize,
    ) -> Result<Vec<Calendar>, SolveError> {
        let lengths = lengths.iter().map(|&days| days.min(self.longest)).collect_vec();
        let generator = self.generator(length);
        let mut input = Vec::new();
        while input.len() < sets {
            input.extend(generator.any_kind(&lengths)?);
        }
        Ok(input)
    }

    /// None, if the rules have no plan that long.
    fn barely_feasible(
        &mut self,
        length: Length,
        days: usize,
    ) -> Result<Vec<Calendar>, SolveError> {
        let last = self.empty(days).days().last;
        let generator = self.generator(length);
        let draw = |_| generator.barely_feasible(last, BARELY_FEASIBLE_DENSITY, Limits::NONE);
        match (0..SETS_PER_INPUT).map(draw).collect() {
            Err(GenerateError::Solve(error)) => Err(error),
            drawn => Ok(drawn.unwrap_or_default()),
        }
    }

    fn generator(&mut self, length: Length) -> &mut Generator {
        match length {
            Length::Short => &mut self.for_short,
            Length::Long => &mut self.for_long,
        }
    }

    fn short_fixed_inputs(&self) -> Result<Vec<Vec<Calendar>>, SolveError> {
        let edge_cases = chain!(
            (1..=LONGEST_EMPTY).map(|days| self.empty(days)),
            self.single_festivals(1),
            (1..=LATEST_FULL_DAY).flat_map(|days| [self.last_day_full(days), self.empty(days)]),
            self.forced_routes(),
        );
        let mut from_a_fixed_seed = Cases::new(self.rules, 0, self.longest);
        let drawn =
            from_a_fixed_seed.draw_input(Length::Short, &FIXED_LENGTHS, 2 * SETS_PER_INPUT)?;
        Ok(vec![edge_cases.collect_vec(), drawn])
    }

    fn long_fixed_inputs(&self) -> Vec<Vec<Calendar>> {
        let fails_on_the_last_day = vec![self.last_day_full(self.longest)];
        let at_the_limit = vec![self.empty(self.longest - 1), self.empty(self.longest)];
        vec![fails_on_the_last_day, at_the_limit]
    }
}

impl Inputs for Cases {
    type Error = SolveError;
    fn battery(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, SolveError> {
        match length {
            Length::Short => self.short_fixed_inputs(),
            Length::Long => Ok(self.long_fixed_inputs()),
        }
    }

    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, SolveError> {
        let up_to_the_longest = [16, 30, 90, self.longest];
        let (any_kind, barely_feasible) = match length {
            Length::Short => (
                self.draw_input(length, &SHORT_LENGTHS, SETS_PER_INPUT)?,
                self.barely_feasible(length, SHORT_BARELY_FEASIBLE)?,
            ),
            Length::Long => (
                self.draw_input(length, &up_to_the_longest, SETS_PER_INPUT / 2)?,
                self.barely_feasible(length, LONG_BARELY_FEASIBLE)?,
            ),
        };
        Ok([any_kind, barely_feasible].concat())
    }
}
