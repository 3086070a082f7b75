//! `windgod prove`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use itertools::Itertools;

use crate::certificate::{self, Evidence, Part};
use crate::cli::answers::AnswerOptions;
use crate::cli::console;
use crate::cli::input::{self, DataSet, DataSets, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::output::{self, OutputFile};
use crate::cli::waiting::DaysPlanned;
use crate::cli::{folder, status::Status};
use crate::problem::Verdict;
use crate::solver::{self, SolveError};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("What the solver works on; the certificate is always about direct [default: tight, and slack if it must]")))]
pub struct Prove {
    #[command(flatten)]
    input: InputOptions,
    /// Write the certificates here: set-001.plan if feasible; set-001.cnf, .drat and .lrat if not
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
        for (set, part) in itertools::iproduct!(&data.sets, Part::ALL) {
            output::ensure_not_input(&self.path(set, part), &self.input.file)?;
        }
        for set in &data.sets {
            self.ensure_no_file_is_lost(set)?;
        }
        folder::prepare(&self.out_dir, &data)?;

        let planned = DaysPlanned::new(&data.sets);
        for set in &data.sets {
            let certified = self.certify(&data, set, &|days| planned.record(set, days));
            planned.finish(set, || {
                let verdict = match certified {
                    Ok(verdict) => Some(verdict.into()),
                    Err(error) => {
                        planned.fail(status, set, &error.downcast::<SolveError>()?.into());
                        None
                    }
                };
                console::report(|out| {
                    AnswerOptions::default().write(set, verdict.as_ref(), false, out)
                })
            })?;
        }
        Ok(())
    }

    fn certify(&self, data: &DataSets, set: &DataSet, progress: &dyn Fn(usize)) -> Result<Verdict> {
        let tactic = self.formula.tactic(&data.rules);
        let create = |part| OutputFile::create(&self.path(set, part));
        match certificate::evidence(&set.calendar, tactic, self.limit.limits(), progress)? {
            Evidence::Plan(plan) => {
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
                files.into_iter().try_for_each(OutputFile::commit)?;
                self.remove_stale(set, &[Part::Plan])?;
                Ok(Verdict::Infeasible)
            }
        }
    }

    fn ensure_no_file_is_lost(&self, set: &DataSet) -> Result<()> {
        let is_foreign =
            |&part: &Part| folder::is_taken(&self.path(set, part)) && !self.wrote(set, part);
        let mut foreign = Part::ALL.into_iter().filter(is_foreign).collect_vec();
        if foreign.is_empty() {
            return Ok(());
        }
        // The verdict says which of the names are needed. With no verdict, any may be.
        let tactic = self.formula.tactic(set.calendar.rules());
        match solver::decide(&set.calendar, tactic, self.limit.limits()) {
            Ok(Verdict::Feasible(_)) => foreign.retain(|&part| part == Part::Plan),
            Ok(Verdict::Infeasible) => foreign.retain(|&part| part != Part::Plan),
            Err(_) => {}
        }
        folder::ensure_free(
            &foreign.iter().map(|&part| self.path(set, part)).collect_vec(),
            "prove",
        )
    }

    fn wrote(&self, set: &DataSet, part: Part) -> bool {
        certificate::is_written_by_prove(part, |part| folder::open_plain(&self.path(set, part)))
    }

    /// An earlier run's certificate for the opposite answer would make `verify` refuse the folder.
    fn remove_stale(&self, set: &DataSet, parts: &[Part]) -> Result<()> {
        // They are found first, since one part shows whose another is.
        let stale = parts.iter().filter(|&&part| self.wrote(set, part)).collect_vec();
        for path in stale.into_iter().rev().map(|&part| self.path(set, part)) {
            let name = input::name(&path);
            fs::remove_file(&path).with_context(|| format!("cannot remove {name}"))?;
            console::note(format_args!("removed {name}, which belongs to the opposite answer"));
        }
        Ok(())
    }

    fn path(&self, set: &DataSet, part: Part) -> PathBuf {
        folder::path(&self.out_dir, set, part.name())
    }
}
