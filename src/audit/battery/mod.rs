//! The calendars that an encoder is tried on: fixed ones first, and then seeded ones.
//!
//! An audit decides a calendar exactly, so one empty calendar tests every move and window of its
//! length. What it cannot test is code that runs only for some festivals, or some lengths. So the
//! fixed calendars vary those: `feasible` has the ones with plans, and `one_reason` those with
//! none. `seeded` varies them further, at random.

mod feasible;
mod one_reason;
mod seeded;
mod shape;

use std::time::Duration;

use itertools::Itertools;

use self::seeded::Seeded;
use self::shape::{Shape, four_windows};
use crate::generate::Generator;
use crate::problem::{Calendar, Rules};
use crate::solver::SolveError;
use crate::trial::{Inputs, Length};

/// How many times the fixed part draws from the seed 0, for what nobody thought of.
const FIXED_DRAWS: usize = 6;

/// How many seeded calendars are always tried. Under the contest's rules, they have every length
/// up to the longest.
pub const SEEDED_CALENDARS: usize = 140;
/// The longest seeded calendar of each half, in windows.
const SHORT_WINDOWS: usize = 5;
const LONG_WINDOWS: usize = 14;
/// Up to so many windows, each length has a calendar with all the festivals that one plan allows.
const FULL_WINDOWS: usize = 3;

/// An encoder takes one calendar at a time, and a run may be slow, so there are few fixed ones.
pub struct Battery {
    pub seed: u64,
    /// Longer calendars are left out.
    pub most_days: Option<usize>,
    shape: Shape,
    // Two generators, so that the long calendars do not depend on how many short ones had time.
    for_short: Seeded,
    for_long: Seeded,
}

impl Battery {
    /// `timeout` limits each search for a calendar. A time-out is an error, because a battery that
    /// silently lacked a calendar could pass a wrong encoder.
    pub fn new(
        rules: Rules,
        seed: u64,
        most_days: Option<usize>,
        timeout: Option<Duration>,
    ) -> Battery {
        let (shape, most) = (Shape::new(rules, timeout), most_days.unwrap_or(usize::MAX));
        let short = (SHORT_WINDOWS * shape.window).min(shape.longest / 2).min(most);
        let long = (LONG_WINDOWS * shape.window).min(shape.longest).min(most);
        let long_lengths = if short < long { short + 1..=long } else { 1..=long };
        Battery {
            seed,
            most_days,
            shape,
            for_short: Seeded::new(rules, seed, 1..=short),
            for_long: Seeded::new(rules, !seed, long_lengths),
        }
    }

    /// The smallest limit on days under which the battery still tests every rule.
    ///
    /// The fixed calendars that aim at festivals, moves and dry spells have this length. It is more
    /// than two windows, so it also shows whether an encoder writes the windows after the first.
    pub fn least_limit_on_days(rules: Rules) -> usize {
        Shape::new(rules, None).two_windows()
    }

    /// The length of the battery's longest calendar, if that calendar has no room for two windows that
    /// overlap. The battery then cannot test the dry limit in full.
    pub fn too_short_for_the_dry_limit(rules: Rules) -> Option<usize> {
        let longest = Shape::new(rules, None).longest;
        (rules.max_dry() >= longest - 1).then_some(longest)
    }

    /// How many seeded calendars it has given.
    pub fn drawn(&self) -> usize {
        self.for_short.drawn + self.for_long.drawn
    }

    fn short(&self) -> Result<Vec<Calendar>, SolveError> {
        let shape = &self.shape;
        let mut calendars = feasible::empty_ones(shape);
        calendars.extend(one_reason::wet_starts(shape));
        calendars.extend(feasible::few_festivals(shape));
        calendars.extend(one_reason::wet_festivals(shape)?);
        calendars.extend(one_reason::illegal_moves(shape)?);
        calendars.extend(one_reason::dry_spells(shape));
        calendars.extend(feasible::runs(shape));
        for days in (1..=FULL_WINDOWS * shape.window).chain([shape.two_windows()]) {
            calendars.extend(feasible::one_plan(shape, days)?);
        }
        let mut fixed = Generator::new(shape.rules, 0);
        for _ in 0..FIXED_DRAWS {
            calendars.extend(fixed.any_kind(&[shape.window, shape.two_windows()])?);
        }
        Ok(calendars)
    }

    fn long(&self) -> Result<Vec<Calendar>, SolveError> {
        let shape = &self.shape;
        let mut calendars =
            vec![shape.empty(four_windows(shape.window)), shape.empty(shape.longest)];
        calendars.extend(feasible::years(shape)?);
        calendars.extend(one_reason::late_in_the_year(shape));
        Ok(calendars)
    }
}

impl Inputs for Battery {
    type Error = SolveError;
    fn battery(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, SolveError> {
        let calendars = match length {
            Length::Short => self.short()?,
            Length::Long => self.long()?,
        };
        let distinct = calendars.into_iter().unique_by(Calendar::to_string);
        let fits = |it: &Calendar| self.most_days.is_none_or(|most| it.day_count() <= most);
        Ok(distinct.filter(fits).map(|calendar| vec![calendar]).collect())
    }

    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, SolveError> {
        let seeded = match length {
            Length::Short => &mut self.for_short,
            Length::Long => &mut self.for_long,
        };
        Ok(vec![seeded.draw(&self.shape)?])
    }
}
