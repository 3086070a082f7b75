//! `windgod audit`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::audit::audit;
use crate::cli::input::{self, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{console, status::Status};
use crate::cnf::read_dimacs;
use crate::encoding::Span;

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    input: InputOptions,
    /// Audit this DIMACS file, not a built-in encoding
    ///
    /// With P positions counted row by row from 0, variable (d-1)*P + p + 1 must say that the cloud
    /// is at position p on day d. Any variable above those is a helper.
    #[arg(long, value_name = "PATH", conflicts_with_all = ["encoding", "amo"], value_hint = ValueHint::FilePath)]
    cnf: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Audit {
    pub fn run(self, status: &mut Status) -> Result<()> {
        self.cnf.iter().try_for_each(|cnf| input::ensure_one_stdin(&self.input.file, cnf))?;
        let data = self.input.read()?;
        let span = Span::whole(&data.only("audit")?.calendar);

        let (formula, lines) = match &self.cnf {
            None => (self.formula.recipe(&data.rules).formula(&span)?, Vec::new()),
            Some(path) => {
                let file = read_dimacs(input::open(path)?).with_context(|| input::name(path))?;
                let (declared, needed) = (file.variables, span.position_variables());
                if declared < needed {
                    console::warn(format_args!(
                        "the CNF declares {declared} variables, but this calendar's positions take {needed}"
                    ));
                }
                (file.formula, file.lines)
            }
        };
        let findings = audit(span.calendar, &formula, self.limit.deadline());
        status.raise(Status::of_check(!findings.found_a_fault()));
        if let Some(error) = &findings.stopped {
            status.fail(data.only("audit")?, &error.clone().into());
        }
        console::print(|out| crate::audit::report::write(&findings, &span, &formula, &lines, out))
    }
}
