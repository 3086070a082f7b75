//! `windgod study propagate`

use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::Args;

use super::{Subject, TableOptions};
use crate::cli::options::{self, FormulaOptions};
use crate::cli::{console, status::Status};
use crate::encoding::Span;
use crate::problem::{Day, Position};
use crate::render::counted;
use crate::study;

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
    pub fn run(self) -> Result<Status> {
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

        let left = study::tables::positions_left(&found);
        let steps = self.steps.then(|| study::tables::steps(&found));
        let no_plan =
            if fixed.is_empty() { "no plan exists" } else { "no plan has the fixed positions" };
        let conclusion = match &found.conflict {
            Some(conflict) => format!(
                "Propagation ends in a conflict, so {no_plan}. It falsifies: {}.",
                conflict.reason
            ),
            None => format!(
                "Propagation ends with no conflict, after {}.",
                counted(found.steps.len(), "step")
            ),
        };
        if self.table.csv {
            self.table.print(steps.as_ref().unwrap_or(&left))?;
            if found.conflict.is_some() {
                console::note(conclusion);
            }
        } else {
            console::print(|out| {
                if let Some(steps) = &steps {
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
