//! `windgod verify`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::certificate::{Certified, verify};
use crate::cli::input::Selection;
use crate::cli::{console, status::Status};

#[derive(Args)]
pub struct Verify {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The folder that `prove` wrote
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let data = self.selection.read(&self.file)?;
        let mut status = Status::Success;
        for set in &data.sets {
            let name = format!("data set {}", set.number);
            let outcome =
                verify(&set.calendar, set.number, &self.dir).with_context(|| name.clone())?;
            status.raise(Status::of_check(outcome.is_ok()));
            console::report(|out| match outcome {
                Ok(Certified::Feasible) => writeln!(out, "{name}: 1, verified: the plan is legal"),
                Ok(Certified::Infeasible) => {
                    writeln!(out, "{name}: 0, verified: both proofs refute the formula")
                }
                Err(rejection) => writeln!(out, "{name}: rejected: {rejection}"),
            })?;
        }
        Ok(status)
    }
}
