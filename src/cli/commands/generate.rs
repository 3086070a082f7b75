//! `windgod generate` prints random calendars.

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
    /// The number of days in each data set; with `--kind edge`, the maximum number
    #[arg(long, value_name = "N", value_parser = options::day)]
    days: Day,
    /// The number of data sets; with `--kind edge`, an odd number is rounded up
    #[arg(long, value_name = "K", default_value = "1", value_parser = options::positive)]
    sets: usize,
    /// The probability of a festival in each village on each day, where --kind allows one [default:
    /// 0.1; with `--kind barely-feasible`, 0.16]
    #[arg(long, value_name = "P", value_parser = options::density)]
    density: Option<f64>,
    /// The seed for the random choices; the same seed gives the same calendars on every machine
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
    /// Festivals may be anywhere, except under the cloud on day 1
    Scattered,
    /// A legal plan is chosen first, and festivals go only where it does not rain, so the answer is
    /// 1
    Planted,
    /// Data sets come in pairs. The first data set of a pair ends on the earliest day that no legal
    /// plan can reach, so its answer is 0. The second is the same but one day shorter, so its
    /// answer is 1
    Edge,
    /// Festivals are added one at a time, and each is kept only if a legal plan still exists. A
    /// data set of this kind can have at most 1000 days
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
