//! `windgod crosscheck`

use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use super::solve::solver_names;
use crate::cli::console::{self, Progress};
use crate::cli::input::InputOptions;
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::status::Status;
use crate::crosscheck::{Answer, Witness, disagreement};
use crate::solver::external::Program;

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("Only this encoding [default: each of them]")))]
pub struct Crosscheck {
    #[command(flatten)]
    input: InputOptions,
    /// Ask this solver beside varisat and the DP; may be repeated [default: each one on PATH]
    #[arg(long, value_name = "NAME", value_parser = solver_names())]
    solver: Vec<String>,
    /// Ask this command, written as for `solve`; may be repeated
    #[arg(long, value_name = "CMD", value_parser = Program::parse)]
    solver_cmd: Vec<Program>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Crosscheck {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let data = self.input.read()?;

        let any_named = !self.solver.is_empty() || !self.solver_cmd.is_empty();
        let wanted =
            Program::known().filter(|program| !any_named || self.solver.contains(&program.name));
        let (found, missing): (Vec<_>, Vec<_>) =
            wanted.chain(self.solver_cmd).partition(Program::is_installed);
        let missing = missing.iter().map(|program| &program.name).join(", ");
        if any_named && !missing.is_empty() {
            console::error(format_args!("not found: {missing}"));
            status.raise(Status::NoAnswer);
        } else if !missing.is_empty() {
            console::note(format_args!("not found on PATH, so left out: {missing}"));
        }

        // One run at a time, so that the times can be compared.
        let mut witnesses =
            Witness::all(found, &self.formula.recipes(&data.rules), self.limit.timeout);
        let progress = Progress::new(witnesses.len() * data.sets.len(), "runs");
        for (index, set) in data.sets.iter().enumerate() {
            for witness in &mut witnesses {
                let command = witness.recipe().map(|recipe| data.encode_command(set, recipe));
                witness.ask(&set.calendar, command.as_deref());
                if let Some(Answer::Failed(error)) = witness.answers.last() {
                    progress.aside(|| {
                        console::error(format_args!(
                            "data set {}, {}: {error}",
                            set.number,
                            witness.name()
                        ))
                    });
                    status.raise(Status::of(error));
                }
                progress.advance(1);
            }
            status.raise(Status::of_check(disagreement(&witnesses, index).is_none()));
        }
        drop(progress);

        let numbers = data.sets.iter().map(|set| set.number).collect_vec();
        console::report(|out| crate::crosscheck::report::write(&witnesses, &numbers, out))?;
        Ok(())
    }
}
