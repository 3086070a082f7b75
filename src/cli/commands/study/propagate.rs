//! `windgod study propagate`

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;

use crate::cli::console;
use crate::cli::input::OneCalendar;
use crate::cli::options::{self, ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::encoding::{Encoding, Span};
use crate::problem::{Calendar, Day, Position};
use crate::render::{Format, Table};
use crate::solver::user_formula::FormulaFault;
use crate::study::{self, Assumption, Deduction, Propagation, tables};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("This encoding; may be repeated [default: tight, unless you give your own formula]")))]
pub struct Propagate {
    #[command(flatten)]
    calendar: OneCalendar,
    /// Fix the cloud's top-left village on a day, as 3:1, or rule one out, as 3:!1; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse)]
    fix: Vec<Fix>,
    /// List each step with the clause behind it; with --csv or --json, in place of the positions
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

impl Propagate {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let set = data.only("study")?;
        let span = Span::whole(&set.calendar);
        let assumptions: Vec<_> = self.fix.iter().map(|fix| fix.on(&set.calendar)).try_collect()?;
        let sources = self.formulas.beside(own, &[Encoding::default()], &data.rules);

        let limits = self.limit.limits();
        let mut found = Vec::new();
        let mut endings = Vec::new();
        for source in &sources {
            let instance = sources::instance(source, &set.calendar, self.limit.timeout)?;
            let propagation = study::propagate(&span, &instance, &assumptions, self.steps, limits)?;
            let is_wrong = instance.user().is_some()
                && propagation.rules_out_a_plan(&span, &assumptions, limits)?;
            if is_wrong {
                sources::fail(status, source, &data, set, &FormulaFault::PropagatesTooMuch.into());
            }
            endings.push(self.ending(&propagation, is_wrong));
            found.push((source.label_among(&sources), propagation));
        }
        match self.output.format() {
            Format::Text => self.print_text(&found, &endings),
            format => self.print_rows(format, &found, &endings),
        }
    }

    fn ending(&self, propagation: &Propagation, is_wrong: bool) -> String {
        let ending = propagation.ending(is_wrong);
        match &self.fix[propagation.assumptions_made..] {
            [] => ending,
            unreached => format!(
                "{ending}\nNot reached, since the conflict came first: {}",
                unreached.iter().join(" ")
            ),
        }
    }

    /// As CSV or JSON. A conflict is reported on standard error.
    fn print_rows(
        &self,
        format: Format,
        found: &[(String, Propagation)],
        endings: &[String],
    ) -> Result<()> {
        let with_labels = found.len() > 1 || format == Format::Json;
        for (index, ((label, propagation), ending)) in found.iter().zip(endings).enumerate() {
            if propagation.conflict.is_some() {
                let whose = if found.len() > 1 { format!("{label}: ") } else { String::new() };
                console::note(format_args!("{whose}{ending}"));
            }
            let label = with_labels.then_some(label.as_str());
            let is_first = index == 0;
            console::print(|out| {
                if self.steps {
                    append(
                        &tables::steps(format, label),
                        &numbered_steps(propagation),
                        is_first,
                        out,
                    )
                } else {
                    let table = tables::positions_left(format, propagation, label);
                    append(&table, &day_indices(propagation), is_first, out)
                }
            })?;
        }
        Ok(())
    }

    fn print_text(&self, found: &[(String, Propagation)], endings: &[String]) -> Result<()> {
        console::print(|out| {
            for (label, propagation) in found.iter().filter(|_| self.steps) {
                if found.len() > 1 {
                    writeln!(out, "{label}:")?;
                }
                tables::steps(Format::Text, None).write(&numbered_steps(propagation), out)?;
                writeln!(out)?;
            }
            let days = day_indices(&found[0].1);
            if let [(_, only)] = found {
                if only.conflict.is_none() {
                    tables::positions_left(Format::Text, only, None).write(&days, out)?;
                }
                return writeln!(out, "{}", endings[0]);
            }
            tables::side_by_side(found).write(&days, out)?;
            for ((label, _), ending) in found.iter().zip(endings) {
                writeln!(out, "{label}: {ending}")?;
            }
            Ok(())
        })
    }
}

/// The rows of several formulas share one heading.
fn append<Row>(
    table: &Table<Row>,
    rows: &[Row],
    is_first: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if is_first {
        table.write_start(out)?;
    }
    rows.iter().try_for_each(|row| table.write_row(row, out))
}

fn day_indices(propagation: &Propagation) -> Vec<usize> {
    (0..propagation.left.len()).collect()
}

fn numbered_steps(propagation: &Propagation) -> Vec<(usize, &Deduction)> {
    (1..).zip(propagation.steps.iter().chain(&propagation.conflict)).collect()
}

/// A guess that is not yet known to fit the calendar.
#[derive(Clone, Copy)]
struct Fix {
    day: Day,
    village: usize,
    is_there: bool,
}

impl Fix {
    fn parse(text: &str) -> Result<Fix, String> {
        let (day, village) = (text.split_once([':', '=']))
            .ok_or("expected a day and a village, such as 3:1 or 3:!1")?;
        let ruled_out = village.strip_prefix('!');
        let village = options::positive(ruled_out.unwrap_or(village))?;
        Ok(Fix { day: options::day(day)?, village, is_there: ruled_out.is_none() })
    }

    fn on(self, calendar: &Calendar) -> Result<Assumption> {
        let rules = calendar.rules();
        let last = calendar.days().last;
        ensure!(self.day <= last, "{self}: the calendar ends on day {last}");
        let position = (rules.village(self.village).map(Position::new))
            .filter(|&position| rules.is_inside(position))
            .with_context(|| format!("{self}: the cloud does not fit there"))?;
        Ok(Assumption { day: self.day, position, is_there: self.is_there })
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--fix {}:{}{}", self.day, if self.is_there { "" } else { "!" }, self.village)
    }
}
