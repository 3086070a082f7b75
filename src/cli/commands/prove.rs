//! `windgod prove`

use std::path::PathBuf;
use std::{fs, io};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::certificate::{self, Evidence, Part};
use crate::cli::answers::AnswerOptions;
use crate::cli::console::{self, Progress};
use crate::cli::input::{self, DataSet, DataSets, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::output::{self, OutputFile};
use crate::cli::{folder, status::Status};
use crate::problem::Verdict;
use crate::solver::SolveError;

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("What the solver works on; the certificate always speaks of direct [default: tight, and slack if it must]")))]
pub struct Prove {
    #[command(flatten)]
    input: InputOptions,
    /// Write the certificates here: set-001.plan for a 1; set-001.cnf, .drat and .lrat for a 0
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Prove {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let data = self.input.read()?;
        for (set, part) in
            itertools::iproduct!(&data.sets, [Part::Plan, Part::Cnf, Part::Drat, Part::Lrat])
        {
            output::ensure_not_input(&self.path(set, part), &self.input.file)?;
        }
        folder::prepare(&self.out_dir, &data)?;

        let progress = Progress::new(data.sets.len(), "data sets");
        for set in &data.sets {
            let verdict = match self.certify(&data, set) {
                Ok(verdict) => Some(verdict.into()),
                Err(error) => {
                    let error: SolveError = error.downcast()?;
                    progress.aside(|| status.fail(set.number, &error.into()));
                    None
                }
            };
            progress.aside(|| {
                console::report(|out| {
                    AnswerOptions::default().write(set, verdict.as_ref(), false, out)
                })
            })?;
            progress.advance(1);
        }
        Ok(())
    }

    fn certify(&self, data: &DataSets, set: &DataSet) -> Result<Verdict> {
        let tactic = self.formula.tactic(&data.rules);
        let create = |part| OutputFile::create(&self.path(set, part));
        match certificate::evidence(&set.calendar, tactic, self.limit.limits())? {
            Evidence::Plan(plan) => {
                self.warn_if_foreign(set, Part::Plan);
                create(Part::Plan)?.fill(|out| certificate::write_plan(&plan, &data.rules, out))?;
                self.remove_stale(set, &Part::REFUTATION)?;
                Ok(Verdict::Feasible(plan))
            }
            Evidence::Refutation(refutation) => {
                // None of the three appears until all are written.
                let mut files = Vec::new();
                for part in Part::REFUTATION {
                    files.push(create(part)?.written(|out| refutation.write(part, out))?);
                }
                self.warn_if_foreign(set, Part::Cnf);
                files.into_iter().try_for_each(OutputFile::commit)?;
                self.remove_stale(set, &[Part::Plan])?;
                Ok(Verdict::Infeasible)
            }
        }
    }

    fn warn_if_foreign(&self, set: &DataSet, part: Part) {
        let path = self.path(set, part);
        if path.is_file() && !folder::is_certificate(&path) {
            console::warn(format_args!(
                "replacing {}, which is no certificate",
                input::name(&path)
            ));
        }
    }

    /// An earlier run's certificate for the opposite answer would make `verify` refuse the folder.
    /// The first of its `parts` says whether it is one; any other file is the user's.
    fn remove_stale(&self, set: &DataSet, parts: &[Part]) -> Result<()> {
        if !folder::is_certificate(&self.path(set, parts[0])) {
            return Ok(());
        }
        for path in parts.iter().rev().map(|&part| self.path(set, part)) {
            let name = input::name(&path);
            match fs::remove_file(&path) {
                Ok(()) => console::note(format_args!(
                    "removed {name}, which belongs to the opposite answer"
                )),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                failed => failed.with_context(|| format!("cannot remove {name}"))?,
            }
        }
        Ok(())
    }

    fn path(&self, set: &DataSet, part: Part) -> PathBuf {
        folder::path(&self.out_dir, set, part.name())
    }
}
