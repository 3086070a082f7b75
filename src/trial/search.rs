//! Tries a program on one input after another, until it fails.

use std::time::{Duration, Instant};

use super::{Failure, Judge};
use crate::problem::Calendar;

/// A search has two halves, by the length of their calendars.
#[derive(Clone, Copy)]
pub enum Length {
    Short,
    Long,
}

/// Where a search gets its inputs.
pub trait Inputs {
    type Error;

    /// The fixed ones.
    fn battery(&mut self, length: Length) -> Result<Vec<Vec<Calendar>>, Self::Error>;

    fn random(&mut self, length: Length) -> Result<Vec<Calendar>, Self::Error>;
}

/// How far a search goes beyond the batteries: until it has done both.
#[derive(Clone, Copy)]
pub struct Extent {
    /// Of random data sets.
    pub sets: usize,
    /// With none, the data sets are the same on every machine.
    pub time: Duration,
}

impl Extent {
    pub fn sets(sets: usize) -> Extent {
        Extent { sets, time: Duration::ZERO }
    }
}

/// The data sets that a program has passed.
#[derive(Clone, Copy, Default)]
pub struct PassedSets {
    pub sets: usize,
    /// In days.
    pub longest: usize,
}

pub struct Searched<W> {
    pub passed: PassedSets,
    pub failure: Option<Failure<W>>,
}

/// Short calendars have the first half of the `extent`, so that a slow program's wrong answers are
/// met before its time-outs. Both batteries run however long they take. `progress` is called with
/// the share of the extent that has gone.
pub fn search<J: Judge<Error: From<I::Error>>, I: Inputs>(
    judge: &mut J,
    inputs: &mut I,
    extent: Extent,
    progress: &dyn Fn(f64),
) -> Result<Searched<J::Wrong>, J::Error> {
    let mut trials = Trials { judge, passed: PassedSets::default(), too_many_days: usize::MAX };
    let mut spent = Spent { extent, start: Instant::now(), sets_drawn: 0 };
    for (length, share_at_end) in [(Length::Short, 0.5), (Length::Long, 1.0)] {
        let mut battery = inputs.battery(length)?.into_iter();
        loop {
            let input = match battery.next() {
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

/// How much of an extent has gone.
struct Spent {
    extent: Extent,
    start: Instant,
    sets_drawn: usize,
}

impl Spent {
    fn share(&self) -> f64 {
        let Extent { sets, time } = self.extent;
        let of_sets = if sets == 0 { 1.0 } else { self.sets_drawn as f64 / sets as f64 };
        let of_time =
            if time.is_zero() { 1.0 } else { self.start.elapsed().div_duration_f64(time) };
        of_sets.min(of_time)
    }

    /// As many of the drawn data sets as this half of the search has room for.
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

struct Trials<'j, J> {
    judge: &'j mut J,
    passed: PassedSets,
    /// An input of several data sets with this many days is likely to run out of time.
    too_many_days: usize,
}

impl<J: Judge> Trials<'_, J> {
    /// A time-out counts only on a single data set, so a longer input is tried again in parts.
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
                    // One data set comes first: a program that always hangs is then found at once.
                    if self.passed.sets == 0 {
                        first_part = 1;
                    }
                    // Slightly fewer days could time out too, and each miss costs a time-out.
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
