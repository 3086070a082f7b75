//! Tells the user up to which day the solver has found a legal plan, both while the solver runs and
//! after a time-out.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::console::{self, Progress};
use super::input::DataSet;
use super::status::Status;
use crate::backend::NoVerdict;
use crate::solver::SolveError;

/// A progress bar that counts the days for which the solver has found a plan, summed over all the
/// data sets. Several threads may update the bar at once.
pub struct DaysPlanned<'a> {
    sets: &'a [DataSet],
    /// For each data set in `sets`, the number of days from day 1 that are known to have a legal
    /// plan.
    days: Vec<AtomicUsize>,
    /// The index of the first data set whose result has not been printed. The text beside the bar
    /// describes this data set.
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

    /// Records that the first `days` days of `set` have a legal plan.
    pub fn record(&self, set: &DataSet, days: usize) {
        let index = self.index_of(set);
        let known_before = self.days[index].fetch_max(days, Relaxed);
        self.progress.advance(days.saturating_sub(known_before));
        if index == self.awaited.load(Relaxed) {
            self.describe_awaited();
        }
    }

    /// Hides the bar while `print` writes the result of `set`, and then counts all the days of
    /// `set` as done.
    pub fn finish<T>(&self, set: &DataSet, print: impl FnOnce() -> T) -> T {
        let printed = self.progress.while_hidden(print);
        self.progress.advance(set.calendar.day_count() - self.known(set));
        self.awaited.store(self.index_of(set) + 1, Relaxed);
        self.describe_awaited();
        printed
    }

    /// Prints why the built-in solver has no verdict for `set`, and updates `status` with the exit
    /// status for `error`. After a time-out, this also says up to which day a legal plan is known.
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

    /// Returns the index of `set` in `sets`. This relies on the data sets having consecutive
    /// numbers.
    fn index_of(&self, set: &DataSet) -> usize {
        set.number - self.sets[0].number
    }
}

/// Prints the notes for a time-out of the built-in solver, which had found a plan for the first
/// `days` days.
pub fn note_time_out(set: &DataSet, days: usize) {
    console::note(feasible_days(set, days));
    console::note("to try an external solver, use `solve --solver cadical --encoding slack`");
}

fn feasible_days(set: &DataSet, days: usize) -> String {
    match days {
        0 => format!("no plan has been found for any day of data set {}", set.number),
        _ => format!("data set {} is known to be feasible up to day {days}", set.number),
    }
}
