//! `windgod count`: prints the number of legal plans.
//!
//! The count comes from the reference DP, which is a dynamic program that uses no formula. The
//! command can also list plans, and compare the count with that of an external *model counter*,
//! which is a program that counts the models of a formula.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use num_bigint::BigUint;
use serde::Serialize;

use crate::backend::NoVerdict;
use crate::backend::external::{ModelCount, Precision, Program, count_models};
use crate::cli::console::{self, Progress};
use crate::cli::fix::Fix;
use crate::cli::input::{DataSet, FileOrDays};
use crate::cli::options::{self, FormulaOptions, TimeLimit};
use crate::cli::{answers, constraints, status::Status};
use crate::encoding::Dimacs;
use crate::reference;
use crate::render::json;
use crate::solver::{SolveError, list_plans};

const IGNORED_PROJECTION: &str = "the formula has auxiliary variables, and the counter may have \
    ignored the projection `c p show`. Omit --encoding and --amo to give the counter a formula \
    without auxiliary variables";
/// A model counter that rounds its count prints at least six digits. So its rounding error is less
/// than the true count divided by this constant.
const ROUNDING_RATIO: u32 = 100_000;

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    calendars: FileOrDays,
    /// Also print up to K different plans, one on each line; the built-in SAT solver finds them
    #[arg(long, value_name = "K", value_parser = options::positive)]
    list: Option<usize>,
    /// Count only the plans with this position: 3:1 means that the cloud's top-left village on day
    /// 3 is village 1, and 3:!1 forbids that position; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse)]
    fix: Vec<Fix>,
    /// Run this model counter on the formula, and compare its count with windgod's
    ///
    /// CMD is split into words as a shell would split it, but no shell runs. `{}` stands for the
    /// formula's file; without `{}`, the formula is given on standard input.
    #[arg(long, value_name = "CMD", value_parser = Program::parse)]
    solver_cmd: Option<Program>,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

/// The results for one data set, in the form that `--json` prints. A count is a decimal string,
/// because it can be too large for a JSON number.
#[derive(Serialize)]
struct Counted {
    days: usize,
    count: Option<String>,
    /// The external counter's count. The outer `None` means that no counter was given, and the
    /// inner `None` means that the counter gave no count.
    #[serde(skip_serializing_if = "Option::is_none")]
    solver_count: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plans: Option<Vec<Vec<usize>>>,
}

impl Count {
    pub fn run(self, status: &mut Status) -> Result<()> {
        if self.list.is_none() && self.solver_cmd.is_none() {
            self.formula.warn_if_given("without --list or --solver-cmd: the DP uses no formula");
        }
        let mut data = self.calendars.read()?;
        constraints::apply(&mut data, &self.fix, &[], None)?;
        for set in &data.sets {
            let counted = self.count(set, status);
            console::print(|out| self.write(set, &counted, out))?;
        }
        Ok(())
    }

    /// Computes the results for one data set. The DP, the search for `--list` and the external
    /// counter may each take the whole time that `--timeout` allows.
    fn count(&self, set: &DataSet, status: &mut Status) -> Counted {
        let days = set.calendar.day_count();
        let progress = Progress::new(days, "days");
        let (units, limits) = (set.span().units(), self.limit.limits());
        let count = reference::count(&set.calendar, &units, limits, &|days| progress.reach(days));
        drop(progress);
        let count = match count {
            Ok(count) => Some(count),
            Err(error) => {
                status.fail(set.number, &error.into());
                None
            }
        };

        let plans = self.list.map(|most| self.list(set, most, count.as_ref(), status));
        let solver_count = self.solver_cmd.as_ref().map(|program| {
            let theirs = self.run_counter(program, set, count.as_ref(), status);
            theirs.inspect_err(|error| status.fail(set.number, error)).ok()
        });
        Counted { days, count: count.as_ref().map(BigUint::to_string), solver_count, plans }
    }

    /// Returns up to `most` plans. Reports an error if their number contradicts the DP's `count`.
    fn list(
        &self,
        set: &DataSet,
        most: usize,
        count: Option<&BigUint>,
        status: &mut Status,
    ) -> Vec<Vec<usize>> {
        let tactic = self.formula.tactic(set.calendar.rules());
        let mut plans = Vec::new();
        let mut listed = list_plans(&set.span(), most, tactic, self.limit.limits(), &mut plans);
        let expected = count.map(|count| usize::try_from(count).unwrap_or(usize::MAX).min(most));
        if listed.is_ok() && expected.is_some_and(|expected| plans.len() != expected) {
            listed = Err(SolveError::Inconsistent);
        }
        if let Err(error) = listed {
            status.fail(set.number, &error.into());
        }
        plans.iter().map(json::villages).collect()
    }

    /// Runs the external counter, and reports whether its count equals `ours`, which is the DP's
    /// count. Returns the external counter's count.
    fn run_counter(
        &self,
        program: &Program,
        set: &DataSet,
        ours: Option<&BigUint>,
        status: &mut Status,
    ) -> Result<String, NoVerdict> {
        let limits = self.limit.limits();
        let recipe = self.formula.recipe_for_counting(set.calendar.rules());
        let formula = Dimacs::new(set.span(), recipe, limits)?;
        let ModelCount { count: theirs, precision } = count_models(program, &formula, limits)?;

        let counter = format!("data set {}: `{}`", set.number, program.name);
        match ours {
            None => console::note(format_args!(
                "{counter} counts {theirs}; windgod could not check that count"
            )),
            Some(ours) if *ours == theirs => {
                console::note(format_args!("{counter} gives the same count"))
            }
            Some(ours) => {
                console::error(format_args!(
                    "{counter} counts {theirs}, but there are {ours} plans"
                ));
                if theirs > *ours && formula.has_auxiliaries() {
                    console::note(IGNORED_PROJECTION);
                }
                status.raise(explain_difference(&theirs, ours, precision));
            }
        }
        Ok(theirs.to_string())
    }

    fn write(&self, set: &DataSet, counted: &Counted, out: &mut impl Write) -> io::Result<()> {
        if self.json {
            return answers::write_json(set, counted, out);
        }
        writeln!(out, "{}", counted.count.as_deref().unwrap_or("?"))?;
        for plan in counted.plans.iter().flatten() {
            writeln!(out, "{}", plan.iter().format(" "))?;
        }
        Ok(())
    }
}

/// Handles two counts that differ. Prints a note if rounding or estimation may explain the
/// difference, and returns the exit status.
fn explain_difference(theirs: &BigUint, ours: &BigUint, precision: Precision) -> Status {
    let difference = theirs.max(ours) - theirs.min(ours);
    let (cause, status) = match precision {
        Precision::Rounded if difference * ROUNDING_RATIO < *ours => (
            "the counter prints a rounded count, and the first digits of that count are right",
            Status::NoAnswer,
        ),
        Precision::Exact | Precision::Rounded => return Status::CheckFailed,
        Precision::NotStated => (
            "the counter's count may be only an estimate; for example, ApproxMC prints estimates",
            Status::CheckFailed,
        ),
        Precision::Estimate => ("the counter says that its count is an estimate", Status::NoAnswer),
    };
    console::note(cause);
    status
}
