//! Makes a failing input small: fewer data sets, then fewer days, then fewer festivals.
//!
//! This is delta debugging: drop a run of parts, and keep the result if it still fails. The input
//! in hand always fails, in the way that the first did. A round either makes it smaller or is the
//! last, so the rounds end.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Failure, Judge, StressError};
use crate::problem::{Calendar, Day, Festival};
use crate::solver::Budget;

/// When shrinking ends. It needs an end, since each trial of a program that hangs takes the whole
/// time-out.
#[derive(Clone, Copy)]
pub enum ShrinkLimit {
    Time(Duration),
    /// The result is then the same on every machine.
    Runs(Budget),
}

impl ShrinkLimit {
    pub const TIMED: ShrinkLimit = ShrinkLimit::Time(Duration::from_secs(60));
    /// A failure that needs a whole year is shrunk in under 200.
    pub const COUNTED: ShrinkLimit = ShrinkLimit::Runs(Budget::of(600));
    /// How many runs one that times out is counted as.
    const RUNS_A_TIME_OUT: usize = 100;

    fn allows_a_run(&mut self, start: Instant) -> bool {
        match self {
            ShrinkLimit::Time(limit) => start.elapsed() < *limit,
            ShrinkLimit::Runs(budget) => budget.spend(1).is_ok(),
        }
    }

    fn allows_a_time_out(&mut self) -> bool {
        match self {
            ShrinkLimit::Time(_) => true,
            ShrinkLimit::Runs(budget) => budget.spend(Self::RUNS_A_TIME_OUT).is_ok(),
        }
    }
}

struct Limits {
    /// How many parts are always kept.
    fewest: usize,
    /// Where there are more runs of one length than this, only the first and the last are tried.
    most_runs: usize,
}

const SETS: Limits = Limits { fewest: 1, most_runs: usize::MAX };
/// A failure that needs a long calendar needs its length, so trying each day in turn is wasted.
const DAYS: Limits = Limits { fewest: 1, most_runs: 24 };
const FESTIVALS: Limits = Limits { fewest: 0, most_runs: usize::MAX };

pub struct Shrunk<W> {
    pub failure: Failure<W>,
    /// The patience ran out, so a smaller input may fail too.
    pub cut_off: bool,
}

/// A failure of the same kind, on as small an input as dropping parts can reach.
pub fn shrink<J: Judge>(
    judge: &mut J,
    failure: Failure<J::Wrong>,
    limit: ShrinkLimit,
) -> Result<Shrunk<J::Wrong>, StressError> {
    let leads = judge.leads(&failure);
    let tried = HashSet::new();
    let start = Instant::now();
    let mut shrinker = Shrinker { judge, failure, tried, limit, start, cut_off: false };
    for lead in leads {
        if lead == shrinker.failure.input || shrinker.accepts(lead)? {
            break;
        }
    }
    loop {
        let before = shrinker.failure.input.clone();
        drop_parts(before.clone(), SETS, |sets| shrinker.accepts(sets.to_vec()))?;
        for index in 0..shrinker.failure.input.len() {
            shrinker.shrink_set(index)?;
        }
        if shrinker.failure.input == before {
            return Ok(Shrunk { failure: shrinker.failure, cut_off: shrinker.cut_off });
        }
    }
}

struct Shrinker<'j, J: Judge> {
    judge: &'j mut J,
    /// The smallest so far.
    failure: Failure<J::Wrong>,
    /// Dropping either of two like days gives the same input, and a run may be slow.
    tried: HashSet<String>,
    limit: ShrinkLimit,
    start: Instant,
    cut_off: bool,
}

impl<J: Judge> Shrinker<'_, J> {
    fn shrink_set(&mut self, index: usize) -> Result<(), StressError> {
        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.days().iter().collect(), DAYS, |days| {
            self.accepts_set(index, only_days(&calendar, days))
        })?;

        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.festivals().collect(), FESTIVALS, |festivals| {
            self.accepts_set(index, calendar.with_only(festivals.iter().copied()))
        })
    }

    fn accepts_set(&mut self, index: usize, calendar: Calendar) -> Result<bool, StressError> {
        let mut input = self.failure.input.clone();
        input[index] = calendar;
        self.accepts(input)
    }

    /// Takes `input` as the smallest so far if the program fails on it in the same way.
    fn accepts(&mut self, input: Vec<Calendar>) -> Result<bool, StressError> {
        if self.cut_off || !self.tried.insert(input.iter().join("")) {
            return Ok(false);
        }
        if !self.limit.allows_a_run(self.start) {
            self.cut_off = true;
            return Ok(false);
        }
        let Some(fault) = self.judge.try_on(&input)? else { return Ok(false) };
        if fault.is_time_out() && !self.limit.allows_a_time_out() {
            self.cut_off = true;
        }
        let is_alike = fault.is_like(&self.failure.fault);
        if is_alike {
            self.failure = Failure { input, fault };
        }
        Ok(is_alike)
    }
}

/// The calendar made of these days, closed up.
fn only_days(calendar: &Calendar, days: &[Day]) -> Calendar {
    let festivals = days.iter().enumerate().flat_map(|(index, &day)| {
        calendar.festive(day).map(move |village| Festival { day: Day::from_index(index), village })
    });
    Calendar::empty(*calendar.rules(), Day::from_index(days.len() - 1)).with_only(festivals)
}

/// Tries to drop runs of `parts`, long runs first and from the end. `run` is their length.
fn drop_parts<T: Clone>(
    mut parts: Vec<T>,
    Limits { fewest, most_runs }: Limits,
    mut accepts: impl FnMut(&[T]) -> Result<bool, StressError>,
) -> Result<(), StressError> {
    let mut run = parts.len().saturating_sub(fewest);
    while run > 0 {
        let mut end = parts.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&parts[..start], &parts[end..]].concat();
            if rest.len() >= fewest && accepts(&rest)? {
                parts = rest;
            }
            let skips_to_the_first_run = parts.len() / run > most_runs;
            end = if skips_to_the_first_run { start.min(run) } else { start };
        }
        run /= 2;
    }
    Ok(())
}
