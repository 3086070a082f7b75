//! What a user is told while a search runs, and when it runs out of time.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::console::{self, Progress};
use super::input::DataSet;
use super::status::Status;
use crate::backend::NoVerdict;
use crate::solver::SolveError;

/// The progress of solving data sets, which may be solved several at once.
pub struct DaysPlanned<'a> {
    sets: &'a [DataSet],
    /// Indexed like `sets`: the first days that are known to be feasible.
    days: Vec<AtomicUsize>,
    /// The index of the first data set whose result is not yet printed.
    awaited: AtomicUsize,
    progress: Progress,
}

impl<'a> DaysPlanned<'a> {
    pub fn new(sets: &'a [DataSet]) -> Self {
        let all_days = sets.iter().map(|set| set.calendar.day_count()).sum();
        let planned = DaysPlanned {
            sets,
            days: sets.iter().map(|_| AtomicUsize::new(0)).collect(),
            awaited: AtomicUsize::new(0),
            progress: Progress::new(all_days, "days"),
        };
        planned.describe_awaited();
        planned
    }

    /// The first `days` of the data set have a plan.
    pub fn record(&self, set: &DataSet, days: usize) {
        let index = self.index_of(set);
        let known_before = self.days[index].fetch_max(days, Relaxed);
        self.progress.advance(days.saturating_sub(known_before));
        if index == self.awaited.load(Relaxed) {
            self.describe_awaited();
        }
    }

    /// Takes the bar off the screen while `print` writes the data set's result.
    pub fn finish<T>(&self, set: &DataSet, print: impl FnOnce() -> T) -> T {
        let printed = self.progress.aside(print);
        self.progress.advance(set.calendar.day_count() - self.known(set));
        self.awaited.store(self.index_of(set) + 1, Relaxed);
        self.describe_awaited();
        printed
    }

    /// Says why the built-in solver has no verdict.
    pub fn fail(&self, status: &mut Status, set: &DataSet, error: &NoVerdict) {
        status.fail(set.number, error);
        if matches!(error, NoVerdict::Solve(SolveError::TimedOut)) {
            note_time_out(set, self.known(set));
        }
    }

    fn describe_awaited(&self) {
        if let Some(set) = self.sets.get(self.awaited.load(Relaxed)) {
            self.progress.describe(feasible_days(set, self.known(set)));
        }
    }

    fn known(&self, set: &DataSet) -> usize {
        self.days[self.index_of(set)].load(Relaxed)
    }

    /// Data sets are numbered without gaps.
    fn index_of(&self, set: &DataSet) -> usize {
        set.number - self.sets[0].number
    }
}

/// The built-in solver has run out of time with a plan for the first `days`.
pub fn note_time_out(set: &DataSet, days: usize) {
    console::note(feasible_days(set, days));
    console::note("to try an external solver, use `solve --solver cadical --encoding slack`");
}

fn feasible_days(set: &DataSet, days: usize) -> String {
    match days {
        0 => format!("no day of data set {} is known to be feasible", set.number),
        _ => format!("data set {} is known to be feasible up to day {days}", set.number),
    }
}
