//! `windgod prove`

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::certificate::{self, CNF, DRAT, LRAT, PLAN, file_name};
use crate::cli::answers::AnswerOptions;
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSet, DataSets, InputOptions};
use crate::cli::options::TimeLimit;
use crate::cli::output::{self, OutputFile};
use crate::cli::status::Status;
use crate::encoding::Recipe;
use crate::solver::{self, ProofError, SolveError, Verdict};

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    input: InputOptions,
    /// Write the certificates here: set-001.plan for a 1; set-001.cnf, .drat and .lrat for a 0
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Prove {
    pub fn run(self) -> Result<Status> {
        let data = self.input.read()?;
        for (set, extension) in itertools::iproduct!(&data.sets, [PLAN, CNF, DRAT, LRAT]) {
            output::ensure_not_input(&self.path(set, extension), &self.input.file)?;
        }
        output::make_folder(&self.out_dir)?;

        let progress = Progress::new(data.sets.len(), "data sets");
        let mut status = Status::Success;
        for set in &data.sets {
            let verdict = match self.certify(&data, set) {
                Ok(verdict) => Some(verdict),
                Err(error) => {
                    let error: SolveError = error.downcast()?;
                    progress
                        .aside(|| console::error(format_args!("data set {}: {error}", set.number)));
                    status.raise(Status::of_solving(&error));
                    None
                }
            };
            progress.aside(|| {
                console::report(|out| AnswerOptions::default().write(set, verdict.as_ref(), out))
            })?;
            progress.advance(1);
        }
        Ok(status)
    }

    fn certify(&self, data: &DataSets, set: &DataSet) -> Result<Verdict> {
        let deadline = self.limit.deadline();
        let create = |extension| OutputFile::create(&self.path(set, extension));
        // A plan is a plan however it was found, so the quickest way may tell which kind is due.
        let verdict = solver::decide(&set.calendar, Recipe::default_for(&data.rules), deadline)?;

        if let Some(plan) = verdict.plan() {
            create(PLAN)?.fill(|out| certificate::write_plan(plan, &data.rules, out))?;
            self.remove_stale(set, &[CNF, DRAT, LRAT])?;
        } else {
            let mut files = [create(CNF)?, create(DRAT)?, create(LRAT)?];
            let outs = files.each_mut().map(|file| &mut file.out);
            match certificate::write_refutation(&set.calendar, data.source(set), deadline, outs) {
                Err(ProofError::Solve(error)) => return Err(error.into()),
                written => written?,
            }
            files.into_iter().try_for_each(OutputFile::commit)?;
            self.remove_stale(set, &[PLAN])?;
        }
        Ok(verdict)
    }

    /// An earlier run's certificate for the opposite answer would make `verify` refuse the folder.
    fn remove_stale(&self, set: &DataSet, extensions: &[&str]) -> Result<()> {
        for path in extensions.iter().map(|extension| self.path(set, extension)) {
            match fs::remove_file(&path) {
                Ok(()) => console::note(format_args!(
                    "removed {}, which belongs to the opposite answer",
                    path.display()
                )),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                failed => failed.with_context(|| format!("cannot remove {}", path.display()))?,
            }
        }
        Ok(())
    }

    fn path(&self, set: &DataSet, extension: &str) -> PathBuf {
        self.out_dir.join(file_name(set.number, extension))
    }
}
