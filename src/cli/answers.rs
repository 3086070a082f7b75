//! How answers are shown: the judge's line, a plan, or JSON.

use std::io::{self, Write};

use clap::Args;

use super::input::DataSet;
use crate::render::{grids, json};
use crate::solver::Verdict;

#[derive(Args, Default)]
pub struct AnswerOptions {
    /// Show each plan, day by day
    #[arg(long, conflicts_with = "json")]
    plan: bool,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
}

impl AnswerOptions {
    pub fn shows_plans(&self) -> bool {
        self.plan || self.json
    }

    pub fn write(
        &self,
        set: &DataSet,
        verdict: Option<&Verdict>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let DataSet { number, calendar } = set;
        match verdict {
            _ if self.json => json::verdict(*number, calendar, verdict, out),
            None => writeln!(out, "?"),
            Some(Verdict::Infeasible) => writeln!(out, "0"),
            Some(Verdict::Feasible(plan)) if self.plan => {
                writeln!(out, "1\nplan for data set {number}:")?;
                grids::write_plan(calendar, plan, out)?;
                writeln!(out)
            }
            Some(Verdict::Feasible(_)) => writeln!(out, "1"),
        }
    }
}
