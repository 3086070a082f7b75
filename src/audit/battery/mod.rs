//! The calendars that an encoder is tried on: fixed ones first, and then seeded ones.
//!
//! An audit decides a calendar exactly, so one empty calendar tests every move and window of its
//! length. What it cannot test is code that runs only for some festivals, or some lengths. So the
//! fixed calendars vary those: `feasible` has the ones with plans, and `one_reason` those with
//! none.

mod feasible;
mod one_reason;
mod shape;

use itertools::Itertools;

use self::shape::{Shape, four_windows};
use crate::generate::Generator;
use crate::problem::{Calendar, Rules};
use crate::solver::SolveError;
use crate::trial::{Inputs, Length};

/// How many times the fixed part draws from the seed 0, for what nobody thought of.
const FIXED_DRAWS: usize = 6;

/// The lengths that seeded calendars are drawn from, in windows. Under the contest's rules the long
/// ones reach a quarter of a year, since a class's encoders run on many.
const SHORT_WINDOWS: [usize; 3] = [1, 2, 2];
const LONG_WINDOWS: [usize; 3] = [3, 5, 13];
/// Where a window is a day or two, a calendar still has room for a few moves.
const FEWEST_DAYS: usize = 4;

/// An encoder takes one calendar at a time, and a run may be slow, so there are few fixed ones.
pub struct Battery {
    shape: Shape,
    // Two generators, so that the long calendars do not depend on how many short ones had time.
    for_short: Generator,
    for_long: Generator,
    /// What is left of the latest draw.
    drawn: Vec<Calendar>,
}

impl Battery {
    pub fn new(rules: Rules, seed: u64) -> Battery {
        Battery {
            shape: Shape::new(rules),
            for_short: Generator::new(rules, seed),
            for_long: Generator::new(rules, !seed),
            drawn: Vec::new(),
        }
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
        calendars.extend(feasible::one_plan(shape, shape.two_windows())?);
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
        Ok(distinct.map(|calendar| vec![calendar]).collect())
    }

    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, SolveError> {
        let (windows, generator) = match length {
            Length::Short => (SHORT_WINDOWS, &mut self.for_short),
            Length::Long => (LONG_WINDOWS, &mut self.for_long),
        };
        let lengths = windows
            .map(|count| (count * self.shape.window).max(FEWEST_DAYS).min(self.shape.longest));
        while self.drawn.is_empty() {
            self.drawn = generator.any_kind(&lengths)?;
            self.drawn.dedup();
        }
        Ok(Vec::from_iter(self.drawn.pop()))
    }
}
