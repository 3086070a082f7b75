//! Tries a program on one input after another, until it fails.
//!
//! A search has two phases. The first uses short calendars, and the second uses long ones. Each
//! phase first tries all its *fixed inputs*, which do not depend on a seed, and then tries
//! random inputs. The search ends at the first failure, or when it has done the amount of random
//! testing that its [`Extent`] asks for.

use std::time::{Duration, Instant};

use super::{Failure, Judge};
use crate::problem::Calendar;

/// The phase of a search, named for the length of its calendars.
#[derive(Clone, Copy)]
pub enum Length {
    Short,
    Long,
}

/// The source of a search's inputs.
pub trait Inputs {
    type Error;

    /// Returns the fixed inputs of a phase. They are always tried, whatever the [`Extent`].
    fn fixed_inputs(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, Self::Error>;

    /// Draws one random input for a phase.
    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, Self::Error>;
}

/// How much random testing a search does. Unless the program fails, the search continues until it
/// has tried at least `sets` random data sets and has also run for at least `time`.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The number of random data sets to try.
    pub sets: usize,
    /// How long the search runs, including the time for the fixed inputs. If this is zero, exactly
    /// `sets` random data sets are tried, so the result does not depend on the machine's speed.
    pub time: Duration,
}

impl Extent {
    pub fn sets(sets: usize) -> Extent {
        Extent { sets, time: Duration::ZERO }
    }
}

/// A summary of the data sets on which a program was right.
#[derive(Clone, Copy, Default)]
pub struct PassedSets {
    pub sets: usize,
    /// The number of days in the longest of those data sets.
    pub longest: usize,
}

pub struct Searched<W> {
    pub passed: PassedSets,
    pub failure: Option<Failure<W>>,
}

/// Searches for an input on which the program fails.
///
/// Short calendars get the first half of `extent`, so that a slow program's wrong answers are found
/// before it runs out of time on a long calendar. `progress` is called with the share of `extent`
/// that has been used, from 0 to 1.
pub fn search<J: Judge<Error: From<I::Error>>, I: Inputs>(
    judge: &mut J,
    inputs: &mut I,
    extent: Extent,
    progress: &dyn Fn(f64),
) -> Result<Searched<J::Wrong>, J::Error> {
    let mut trials = Trials { judge, passed: PassedSets::default(), too_many_days: usize::MAX };
    let mut spent = Spent { extent, start: Instant::now(), sets_drawn: 0 };
    for (length, share_at_end) in [(Length::Short, 0.5), (Length::Long, 1.0)] {
        let mut fixed_inputs = inputs.fixed_inputs(length)?.into_iter();
        loop {
            let input = match fixed_inputs.next() {
                Some(fixed) => fixed,
                None if spent.share() >= share_at_end => break,
                None => spent.take(inputs.random(length)?, length),
            };
            if let Some(failure) = trials.try_on(&input)? {
                return Ok(Searched { passed: trials.passed, failure: Some(failure) });
            }
            progress(spent.share().min(1.0));
        }
    }
    Ok(Searched { passed: trials.passed, failure: None })
}

/// Tracks how much of an [`Extent`] has been used.
struct Spent {
    extent: Extent,
    start: Instant,
    sets_drawn: usize,
}

impl Spent {
    /// Returns the share of the extent that has been used. It reaches 1 when both the number of
    /// data sets and the time have been reached.
    fn share(&self) -> f64 {
        let Extent { sets, time } = self.extent;
        let of_sets = if sets == 0 { 1.0 } else { self.sets_drawn as f64 / sets as f64 };
        let of_time =
            if time.is_zero() { 1.0 } else { self.start.elapsed().div_duration_f64(time) };
        of_sets.min(of_time)
    }

    /// Counts the `drawn` data sets and returns them. If `extent.time` is zero, each phase may try
    /// only half of `extent.sets`. The data sets beyond that number are neither counted nor
    /// returned.
    fn take(&mut self, mut drawn: Vec<Calendar>, length: Length) -> Vec<Calendar> {
        if self.extent.time.is_zero() {
            let count = self.extent.sets;
            let by_the_end_of_this_half = match length {
                Length::Short => count.div_ceil(2),
                Length::Long => count,
            };
            drawn.truncate(by_the_end_of_this_half - self.sets_drawn);
        }
        self.sets_drawn += drawn.len();
        drawn
    }
}

/// Runs the program on inputs, and counts the data sets that it passes.
struct Trials<'j, J> {
    judge: &'j mut J,
    passed: PassedSets,
    /// An input of several data sets with at least this many days in total is likely to time out,
    /// so it is split without being tried.
    too_many_days: usize,
}

impl<J: Judge> Trials<'_, J> {
    /// Tries the program on `input`, and returns its first failure. The time limit is meant for one
    /// data set. If an input of several data sets times out, it is therefore split in two, and each
    /// part is tried.
    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Failure<J::Wrong>>, J::Error> {
        let days: usize = input.iter().map(Calendar::day_count).sum();
        let mut first_part = input.len() / 2;
        if input.len() == 1 || days < self.too_many_days {
            match self.judge.try_on(input)? {
                None => {
                    let longest = input.iter().map(Calendar::day_count).max().unwrap_or(0);
                    self.passed.sets += input.len();
                    self.passed.longest = self.passed.longest.max(longest);
                    return Ok(None);
                }
                Some(fault) if fault.is_time_out() && input.len() > 1 => {
                    // If nothing has passed yet, the program may hang on every input. Trying a
                    // single data set next detects that with only one more time-out.
                    if self.passed.sets == 0 {
                        first_part = 1;
                    }
                    // The bound is set well below `days`, because a slightly smaller input could
                    // time out too, and each such run takes the whole time limit.
                    self.too_many_days = days * 3 / 4;
                }
                Some(fault) => return Ok(Some(Failure { input: input.to_vec(), fault })),
            }
        }
        let (first, rest) = input.split_at(first_part);
        match self.try_on(first)? {
            None => self.try_on(rest),
            failure => Ok(failure),
        }
    }
}
