//! Makes a failing input small: fewer data sets, then fewer days, then fewer festivals.
//!
//! This is delta debugging: drop a run of parts, and keep the result if it still fails. The input
//! in hand always fails, in the way that the first did. A round either makes it smaller or is the
//! last, so the rounds end.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::{Failure, Fault, Judge};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival};
use crate::text::counted;

// Shrinking needs a limit, since each trial of a program that hangs takes the whole time-out.
pub const SHRINKING_TIME: Duration = Duration::from_secs(60);
/// With a limit on runs, the result is the same on every machine.
pub const SHRINKING_RUNS: Limits = Limits::NONE.with_work(600);
/// A run that times out counts as this many more.
const RUNS_PER_TIME_OUT: usize = 100;

struct DropPolicy {
    /// How many parts are always kept.
    fewest: usize,
    /// Where there are more runs of one length than this, only the first and the last are tried.
    most_chunks: usize,
}

const SETS: DropPolicy = DropPolicy { fewest: 1, most_chunks: usize::MAX };
/// A failure that needs a long calendar needs its length, so trying each day in turn is wasted.
const DAYS: DropPolicy = DropPolicy { fewest: 1, most_chunks: 24 };
const FESTIVALS: DropPolicy = DropPolicy { fewest: 0, most_chunks: usize::MAX };

pub struct Shrunk<W> {
    pub failure: Failure<W>,
    /// A limit was reached, so a smaller input may fail too.
    pub cut_off: bool,
}

impl<W> Shrunk<W> {
    /// The kind of fault, what the program printed, and the input's size. `wrong` names a wrong
    /// result.
    pub fn write_summary(
        &self,
        wrong: impl FnOnce(&W) -> String,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Failure { input, fault } = &self.failure;
        match fault {
            Fault::Wrong(how) => writeln!(out, "{}", wrong(how))?,
            Fault::RunFailure(run_failure) => writeln!(out, "{run_failure}")?,
        }

        let days = input.iter().map(|calendar| calendar.day_count()).sum();
        let festivals = input.iter().map(|calendar| calendar.festivals().count()).sum();
        let size = [
            counted(input.len(), "data set"),
            counted(days, "day"),
            counted(festivals, "festival"),
        ];
        writeln!(out, "input:    {}", size.join(", "))?;
        if self.cut_off {
            writeln!(out, "Shrinking was cut off at its limit, so a smaller input may fail too.")?;
        }
        Ok(())
    }
}

/// A failure of the same kind, on as small an input as dropping parts can reach.
pub fn shrink<J: Judge>(
    judge: &mut J,
    failure: Failure<J::Wrong>,
    limits: Limits,
) -> Result<Shrunk<J::Wrong>, J::Error> {
    let suggested = judge.smaller_inputs(&failure);
    let tried = HashSet::new();
    let mut shrinker = Shrinker { judge, failure, tried, limits, cut_off: false };
    for input in suggested {
        if input == shrinker.failure.input || shrinker.accepts(input)? {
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
    /// DropPolicy either of two like days gives the same input, and a run may be slow.
    tried: HashSet<String>,
    limits: Limits,
    cut_off: bool,
}

impl<J: Judge> Shrinker<'_, J> {
    fn shrink_set(&mut self, index: usize) -> Result<(), J::Error> {
        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.days().iter().collect(), DAYS, |days| {
            self.accepts_set(index, only_days(&calendar, days))
        })?;

        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.festivals().collect(), FESTIVALS, |festivals| {
            self.accepts_set(index, calendar.with_only(festivals.iter().copied()))
        })
    }

    fn accepts_set(&mut self, index: usize, calendar: Calendar) -> Result<bool, J::Error> {
        let mut input = self.failure.input.clone();
        input[index] = calendar;
        self.accepts(input)
    }

    /// Takes `input` as the smallest so far if the program fails on it in the same way.
    fn accepts(&mut self, input: Vec<Calendar>) -> Result<bool, J::Error> {
        if self.cut_off || !self.tried.insert(input.iter().join("")) {
            return Ok(false);
        }
        if self.limits.check_time().is_err() || self.limits.spend(1).is_err() {
            self.cut_off = true;
            return Ok(false);
        }
        let Some(fault) = self.judge.try_on(&input)? else { return Ok(false) };
        if fault.is_time_out() && self.limits.spend(RUNS_PER_TIME_OUT).is_err() {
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
fn drop_parts<T: Clone, E>(
    mut parts: Vec<T>,
    DropPolicy { fewest, most_chunks }: DropPolicy,
    mut accepts: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut chunk_length = parts.len().saturating_sub(fewest);
    while chunk_length > 0 {
        let mut end = parts.len();
        while end > 0 {
            let start = end.saturating_sub(chunk_length);
            let rest = [&parts[..start], &parts[end..]].concat();
            if rest.len() >= fewest && accepts(&rest)? {
                parts = rest;
            }
            let skips_to_the_first_chunk = parts.len() / chunk_length > most_chunks;
            end = if skips_to_the_first_chunk { start.min(chunk_length) } else { start };
        }
        chunk_length /= 2;
    }
    Ok(())
}
