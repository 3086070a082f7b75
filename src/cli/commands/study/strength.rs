//! `windgod study strength`

use std::io::Write;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use crate::cli::console::{self, Progress};
use crate::cli::input::OneCalendar;
use crate::cli::options::{self, ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::encoding::{Encoding, Span};
use crate::render::Format;
use crate::solver::user_formula;
use crate::study::strength::{self, Samples};
use crate::study::tables::{self, StrengthRow};
use crate::text::one_line;

#[derive(Args)]
pub struct StrengthStudy {
    #[command(flatten)]
    calendar: OneCalendar,
    /// How many random walks look for dead ends
    #[arg(long, value_name = "K", default_value = "1000", value_parser = options::positive)]
    walks: usize,
    /// The same seed gives the same walks, for every formula and on every machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Fail a formula on which propagation sees fewer dead ends than this
    #[arg(long, value_name = "N")]
    min_dead_ends_seen: Option<usize>,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    own: OwnFormulas,
}

impl StrengthStudy {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(self.calendar.file())?;
        let data = self.calendar.read()?;
        let set = data.only("study")?;
        let span = Span::whole(&set.calendar);
        let limits = self.limit.limits();
        let progress = Progress::new(self.walks, "walks");
        let samples = Samples::new(&span, self.walks, self.seed, limits, &|| progress.advance(1))?;
        drop(progress);

        let mut rows = Vec::new();
        for source in self.formulas.beside(own, Encoding::ALL, &data.rules) {
            let instance = sources::instance(&source, &set.calendar, self.limit.timeout)?;
            let checked = user_formula::check_result(&set.calendar, &instance, limits);
            let strength =
                match checked.and_then(|_| strength::measure(&span, &instance, &samples, limits)) {
                    Ok(strength) => strength,
                    Err(error) => {
                        sources::fail(status, &source, &data, set, &error);
                        continue;
                    }
                };
            if let Some(goal) =
                self.min_dead_ends_seen.filter(|&goal| strength.dead_ends_seen < goal)
            {
                let seen = strength.dead_ends_seen;
                console::error(format_args!(
                    "{source} sees {seen} dead ends, and the goal is at least {goal}"
                ));
                status.raise(Status::CheckFailed);
            }
            let command = strength.missed.as_ref().map(|missed| {
                let fixes =
                    (1..).zip(missed).map(|(day, at): (usize, _)| format!("{day}:{at}")).join(",");
                let calendar = data.options_for(set);
                let formula = one_line(&sources::options(&source));
                format!("windgod study propagate {calendar} {formula} --fix {fixes}")
            });
            rows.push(StrengthRow { source, strength, command });
        }

        console::print(|out| {
            let format = self.output.format();
            tables::strength(format).write(&rows, out)?;
            for StrengthRow { source, command, .. } in
                rows.iter().filter(|_| format == Format::Text)
            {
                match command {
                    Some(command) => {
                        writeln!(out, "\nA smallest dead end that {source} misses:\n  {command}")?
                    }
                    None => writeln!(out, "\n{source} sees each of these dead ends.")?,
                }
            }
            Ok(())
        })
    }
}
