//! Prints a data set's answer: as a line with `0`, `1` or `?`, with its plan, or as JSON.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;

use super::input::DataSet;
use crate::backend::CheckedVerdict;
use crate::problem::Verdict;
use crate::render::{grids, json};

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
    /// Returns `--plan` or `--json`, if the user gave either. Both options print the plans.
    pub fn given(&self) -> Option<&'static str> {
        self.plan.then_some("--plan").or(self.json.then_some("--json"))
    }

    /// Writes the answer for `set`. `answer` is `None` if the data set was not decided. If
    /// `checks_proofs` is true, the JSON object also has the key `checked`.
    pub fn write(
        &self,
        set: &DataSet,
        answer: Option<&CheckedVerdict>,
        checks_proofs: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let DataSet { number, calendar, .. } = set;
        let verdict = answer.map(|answer| &answer.verdict);
        match verdict {
            _ if self.json => {
                let plan = verdict.and_then(Verdict::plan).map(json::villages);
                let feasible = verdict.map(|_| plan.is_some());
                let checked =
                    checks_proofs.then(|| answer.is_some_and(|answer| !answer.is_unchecked));
                write_json(set, Solved { days: calendar.day_count(), feasible, plan, checked }, out)
            }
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

/// The JSON form of one data set's answer.
#[derive(Serialize)]
struct Solved {
    days: usize,
    feasible: Option<bool>,
    plan: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<bool>,
}

/// Writes one line with a JSON object. The first key, `set`, is the data set's number, and the
/// fields of `rest` follow.
pub fn write_json(set: &DataSet, rest: impl Serialize, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Numbered<T> {
        set: usize,
        #[serde(flatten)]
        rest: T,
    }
    json::line(&Numbered { set: set.number, rest }, out)
}
