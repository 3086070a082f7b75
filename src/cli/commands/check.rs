//! `windgod check`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::input::{self, Selection};
use crate::cli::{console, status::Status};
use crate::problem::plan_file;

#[derive(Args)]
pub struct Check {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The cloud's top-left village for each day; `-` is standard input
    plan: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl Check {
    pub fn run(self, status: &mut Status) -> Result<()> {
        input::ensure_one_stdin([&self.file, &self.plan])?;
        let data = self.selection.read(&self.file)?;
        let calendar = &data.only("check")?.calendar;
        let plan = plan_file::read(&input::read_text(&self.plan)?, &data.rules);

        let outcome = plan.with_context(|| input::name(&self.plan))?.check(calendar);
        status.raise(Status::of_check(outcome.is_ok()));
        console::print(|out| match &outcome {
            Ok(()) => writeln!(out, "The plan is legal."),
            Err(violation) => writeln!(out, "The plan breaks a rule on {violation}."),
        })
    }
}
