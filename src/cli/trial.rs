//! The options and messages that `stress` and `audit` share. Both commands run a *trial*: they try
//! a user's program on one input after another, until it fails.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, StderrLock};
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::console::{self, Progress};
use super::options;
use crate::limits::Limits;
use crate::problem::judge;
use crate::solver::SolveError;
use crate::text::counted;
use crate::trial::{self, Extent, Inputs, Judge, PassedSets, SHRINKING_RUNS, Searched, Shrunk};

#[derive(Args)]
pub struct TrialOptions {
    /// The seed for the random inputs; the same seed gives the same inputs [default: a new seed for
    /// each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Test for this many seconds. A built-in list of inputs is always tried, and random inputs use
    /// the remaining time [default: 5]
    #[arg(long, value_name = "SECS", value_parser = options::seconds)]
    duration: Option<Duration>,
    /// Try this many random data sets, instead of trying for a fixed time; with --seed, the result
    /// is then the same on every run
    #[arg(long, value_name = "K", conflicts_with = "duration")]
    sets: Option<usize>,
}

/// The result of a trial. `W` describes a wrong result of the program.
pub struct Trial<W> {
    /// The data sets that the program passed before its first failure.
    pub passed: PassedSets,
    /// The first failure, after its input has been shrunk. It is `None` if the program passed.
    pub failure: Option<Shrunk<W>>,
}

impl TrialOptions {
    /// Prints a warning for each of `--seed`, `--duration` and `--sets` that the user gave, to say
    /// that the option has no effect. Call this when no random inputs are tried. `when` completes
    /// the warning's sentence.
    pub fn warn_if_given(&self, when: &str) {
        for (option, is_given) in [
            ("--seed", self.seed.is_some()),
            ("--duration", self.duration.is_some()),
            ("--sets", self.sets.is_some()),
        ] {
            if is_given {
                console::warn_no_effect(option, when);
            }
        }
    }

    /// Returns the value of `--seed`, or else a random seed. The seed is also printed, so that the
    /// user can repeat the run.
    pub fn announced_seed(&self) -> u64 {
        // A random seed has at most six digits, so that it is easy to type.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        console::note(format_args!("seed {seed}"));
        seed
    }

    /// Returns how much random testing to do. `--sets` replaces all of `default`, and `--duration`
    /// replaces only its time.
    pub fn extent(&self, default: Extent) -> Extent {
        match self.sets {
            Some(count) => Extent::sets(count),
            None => Extent { time: self.duration.unwrap_or(default.time), ..default },
        }
    }
}

/// Searches for an input on which the program fails, and shrinks that input.
///
/// Shrinking is limited to `shrinking_time` if that is given and the search is limited by time too.
/// Otherwise shrinking is limited to a number of runs, so that its result is reproducible.
///
/// `is_alone` says that this is the only program under test. Only then is progress shown.
pub fn run<J: Judge<Error: From<SolveError>>>(
    judge: &mut J,
    inputs: &mut impl Inputs<Error = SolveError>,
    extent: Extent,
    shrinking_time: Option<Duration>,
    is_alone: bool,
) -> Result<Trial<J::Wrong>, J::Error> {
    let progress = is_alone.then(|| Progress::new(100, "percent of the random inputs"));
    let on_progress = |share: f64| {
        if let Some(progress) = &progress {
            progress.reach((share * 100.0) as usize);
        }
    };
    let Searched { passed, failure } = trial::search(judge, inputs, extent, &on_progress)?;
    drop(progress);

    let shrink = |failure| {
        if is_alone {
            console::note("the program fails; shrinking the input");
        }
        let limits = match shrinking_time {
            Some(time) if !extent.time.is_zero() => Limits::after(Some(time)),
            _ => SHRINKING_RUNS,
        };
        trial::shrink(judge, failure, limits)
    };
    Ok(Trial { passed, failure: failure.map(shrink).transpose()? })
}

/// Prints the failing input to standard output, so that the user can save it as a file.
pub fn print_input<W>(shrunk: &Shrunk<W>) -> Result<()> {
    console::report(|out| judge::write(&shrunk.failure.input, out))
}

/// Prints the report on a failure to standard error, by calling `write`. After a time-out, this
/// also says how many data sets the program had passed, and how many days the longest of them had.
pub fn report<W>(
    shrunk: &Shrunk<W>,
    passed: PassedSets,
    write: impl FnOnce(&mut StderrLock) -> io::Result<()>,
) {
    // A failure to write the report is ignored. The failing input and the exit code are still
    // useful without it.
    let _ = write(&mut io::stderr().lock());
    if shrunk.failure.fault.is_time_out() {
        let (sets, longest) = (counted(passed.sets, "data set"), counted(passed.longest, "day"));
        match passed.sets {
            0 => console::note("no data set passed before the time-out"),
            _ => console::note(format_args!(
                "{sets} passed before the time-out; the longest had {longest}"
            )),
        }
        console::note("to allow more time, use --timeout SECS");
    }
}
