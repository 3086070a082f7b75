//! How answers are shown: the judge's line, a plan, or JSON.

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
    /// The option that was given, if one was. Each shows the plans.
    pub fn given(&self) -> Option<&'static str> {
        self.plan.then_some("--plan").or(self.json.then_some("--json"))
    }

    /// With `checks_proofs`, JSON says whether the verdict was checked.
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

#[derive(Serialize)]
struct Solved {
    days: usize,
    feasible: Option<bool>,
    plan: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checked: Option<bool>,
}

/// One line: the data set's number, and then the keys of `rest`.
pub fn write_json(set: &DataSet, rest: impl Serialize, out: &mut impl Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Numbered<T> {
        set: usize,
        #[serde(flatten)]
        rest: T,
    }
    json::line(&Numbered { set: set.number, rest }, out)
}
