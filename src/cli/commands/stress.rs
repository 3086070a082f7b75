//! `windgod stress`

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::cli::console::{self, Progress};
use crate::cli::options::{self, RuleOptions};
use crate::cli::status::Status;
use crate::encoding::Recipe;
use crate::problem::judge;
use crate::stress::{Cases, Contestant, Failure, shrink};

#[derive(Args)]
pub struct Stress {
    /// The same seed gives the same inputs [default: a new one each run]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How long to go on trying random inputs
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = options::seconds)]
    duration: Duration,
    /// How long the program may take on one input
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = options::seconds)]
    timeout: Duration,
    #[command(flatten)]
    rules: RuleOptions,
    /// The program and its arguments. It reads standard input, as for a judge
    #[arg(last = true, required = true, value_name = "PROGRAM", value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
}

impl Stress {
    pub fn run(self) -> Result<Status> {
        let rules = self.rules.rules()?;
        let (program, arguments) = self.command.split_first().context("no program is named")?;
        let recipe = Recipe::default_for(&rules);
        let contestant = Contestant { program, arguments, timeout: self.timeout, recipe };
        // Short enough to type again.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
        console::note(format_args!("seed {seed}"));

        let search = self.search(&contestant, Cases::new(rules, seed));
        let (passed, failure) = search.with_context(|| program.display().to_string())?;
        let Some(failure) = failure else {
            console::note(format_args!("{passed} data sets passed"));
            return Ok(Status::Success);
        };
        console::note(format_args!(
            "the program fails after {passed} data sets passed; shrinking the input"
        ));
        let failure = shrink(&contestant, failure)?;
        console::report(|out| judge::write(&failure.input, out))?;
        let reason = contestant.reason(&failure);
        // With standard error gone, the input and the exit code still stand.
        let _ = crate::stress::report::write(&failure, reason.as_ref(), &mut io::stderr().lock());
        Ok(Status::CheckFailed)
    }

    /// How many data sets passed, and the first failure. The edge cases run however long they take.
    fn search(
        &self,
        contestant: &Contestant,
        mut cases: Cases,
    ) -> Result<(usize, Option<Failure>)> {
        let (start, progress) = (Instant::now(), Progress::new(100, "of the time"));
        let (mut edge_cases, mut passed, mut percent) = (cases.edge_cases().into_iter(), 0, 0);
        loop {
            let input = match edge_cases.next() {
                Some(input) => input,
                None if start.elapsed() < self.duration => cases.random_input()?,
                None => return Ok((passed, None)),
            };
            let sets = input.len();
            if let Some(failure) = contestant.try_on(input)? {
                return Ok((passed, Some(failure)));
            }
            passed += sets;
            let now = (start.elapsed().div_duration_f64(self.duration).min(1.0) * 100.0) as usize;
            progress.advance(now - std::mem::replace(&mut percent, now));
        }
    }
}
