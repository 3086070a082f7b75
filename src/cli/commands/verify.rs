//! The command `windgod verify`, which checks the certificates that `prove` wrote.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};

use crate::certificate::{Defect, Part, Rejection, verify_stored};
use crate::cli::constraints::ConstraintOptions;
use crate::cli::input::{self, DataSet, Selection};
use crate::cli::{console, folder, status::Status};
use crate::problem::Verdict;

#[derive(Args)]
pub struct Verify {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The folder to which `prove` wrote the certificates
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Verify {
    pub fn run(self, status: &mut Status) -> Result<()> {
        self.constraints.ensure_one_stdin([&self.file])?;
        let mut data = self.selection.read(&self.file)?;
        self.constraints.add_to(&mut data, None)?;
        (self.dir.read_dir())
            .with_context(|| format!("cannot read the folder {}", input::folder_name(&self.dir)))?;
        for set in &data.sets {
            let file = |part: Part| folder::file_name(set, part.name());
            let verdict = self.verify(set);
            status.raise(Status::of_check(matches!(verdict, Ok(Some(_)))));
            let words = match verdict {
                Ok(Some(Verdict::Feasible(_))) if set.constraints.is_some() => {
                    "1, verified: the plan is legal, and satisfies the constraints".into()
                }
                Ok(Some(Verdict::Feasible(_))) => "1, verified: the plan is legal".into(),
                Ok(Some(Verdict::Infeasible)) => {
                    "0, verified: the DRAT proof and the LRAT proof both refute the formula".into()
                }
                Ok(None) => {
                    let plan = file(Part::Plan);
                    let cnf = file(Part::Cnf);
                    format!("rejected: no certificate: there is neither {plan} nor {cnf}")
                }
                Err(Rejection { defect: Defect::TooLarge(limit), .. }) => {
                    bail!("data set {}: {limit}", set.number)
                }
                Err(Rejection { part, defect }) => format!("rejected: {}: {defect}", file(part)),
            };
            console::report(|out| writeln!(out, "data set {}: {words}", set.number))?;
        }
        Ok(())
    }

    fn verify(&self, set: &DataSet) -> Result<Option<Verdict>, Rejection> {
        let path = |part: Part| self.dir.join(folder::file_name(set, part.name()));
        verify_stored(
            &set.span(),
            |part| path(part).exists(),
            |part| folder::open_regular(&path(part)),
        )
    }
}
