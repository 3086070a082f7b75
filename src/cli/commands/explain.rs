//! `windgod explain` says why a data set is infeasible, and which festivals to cancel.

use std::cell::Cell;
use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::cli::console::Progress;
use crate::cli::input::InputOptions;
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::picture::PictureOptions;
use crate::cli::status::Status;
use crate::cli::{answers, waiting};
use crate::explain::{explain, json, report};
use crate::solver::SolveError;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    input: InputOptions,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    picture: PictureOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Explain {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let data = self.input.read()?;
        let mut picture = self.picture.open(&data)?;
        picture.warn_if_it_hides(self.json.then_some("--json"));
        let progress =
            Progress::new(data.sets.iter().map(|set| set.calendar.day_count()).sum(), "days");
        let tactic = self.formula.tactic(&data.rules);
        let mut days_done = 0;

        for set in &data.sets {
            let days_planned = Cell::new(0);
            let known = explain(&set.calendar, tactic, self.limit.limits(), &|days| {
                days_planned.set(days);
                progress.reach(days_done + days);
            });
            if let Some(error) = &known.stopped {
                progress.while_hidden(|| {
                    status.fail(set.number, &error.clone().into());
                    if *error == SolveError::TimedOut && known.feasible.is_none() {
                        waiting::note_time_out(set, days_planned.get());
                    }
                });
            }
            picture.draw_set(set, &report::scene(&set.calendar, &known), known.feasible)?;
            progress.while_hidden(|| {
                picture.print_unless_replaced(|out| {
                    if self.json {
                        return answers::write_json(set, json::of(&set.calendar, &known), out);
                    }
                    write!(out, "data set {}: ", set.number)?;
                    report::write(&set.calendar, &known, out)
                })
            })?;
            days_done += set.calendar.day_count();
        }
        Ok(())
    }
}
