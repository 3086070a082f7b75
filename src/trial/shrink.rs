//! Makes a failing input smaller, by removing data sets, then days, and then festivals.
//!
//! The method is delta debugging: remove a chunk of consecutive parts, and keep the smaller input
//! if the program still fails on it. The invariant is that the program fails on the current input
//! with the same kind of fault as on the original input.
//!
//! One *round* tries to remove data sets, days and festivals. Rounds are repeated until a round
//! removes nothing. Every earlier round makes the input smaller, so the method terminates.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use itertools::Itertools;

use super::{Failure, Fault, Judge};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival};
use crate::text::counted;

/// A limit on the time for shrinking. Some limit is needed, because each run of a program that
/// hangs takes the whole time-out.
pub const SHRINKING_TIME: Duration = Duration::from_secs(60);
/// A limit on the number of runs for shrinking. Unlike a limit on time, it gives the same result on
/// every machine.
pub const SHRINKING_RUNS: Limits = Limits::NONE.with_work(600);
/// A run that times out is slow, so it counts as this many extra runs.
const RUNS_PER_TIME_OUT: usize = 100;

/// Settings for removing one kind of part: data sets, days or festivals.
struct DropPolicy {
    /// The number of parts that must remain.
    fewest: usize,
    /// Each pass divides the parts into chunks of one length. If that gives more chunks than this
    /// number, the pass tries to remove only the first chunk and the last chunk.
    most_chunks: usize,
}

const SETS: DropPolicy = DropPolicy { fewest: 1, most_chunks: usize::MAX };
/// If a calendar is still long after the large chunks were tried, its length is probably what
/// causes the failure. Trying to remove every small chunk of days would then waste many runs.
const DAYS: DropPolicy = DropPolicy { fewest: 1, most_chunks: 24 };
const FESTIVALS: DropPolicy = DropPolicy { fewest: 0, most_chunks: usize::MAX };

/// A failure whose input has been made smaller.
pub struct Shrunk<W> {
    pub failure: Failure<W>,
    /// Whether shrinking stopped at its limit. If so, a smaller input may fail too.
    pub cut_off: bool,
}

impl<W> Shrunk<W> {
    /// Writes the fault and the size of the input. If the fault is a wrong result, `wrong` is
    /// called to describe it.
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
            writeln!(
                out,
                "The search for a smaller input stopped at its limit, so a smaller input may fail too."
            )?;
        }
        Ok(())
    }
}

/// Shrinks the input of `failure`. Shrinking stops when none of the smaller inputs that it tries
/// gives the same kind of fault, or when `limits` are reached. Each run of the program counts as
/// one unit of work, and a run that times out counts as `RUNS_PER_TIME_OUT` more units.
pub fn shrink<J: Judge>(
    judge: &mut J,
    failure: Failure<J::Wrong>,
    limits: Limits,
) -> Result<Shrunk<J::Wrong>, J::Error> {
    let suggested = judge.smaller_inputs(&failure);
    let tried = HashSet::new();
    let mut shrinker = Shrinker { judge, failure, tried, limits, cut_off: false };
    for input in suggested {
        if input == shrinker.failure.input || shrinker.try_input(input)? {
            break;
        }
    }
    loop {
        let before = shrinker.failure.input.clone();
        drop_parts(before.clone(), SETS, |sets| shrinker.try_input(sets.to_vec()))?;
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
    /// The failure with the smallest input so far.
    failure: Failure<J::Wrong>,
    /// The text of every input that has been tried, so that no input is run twice. Repeats are
    /// common: removing either of two identical neighbouring days gives the same input.
    tried: HashSet<String>,
    limits: Limits,
    cut_off: bool,
}

impl<J: Judge> Shrinker<'_, J> {
    /// Removes days, and then festivals, from the data set at `index`.
    fn shrink_set(&mut self, index: usize) -> Result<(), J::Error> {
        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.days().iter().collect(), DAYS, |days| {
            self.try_set(index, only_days(&calendar, days))
        })?;

        let calendar = self.failure.input[index].clone();
        drop_parts(calendar.festivals().collect(), FESTIVALS, |festivals| {
            self.try_set(index, calendar.with_only(festivals.iter().copied()))
        })
    }

    /// Calls [`Self::try_input`] on the current input, with the data set at `index` replaced by
    /// `calendar`.
    fn try_set(&mut self, index: usize, calendar: Calendar) -> Result<bool, J::Error> {
        let mut input = self.failure.input.clone();
        input[index] = calendar;
        self.try_input(input)
    }

    /// Runs the program on `input`. If the program fails with the same kind of fault as before,
    /// `input` becomes the current input, and the result is true. The result is false, and the
    /// program is not run, if `input` has been tried before or a limit has been reached.
    fn try_input(&mut self, input: Vec<Calendar>) -> Result<bool, J::Error> {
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

/// Returns a calendar that has only the given days of `calendar`, renumbered from day 1 without
/// gaps.
fn only_days(calendar: &Calendar, days: &[Day]) -> Calendar {
    let festivals = days.iter().enumerate().flat_map(|(index, &day)| {
        calendar
            .festival_villages(day)
            .map(move |village| Festival { day: Day::from_index(index), village })
    });
    Calendar::empty(*calendar.rules(), Day::from_index(days.len() - 1)).with_only(festivals)
}

/// Tries to remove chunks of consecutive `parts`. The chunk length starts as large as possible and
/// is halved after each pass, and each pass goes from the end to the start. `accepts` is called
/// with the remaining parts, and returns whether to keep that removal.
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
