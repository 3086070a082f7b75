//! The *battery*: the test calendars on which an encoder is audited. The *fixed* calendars are the
//! same on every run. The *seeded* calendars are generated at random from the user's seed.
//!
//! An audit covers every plan of a calendar. So one *empty* calendar, which has no festivals, tests
//! every move and every window in that calendar. (A window is `max_dry + 1` days in a row, in which
//! each village needs rain.) But an empty calendar cannot test code that runs only for some
//! festivals or for some lengths. So the fixed calendars vary the festivals and the lengths. The
//! module `feasible` makes calendars that should have a plan, `one_reason` makes calendars that
//! have none, and `seeded` makes the random calendars.

mod feasible;
mod one_reason;
mod parameters;
mod seeded;

use std::time::Duration;

use itertools::Itertools;

use self::parameters::{Parameters, four_windows};
use self::seeded::Seeded;
use crate::generate::Generator;
use crate::problem::{Calendar, Rules};
use crate::solver::SolveError;
use crate::trial::{Inputs, Length};

/// Some of the fixed calendars come from the random generator, which is called this many times. It
/// always gets the seed 0, so those calendars are the same on every run. They may show mistakes
/// that the designed calendars miss.
const FIXED_DRAWS: usize = 6;

/// The default number of seeded calendars. Under the contest's rules, this number is enough to give
/// at least one calendar of each length from 1 to 98 days.
pub const SEEDED_CALENDARS: usize = 140;
/// The short seeded calendars are at most this many windows long.
const SHORT_WINDOWS: usize = 5;
/// The long seeded calendars are at most this many windows long.
const LONG_WINDOWS: usize = 14;
/// For each length up to this many windows, one fixed calendar has as many festivals as a plan
/// allows.
const FULL_WINDOWS: usize = 3;

/// The test calendars for one submission. There are only about a hundred fixed calendars, because
/// each calendar needs its own run of the encoder, and a run may be slow.
pub struct Battery {
    pub seed: u64,
    /// The limit on days, if there is one. Longer calendars are left out.
    pub most_days: Option<usize>,
    parameters: Parameters,
    // The short and the long calendars have separate generators. The number of short calendars that
    // are tried can depend on a time limit, and that number must not affect the long calendars.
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
        let (parameters, most) = (Parameters::new(rules, timeout), most_days.unwrap_or(usize::MAX));
        let short = (SHORT_WINDOWS * parameters.window).min(parameters.longest / 2).min(most);
        let long = (LONG_WINDOWS * parameters.window).min(parameters.longest).min(most);
        let long_lengths = if short < long { short + 1..=long } else { 1..=long };
        Battery {
            seed,
            most_days,
            parameters,
            for_short: Seeded::new(rules, seed, 1..=short),
            for_long: Seeded::new(rules, !seed, long_lengths),
        }
    }

    /// The smallest limit on days under which the battery still tests every rule.
    ///
    /// The fixed calendars that test festivals, moves and dry spells have this length. They are
    /// longer than two windows, unless that would be more than a year. So they also show whether an
    /// encoder writes clauses for the windows after the first.
    pub fn least_limit_on_days(rules: Rules) -> usize {
        Parameters::new(rules, None).rule_test_length()
    }

    /// The length of the battery's longest calendar, if that calendar has no room for two windows
    /// that overlap. The battery then cannot test the dry limit in full.
    pub fn too_short_for_the_dry_limit(rules: Rules) -> Option<usize> {
        let longest = Parameters::new(rules, None).longest;
        (rules.max_dry() >= longest - 1).then_some(longest)
    }

    /// Returns the number of seeded calendars that have been generated so far.
    pub fn drawn(&self) -> usize {
        self.for_short.drawn + self.for_long.drawn
    }

    fn short(&self) -> Result<Vec<Calendar>, SolveError> {
        let parameters = &self.parameters;
        let mut calendars = feasible::empty_calendars(parameters);
        calendars.extend(one_reason::wet_starts(parameters));
        calendars.extend(feasible::few_festivals(parameters));
        calendars.extend(one_reason::wet_festivals(parameters)?);
        calendars.extend(one_reason::illegal_moves(parameters)?);
        calendars.extend(one_reason::dry_spells(parameters));
        calendars.extend(feasible::runs(parameters));
        for days in (1..=FULL_WINDOWS * parameters.window).chain([parameters.rule_test_length()]) {
            calendars.extend(feasible::filled_around_a_plan(parameters, days)?);
        }
        let mut fixed = Generator::new(parameters.rules, 0);
        for _ in 0..FIXED_DRAWS {
            let lengths = [parameters.window, parameters.rule_test_length()];
            calendars.extend(fixed.any_kind(&lengths, parameters.limits().time_only())?);
        }
        Ok(calendars)
    }

    fn long(&self) -> Result<Vec<Calendar>, SolveError> {
        let parameters = &self.parameters;
        let mut calendars = vec![
            parameters.empty(four_windows(parameters.window)),
            parameters.empty(parameters.longest),
        ];
        calendars.extend(feasible::years(parameters)?);
        calendars.extend(one_reason::late_in_the_year(parameters));
        Ok(calendars)
    }
}

impl Inputs for Battery {
    type Error = SolveError;
    fn fixed_inputs(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, SolveError> {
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
        Ok(vec![seeded.draw(&self.parameters)?])
    }
}
