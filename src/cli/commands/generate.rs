//! `windgod generate`

use std::io::Write;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use crate::cli::console;
use crate::cli::options::{self, RuleOptions, TimeLimit};
use crate::generate::{BARELY_FEASIBLE_DENSITY, GenerateError, Generator, Placement};
use crate::problem::{Day, judge};

const DEFAULT_DENSITY: f64 = 0.1;

#[derive(Args)]
pub struct Generate {
    /// Days in each data set; for `edge`, the most
    #[arg(long, value_name = "N", value_parser = options::day)]
    days: Day,
    /// How many data sets; for `edge`, rounded up to whole pairs
    #[arg(long, value_name = "K", default_value = "1", value_parser = options::positive)]
    sets: usize,
    /// The chance that a village holds a festival on a day when it may [default: 0.1; for
    /// `barely-feasible`, 0.16]
    #[arg(long, value_name = "P", value_parser = options::density)]
    density: Option<f64>,
    /// The same seed gives the same calendars on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// How the festivals are placed
    #[arg(long, default_value = "scattered")]
    kind: Kind,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Anywhere but under the cloud's start on day 1
    Scattered,
    /// Around a legal plan, so that the answer is 1
    Planted,
    /// In pairs: cut at the first impossible day (0), and one day before (1)
    Edge,
    /// Tried one by one, and each kept only if a plan remains; at most 1000 days
    BarelyFeasible,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let mut generator = Generator::new(self.rules.rules()?, self.seed);
        let placement = match self.kind {
            Kind::Scattered => Placement::Scattered,
            Kind::Planted => Placement::Planted,
            Kind::Edge => Placement::Edge,
            Kind::BarelyFeasible => Placement::BarelyFeasible,
        };
        let density = self.density.unwrap_or(match self.kind {
            Kind::BarelyFeasible => BARELY_FEASIBLE_DENSITY,
            _ => DEFAULT_DENSITY,
        });
        let mut written = 0;
        while written < self.sets {
            let calendars = match generator.make(placement, self.days, density, self.limit.limits())
            {
                Err(GenerateError::Solve(error)) => return Err(error.into()),
                Err(error @ GenerateError::OneDay) => return Err(error).context("--days 1"),
                made => made?,
            };
            console::print(|out| {
                calendars.iter().try_for_each(|calendar| write!(out, "{calendar}"))
            })?;
            written += calendars.len();
        }
        console::print(|out| writeln!(out, "{}", judge::CLOSING_LINE))?;
        Ok(())
    }
}
