//! Makes the inputs on which a contest solution is tested. An input is a list of calendars.
//!
//! The fixed inputs are designed to reveal common mistakes, and do not depend on the seed. The
//! random inputs depend on the seed. Many calendars in the random inputs are *barely feasible*:
//! they have so many festivals that only a few legal plans remain.

use itertools::{Itertools, chain};

use crate::generate::{BARELY_FEASIBLE_DENSITY, GenerateError, Generator};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival, Plan, Position, Rules};
use crate::solver::SolveError;
use crate::trial::{Inputs, Length};

/// The usual size of a group of random data sets. A random input consists of two groups: one of
/// mixed kinds, and one of barely feasible calendars. One input holds many data sets, because a
/// program may be slow to start.
const SETS_PER_GROUP: usize = 16;

// Under the contest's rules, each village needs rain in every window of 7 days. Most mistakes
// appear within one or two windows, so most of the lengths below are in that range.

/// A calendar with no festivals is tried with every number of days up to this number. It is the
/// length of two windows of 7 days, plus one day.
const LONGEST_EMPTY: usize = 15;
/// A calendar with a festival in every village on its last day is tried with every number of days
/// up to this number. It is the length of one window of 7 days, plus one day.
const LONGEST_WITH_A_FULL_LAST_DAY: usize = 8;
/// Some calendars force the cloud to stay at its start for about as many days as the dry limit. If
/// the dry limit is larger than this number, they use this number instead, so that they stay short.
const LONGEST_STAY: usize = 30;
/// The maximum lengths of the calendars that are drawn from a fixed seed.
const FIXED_LENGTHS: [usize; 3] = [10, 12, 16];
/// The maximum lengths of the short random calendars.
const SHORT_LENGTHS: [usize; 6] = [4, 8, 10, 12, 16, 30];

/// The length of a short barely feasible calendar. A shorter one would seldom make a program
/// backtrack enough to reveal a mistake.
const SHORT_BARELY_FEASIBLE: usize = 30;
const LONG_BARELY_FEASIBLE: usize = 60;

/// The source of the inputs for one stress test.
pub struct Cases {
    rules: Rules,
    /// The maximum number of days in a calendar.
    longest: usize,
    // Short and long calendars have separate generators. The number of short calendars that are
    // tried depends on the machine's speed, and must not change which long calendars are drawn.
    for_short: Generator,
    for_long: Generator,
}

impl Cases {
    pub fn new(rules: Rules, seed: u64, longest: usize) -> Cases {
        let for_short = Generator::new(rules, seed);
        let for_long = Generator::new(rules, !seed);
        Cases { rules, longest, for_short, for_long }
    }

    /// Returns a calendar with no festivals. Its length is `days`, but at least 1 and at most
    /// `self.longest`.
    fn empty(&self, days: usize) -> Calendar {
        Calendar::empty(self.rules, Day::from_index(days.clamp(1, self.longest) - 1))
    }

    /// Returns one calendar for each village. The calendar's only festival is in that village, on
    /// the last day.
    fn single_festivals(&self, days: usize) -> impl Iterator<Item = Calendar> {
        let empty = self.empty(days);
        let day = empty.days().last;
        self.rules.villages().map(move |village| empty.with_only([Festival { day, village }]))
    }

    /// Returns a calendar with a festival in every village on the last day, which makes it
    /// infeasible.
    fn last_day_full(&self, days: usize) -> Calendar {
        let empty = self.empty(days);
        let day = empty.days().last;
        empty.with_only(self.rules.villages().map(|village| Festival { day, village }))
    }

    /// Returns the calendar that has a festival wherever `route` does not rain. A *route* gives the
    /// cloud's position on each day, and may break the rules. No other route avoids all the
    /// festivals, so the calendar is feasible exactly when `route` is legal.
    fn forcing(&self, route: Vec<Position>) -> Calendar {
        let last = Day::from_index(route.len() - 1);
        Generator::new(self.rules, 0).around(&Plan::new(route), last, 1.0)
    }

    /// Returns calendars that each test one rule by forcing a route. There are two kinds of route.
    /// A route of the first kind has two days, and moves from the start to one position, whether or
    /// not that move is legal. There is such a route for each position. A route of the second kind
    /// stays at the start for about as many days as the dry limit.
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

    /// Draws at least `sets` calendars with [`Generator::any_kind`], which chooses at random how to
    /// place the festivals. The maximum number of days in each calendar is picked from `lengths`.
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
            input.extend(generator.any_kind(&lengths, Limits::NONE)?);
        }
        Ok(input)
    }

    /// Draws a group of barely feasible calendars of `days` days. The list is empty if the rules
    /// allow no plan of that length.
    fn barely_feasible(
        &mut self,
        length: Length,
        days: usize,
    ) -> Result<Vec<Calendar>, SolveError> {
        let last = self.empty(days).days().last;
        let generator = self.generator(length);
        let draw = |_| generator.barely_feasible(last, BARELY_FEASIBLE_DENSITY, Limits::NONE);
        match (0..SETS_PER_GROUP).map(draw).collect() {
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
            (1..=LONGEST_WITH_A_FULL_LAST_DAY)
                .flat_map(|days| [self.last_day_full(days), self.empty(days)]),
            self.forced_routes(),
        );
        let mut from_a_fixed_seed = Cases::new(self.rules, 0, self.longest);
        let drawn =
            from_a_fixed_seed.draw_input(Length::Short, &FIXED_LENGTHS, 2 * SETS_PER_GROUP)?;
        Ok(vec![edge_cases.collect_vec(), drawn])
    }

    /// Returns inputs whose calendars have the maximum number of days, or one day fewer. They
    /// reveal whether the program's arrays are too short.
    fn long_fixed_inputs(&self) -> Vec<Vec<Calendar>> {
        let fails_on_the_last_day = vec![self.last_day_full(self.longest)];
        let at_the_limit = vec![self.empty(self.longest - 1), self.empty(self.longest)];
        vec![fails_on_the_last_day, at_the_limit]
    }
}

impl Inputs for Cases {
    type Error = SolveError;
    fn fixed_inputs(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, SolveError> {
        match length {
            Length::Short => self.short_fixed_inputs(),
            Length::Long => Ok(self.long_fixed_inputs()),
        }
    }

    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, SolveError> {
        let up_to_the_longest = [16, 30, 90, self.longest];
        let (any_kind, barely_feasible) = match length {
            Length::Short => (
                self.draw_input(length, &SHORT_LENGTHS, SETS_PER_GROUP)?,
                self.barely_feasible(length, SHORT_BARELY_FEASIBLE)?,
            ),
            Length::Long => (
                self.draw_input(length, &up_to_the_longest, SETS_PER_GROUP / 2)?,
                self.barely_feasible(length, LONG_BARELY_FEASIBLE)?,
            ),
        };
        Ok([any_kind, barely_feasible].concat())
    }
}
