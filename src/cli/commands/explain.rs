//! `windgod explain`

use anyhow::Result;
use clap::Args;

use crate::cli::console::{self, Progress};
use crate::cli::input::InputOptions;
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::picture::PictureOptions;
use crate::cli::status::Status;
use crate::explain::{explain, report};
use crate::render::{Scene, json};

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
        let mut picture = self.picture.open(&data, &self.input.file)?;
        let progress = Progress::new(data.sets.len(), "data sets");
        let write = if self.json { json::explanation } else { report::write };

        for set in &data.sets {
            let known =
                explain(&set.calendar, self.formula.recipe(&data.rules), self.limit.deadline());
            if let Some(error) = &known.stopped {
                progress.aside(|| console::error(format_args!("data set {}: {error}", set.number)));
                status.raise(Status::of_solving(error));
            }
            picture.draw_set(set, &Scene::explained(&set.calendar, &known), known.feasible)?;
            progress
                .aside(|| picture.or_print(|out| write(set.number, &set.calendar, &known, out)))?;
            progress.advance(1);
        }
        Ok(())
    }
}
