//! `windgod stress` looks for a small input on which a user's contest solution fails.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::cli::options::{self, RuleOptions};
use crate::cli::trial::{self, Trial, TrialOptions};
use crate::cli::{console, input, status::Status};
use crate::problem::Day;
use crate::process::Times;
use crate::render;
use crate::solver::Tactic;
use crate::stress::{Cases, Contestant, json, report};
use crate::trial::{Extent, SHRINKING_TIME};

/// By default, the search for a failing input runs for five seconds. A built-in list of inputs is
/// always tried, and random inputs use the rest of that time.
const DEFAULT_EXTENT: Extent = Extent { sets: 0, time: Duration::from_secs(5) };

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    trial: TrialOptions,
    /// How many seconds of wall-clock time the program may take on one data set
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = options::seconds)]
    timeout: Duration,
    /// The maximum number of days in a data set
    #[arg(long, value_name = "N", default_value = "365", value_parser = options::day)]
    days: Day,
    /// Print the result as one JSON object, instead of printing the failing input
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleOptions,
    /// The program to test, and its arguments; it must read the data sets from standard input
    #[arg(last = true, required = true, value_name = "PROGRAM", value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let rules = self.rules.rules()?;
        let (program, arguments) = self.command.split_first().context("no program is named")?;
        let tactic = Tactic::default_for(&rules);
        let timeout = self.timeout;
        let slowest = Times::default();
        let mut contestant = Contestant { program, arguments, timeout, tactic, slowest };

        let seed = self.trial.announced_seed();
        let mut cases = Cases::new(rules, seed, self.days.number());
        let extent = self.trial.extent(DEFAULT_EXTENT);
        let trial = trial::run(&mut contestant, &mut cases, extent, Some(SHRINKING_TIME), true);
        let Trial { passed, failure, .. } = trial.with_context(|| input::name(program.as_ref()))?;
        let print_json = |failed| {
            console::report(|out| render::json::line(&json::of(seed, passed, failed), out))
        };

        let Some(shrunk) = failure else {
            let (sets, slowest) = (passed.sets, contestant.slowest);
            console::note(format_args!("{sets} data sets passed; the slowest run took {slowest}"));
            return if self.json { print_json(None) } else { Ok(()) };
        };
        status.raise(Status::CheckFailed);
        let expected = contestant.expected(&shrunk.failure.input)?;
        if self.json {
            print_json(Some((&shrunk.failure, &expected)))?
        } else {
            trial::print_input(&shrunk)?
        }
        trial::report(&shrunk, passed, |out| report::write(&shrunk, &expected, tactic, out));
        Ok(())
    }
}
