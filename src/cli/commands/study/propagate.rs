//! `windgod study propagate` shows which positions unit propagation rules out.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use crate::backend::user_formula::FormulaFault;
use crate::cli::console;
use crate::cli::fix::Fix;
use crate::cli::input::FileOrDays;
use crate::cli::options::{ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::encoding::{Encoding, Span};
use crate::render::{Format, Table};
use crate::solver::SolveError;
use crate::study::tables::{self, DayRow, StepRow};
use crate::study::{self, Propagation};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("Use this encoding; may be repeated [default: tight, unless you give a formula of your own]")))]
pub struct Propagate {
    #[command(flatten)]
    calendar: FileOrDays,
    /// Fix the cloud's position on a day: 3:1 means that the cloud's top-left village on day 3 is
    /// village 1, and 3:!1 forbids that position; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse)]
    fix: Vec<Fix>,
    /// List each propagation step, with the clause that forces it; with --csv or --json, the steps
    /// replace the table of positions
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    own: OwnFormulas,
}

/// A file or an encoder that gave no formula, with the reason.
struct Failure {
    label: String,
    cause: String,
}

impl Propagate {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let set = data.only("study")?;
        let span = Span::whole(&set.calendar);
        let assumptions: Vec<_> = self.fix.iter().map(|fix| fix.on(&set.calendar)).try_collect()?;
        let sources = self.formulas.sources(own, &[Encoding::default()], &data.rules);

        let mut found = Vec::new();
        let mut endings = Vec::new();
        let mut failures = Vec::new();
        for source in &sources {
            let limits = self.limit.limits();
            let instance = match sources::obtain(source, &set.calendar, self.limit.timeout) {
                Ok(instance) => instance,
                Err(error) => {
                    let cause = sources::fail_to_obtain(status, source, &error);
                    failures.push(Failure { label: source.to_string(), cause });
                    continue;
                }
            };
            let propagation = study::propagate(&span, &instance, &assumptions, self.steps, limits)
                .map_err(SolveError::from)?;
            let is_wrong = instance.user().is_some()
                && propagation.rules_out_a_plan(&span, &assumptions, limits)?;
            if is_wrong {
                sources::warn_if_unmapped(source, &instance);
                sources::fail(status, source, &data, set, &FormulaFault::PropagatesTooMuch.into());
            }
            endings.push(self.ending(&propagation, is_wrong));
            found.push((source.label_among(&sources), propagation));
        }
        match self.output.format() {
            // The only source failed. Its error has been printed, and a table would add nothing.
            _ if sources.len() == 1 && found.is_empty() => Ok(()),
            Format::Text => self.print_text(&found, &endings, &failures),
            format => self.print_rows(format, &found, &endings, &failures),
        }
    }

    /// Describes how the propagation ended, and lists any `--fix` values that were not applied
    /// because a conflict came first.
    fn ending(&self, propagation: &Propagation, is_wrong: bool) -> String {
        let ending = propagation.ending(is_wrong);
        match &self.fix[propagation.assumptions_made..] {
            [] => ending,
            unreached => format!(
                "{ending}\nThe conflict came before windgod could apply {}.",
                unreached.iter().join(" ")
            ),
        }
    }

    /// Prints the results as CSV or JSON. The description of a conflict does not fit those formats,
    /// so it goes to standard error.
    fn print_rows(
        &self,
        format: Format,
        found: &[(String, Propagation)],
        endings: &[String],
        failures: &[Failure],
    ) -> Result<()> {
        let are_several = found.len() + failures.len() > 1;
        for ((label, propagation), ending) in found.iter().zip(endings) {
            if propagation.conflict.is_some() {
                let whose = if are_several { format!("{label}: ") } else { String::new() };
                console::note(format_args!("{whose}{ending}"));
            }
        }
        let with_labels = are_several || format == Format::Json;
        console::print(|out| {
            if self.steps {
                let rows = found.iter().flat_map(|(label, found)| numbered_steps(label, found));
                write_rows(tables::steps(format, with_labels), rows, failures, out)
            } else {
                let rows = found.iter().flat_map(|(label, found)| day_rows(label, found));
                write_rows(tables::positions_left(format, with_labels), rows, failures, out)
            }
        })
    }

    fn print_text(
        &self,
        found: &[(String, Propagation)],
        endings: &[String],
        failures: &[Failure],
    ) -> Result<()> {
        console::print(|out| {
            for Failure { label, cause } in failures {
                writeln!(out, "{label}: no formula: {cause}")?;
            }
            for (label, propagation) in found.iter().filter(|_| self.steps) {
                if found.len() + failures.len() > 1 {
                    writeln!(out, "{label}:")?;
                }
                tables::steps(Format::Text, false)
                    .write(&numbered_steps(label, propagation).collect_vec(), out)?;
                writeln!(out)?;
            }
            let Some((label, first)) = found.first() else { return Ok(()) };
            if found.len() + failures.len() == 1 {
                if first.conflict.is_none() {
                    tables::positions_left(Format::Text, false)
                        .write(&day_rows(label, first).collect_vec(), out)?;
                }
                return writeln!(out, "{}", endings[0]);
            }
            let days = (0..first.left.len()).collect_vec();
            tables::side_by_side(found).write(&days, out)?;
            for ((label, _), ending) in found.iter().zip(endings) {
                writeln!(out, "{label}: {ending}")?;
            }
            Ok(())
        })
    }
}

/// Writes the rows of all the formulas as one table, followed by a row for each failure.
fn write_rows<Row>(
    mut table: Table<Row>,
    mut rows: impl Iterator<Item = Row>,
    failures: &[Failure],
    out: &mut impl Write,
) -> io::Result<()> {
    if !failures.is_empty() {
        table.cause_column();
    }
    table.write_start(out)?;
    rows.try_for_each(|row| table.write_row(&row, out))?;
    for Failure { label, cause } in failures {
        table.write_values(&table.failure(label, cause), out)?;
    }
    Ok(())
}

fn day_rows<'a>(label: &'a str, propagation: &'a Propagation) -> impl Iterator<Item = DayRow<'a>> {
    (1..).zip(&propagation.left).map(move |(day, left)| DayRow { label, day, left })
}

fn numbered_steps<'a>(
    label: &'a str,
    propagation: &'a Propagation,
) -> impl Iterator<Item = StepRow<'a>> {
    let deductions = propagation.steps.iter().chain(&propagation.conflict);
    (1..).zip(deductions).map(move |(step, deduction)| StepRow { label, step, deduction })
}
