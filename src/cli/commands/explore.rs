//! `windgod explore`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};

use crate::cli::input::{self, InputOptions};
use crate::cli::options::{self, FormulaOptions, TimeLimit};
use crate::cli::output::{self, OutputFile};
use crate::explore::{Page, days_that_fit};
use crate::problem::Day;
use crate::render::counted;

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("The encoding that the page opens on [default: tight]")))]
pub struct Explore {
    #[command(flatten)]
    input: InputOptions,
    /// Write the page to this file; `-` is standard output
    #[arg(short, long, value_name = "PAGE.html", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Take only the days up to this one
    #[arg(long, value_name = "DAY", value_parser = options::day)]
    until: Option<Day>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Explore {
    pub fn run(self) -> Result<()> {
        let data = self.input.read()?;
        let set = data.only("explore")?;
        let last = set.calendar.days().last;
        let calendar = set.calendar.until(self.until.map_or(last, |day| day.min(last)));
        let recipe = self.formula.recipe(&data.rules);
        let (days, room) = (counted(calendar.day_count(), "day"), days_that_fit(&calendar, recipe));
        ensure!(
            room == calendar.day_count(),
            "{days} are too many for one page: under these rules it has room for {room}; take the first of them with --until {room}"
        );
        output::ensure_not_input(&self.output, &self.input.file)?;
        let file = OutputFile::create(&self.output)?;

        let page = Page::new(
            &calendar,
            recipe,
            &self.formula.each_recipe(&data.rules),
            self.limit.deadline(),
        )?;
        // The folder is left out, since a page gets passed around.
        let name = input::name(self.input.file.file_name().unwrap_or_default().as_ref());
        let title = format!("{name}, data set {}: {days}", set.number);
        file.fill(|out| page.write(&title, &data.rules.to_string(), out))
    }
}
