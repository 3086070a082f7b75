//! `windgod study`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueHint};

use crate::analysis::study::{self, Sweep};
use crate::cli::console::{self, Progress};
use crate::cli::input::InputOptions;
use crate::cli::options::{self, FormulaOptions, RuleOptions, TimeLimit};
use crate::cli::{output::OutputFile, status::Status};
use crate::encoding::Span;
use crate::problem::{Calendar, Day, Position};
use crate::render::{self, Table, counted, plot};

#[derive(Subcommand)]
pub enum Study {
    /// Count variables, clauses and literals by family, for each encoding
    Sizes(Sizes),
    /// Measure the feasible share and the solving time against festival density
    Threshold(Threshold),
    /// Show what unit propagation alone concludes
    Propagate(Propagate),
}

impl Study {
    pub fn run(self) -> Result<Status> {
        match self {
            Study::Sizes(study) => study.run(),
            Study::Threshold(study) => study.run(),
            Study::Propagate(study) => study.run(),
        }
    }
}

/// The calendar under study.
#[derive(Args)]
struct Subject {
    #[command(flatten)]
    input: InputOptions,
    /// Study an empty calendar of N days, not a file
    #[arg(long, value_name = "N", value_parser = options::day, conflicts_with_all = ["file", "set"])]
    days: Option<Day>,
}

impl Subject {
    fn calendar(&self) -> Result<Calendar> {
        match self.days {
            Some(last) => Ok(Calendar::empty(self.input.selection.rules.rules()?, last)),
            None => Ok(self.input.read()?.only("study")?.calendar.clone()),
        }
    }
}

#[derive(Args)]
struct TableOptions {
    /// Print CSV, not an aligned table
    #[arg(long)]
    csv: bool,
}

impl TableOptions {
    fn print(&self, table: &Table) -> Result<()> {
        console::print(|out| if self.csv { table.write_csv(out) } else { table.write_text(out) })
    }
}

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("Only this encoding [default: each of them]")))]
pub struct Sizes {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Sizes {
    fn run(self) -> Result<Status> {
        let calendar = self.subject.calendar()?;
        let span = Span::whole(&calendar);
        let recipes = self.formula.recipes(calendar.rules()).into_iter();
        let sizes =
            recipes.map(|recipe| Ok((recipe, study::sizes(&span, recipe).context(recipe)?)));
        self.table.print(&render::study::sizes(
            span.position_variables(),
            &sizes.collect::<Result<Vec<_>>>()?,
        ))?;
        Ok(Status::Success)
    }
}

#[derive(Args)]
pub struct Threshold {
    /// Days in each calendar
    #[arg(long, value_name = "N", default_value = "28", value_parser = options::day)]
    days: Day,
    /// The densities to try, with commas between [default: 0 to 0.2 in steps of 0.01]
    #[arg(long, value_name = "P", value_delimiter = ',', value_parser = options::density)]
    density: Vec<f64>,
    /// Calendars for each density
    #[arg(long, value_name = "K", default_value = "100", value_parser = options::positive)]
    sets: usize,
    /// The same seed gives the same calendars on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Plot the table to this SVG file
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Threshold {
    fn run(mut self) -> Result<Status> {
        let rules = self.rules.rules()?;
        let picture = self.svg.as_deref().map(OutputFile::create).transpose()?;
        if self.density.is_empty() {
            self.density = (0..=20).map(|percent| f64::from(percent) / 100.0).collect();
        }
        let recipe = self.formula.recipe(&rules);
        let sweep = Sweep {
            rules,
            recipe,
            last: self.days,
            samples: self.sets,
            seed: self.seed,
            timeout: self.limit.timeout,
        };

        let progress = Progress::new(self.density.len().saturating_mul(self.sets), "calendars");
        let points =
            self.density.iter().map(|&density| sweep.measure(density, &|| progress.advance(1)));
        let points = points.collect::<Result<Vec<_>, _>>()?;
        drop(progress);

        if let Some(picture) = picture {
            let (days, calendars) =
                (counted(self.days.number(), "day"), counted(self.sets, "scattered calendar"));
            let svg = plot::threshold(
                &points,
                &format!("{days}, {calendars} a point, {} encoding", recipe.encoding),
            )?;
            picture.fill(|out| out.write_all(svg.as_bytes()))?;
        }
        self.table.print(&render::study::threshold(&points))?;
        Ok(if points.iter().any(|point| point.timed_out > 0) {
            Status::NoAnswer
        } else {
            Status::Success
        })
    }
}

#[derive(Args)]
pub struct Propagate {
    #[command(flatten)]
    subject: Subject,
    /// Fix the cloud's top-left village on a day, such as 3:1; may be repeated
    #[arg(long, value_name = "DAY:VILLAGE", value_delimiter = ',', value_parser = day_and_village)]
    fix: Vec<(Day, usize)>,
    /// List each step with the clause behind it; with --csv, in place of the positions
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Propagate {
    fn run(self) -> Result<Status> {
        let calendar = self.subject.calendar()?;
        let rules = calendar.rules();
        let mut fixed = Vec::new();
        for &(day, village) in &self.fix {
            let last = calendar.days().last;
            ensure!(day <= last, "--fix {day}:{village}: the calendar ends on day {last}");
            let position = rules
                .village(village)
                .map(Position::new)
                .filter(|&position| rules.is_inside(position));
            fixed.push((
                day,
                position.with_context(|| {
                    format!("--fix {day}:{village}: the cloud does not fit there")
                })?,
            ));
        }
        let found = study::propagate(&Span::whole(&calendar), self.formula.recipe(rules), &fixed)?;

        let (left, steps) = (render::study::positions_left(&found), render::study::steps(&found));
        let conclusion = match &found.conflict {
            Some(conflict) => format!(
                "Propagation ends in a conflict, so no plan exists. It falsifies: {}.",
                conflict.reason
            ),
            None => format!(
                "Propagation ends with no conflict, after {}.",
                counted(found.steps.len(), "step")
            ),
        };
        if self.table.csv {
            self.table.print(if self.steps { &steps } else { &left })?;
            found.conflict.inspect(|_| console::note(conclusion));
        } else {
            console::print(|out| {
                if self.steps {
                    steps.write_text(out)?;
                    writeln!(out)?;
                }
                left.write_text(out)?;
                writeln!(out, "{conclusion}")
            })?;
        }
        Ok(Status::Success)
    }
}

fn day_and_village(text: &str) -> Result<(Day, usize), String> {
    let (day, village) =
        text.split_once([':', '=']).ok_or("expected a day and a village, such as 3:1")?;
    Ok((options::day(day)?, options::positive(village)?))
}
