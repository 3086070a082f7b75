//! The command `windgod check`, which checks a plan against the rules and any side constraints.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::constraints::ConstraintOptions;
use crate::cli::input::{self, Selection};
use crate::cli::options::TimeLimit;
use crate::cli::{console, status::Status};
use crate::problem::plan_file;
use crate::solver::broken_constraint;

#[derive(Args)]
pub struct Check {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The plan file, which has the cloud's top-left village for each day; `-` is standard input
    plan: PathBuf,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Check {
    pub fn run(self, status: &mut Status) -> Result<()> {
        self.constraints.ensure_one_stdin([&self.file, &self.plan])?;
        let mut data = self.selection.read(&self.file)?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;
        let span = data.only("check")?.span();
        let plan = plan_file::read(&input::read_text(&self.plan)?, &data.rules);
        let plan = plan.with_context(|| input::name(&self.plan))?;

        let fault = match plan.check(span.calendar) {
            Err(violation) => Some(format!("breaks a rule on {violation}")),
            Ok(()) => broken_constraint(&span, &plan, self.limit.limits())?
                .map(|origin| format!("is legal, but it breaks a constraint: {origin}")),
        };
        status.raise(Status::of_check(fault.is_none()));
        console::print(|out| match (fault, span.constraints) {
            (Some(fault), _) => writeln!(out, "The plan {fault}."),
            (None, Some(_)) => writeln!(out, "The plan is legal, and satisfies the constraints."),
            (None, None) => writeln!(out, "The plan is legal."),
        })
    }
}
