//! `windgod study propagate`

use std::fmt;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use clap::Args;
use itertools::Itertools;

use super::{Studied, TableOptions};
use crate::cli::console;
use crate::cli::options::{self, FormulaOptions};
use crate::encoding::Span;
use crate::problem::{Calendar, Day, Position};
use crate::study::{self, Guess, tables};

#[derive(Args)]
pub struct Propagate {
    #[command(flatten)]
    studied: Studied,
    /// Fix the cloud's top-left village on a day, as 3:1, or rule one out, as 3:!1; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse)]
    fix: Vec<Fix>,
    /// List each step with the clause behind it; with --csv, in place of the positions
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Propagate {
    pub fn run(self) -> Result<()> {
        let calendar = self.studied.calendar()?;
        let guesses: Vec<_> = self.fix.iter().map(|fix| fix.on(&calendar)).try_collect()?;
        let recipe = self.formula.recipe(calendar.rules());
        let found = study::propagate(&Span::whole(&calendar), recipe, &guesses)?;

        let left = tables::positions_left(&found);
        let steps = self.steps.then(|| tables::steps(&found));
        let mut ending = tables::ending(&found);
        if let unreached @ [_, ..] = &self.fix[found.guesses_made..] {
            ending += &format!(
                "\nNot reached, since the conflict came first: {}",
                unreached.iter().join(" ")
            );
        }
        if self.table.csv {
            if found.conflict.is_some() {
                console::note(ending);
            }
            return self.table.print(steps.as_ref().unwrap_or(&left));
        }
        console::print(|out| {
            if let Some(steps) = &steps {
                steps.write_text(out)?;
                writeln!(out)?;
            }
            if found.conflict.is_none() {
                left.write_text(out)?;
            }
            writeln!(out, "{ending}")
        })
    }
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

    fn on(self, calendar: &Calendar) -> Result<Guess> {
        let (rules, last) = (calendar.rules(), calendar.days().last);
        ensure!(self.day <= last, "{self}: the calendar ends on day {last}");
        let position = (rules.village(self.village).map(Position::new))
            .filter(|&position| rules.is_inside(position))
            .with_context(|| format!("{self}: the cloud does not fit there"))?;
        Ok(Guess { day: self.day, position, is_there: self.is_there })
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--fix {}:{}{}", self.day, if self.is_there { "" } else { "!" }, self.village)
    }
}
