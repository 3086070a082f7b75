//! The options `--constraints` and `--fix`, as side constraints.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};

use super::fix::Fix;
use super::input::{self, DataSet, DataSets};
use super::{console, sources, status};
use crate::encoding::Span;
use crate::limits::{Limits, MAX_LITERALS};
use crate::source::{UserFormula, Warning};
use crate::text::one_line;

#[derive(Args)]
#[group(id = "constrained")]
pub struct ConstraintOptions {
    /// DIMACS clauses that the plan must satisfy too, for one data set; may be repeated
    ///
    /// Variables up to days * positions are the position variables. Any higher one is an auxiliary
    /// variable of that file.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Constraints")]
    pub constraints: Vec<PathBuf>,
    /// 3:1 puts the cloud's top-left village at 1 on day 3, and 3:!1 rules that out; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse, help_heading = "Constraints")]
    fix: Vec<Fix>,
}

impl ConstraintOptions {
    pub fn are_given(&self) -> bool {
        !self.constraints.is_empty() || !self.fix.is_empty()
    }

    /// Gives each data set its constraints. `timeout` is for reading each file.
    pub fn apply(&self, data: &mut DataSets, timeout: Option<Duration>) -> Result<()> {
        if !self.constraints.is_empty() {
            data.only("--constraints")?;
        }
        fix_positions(data, &self.fix)?;
        for path in &self.constraints {
            let DataSet { calendar, constraints, .. } = &mut data.sets[0];
            let (source, name) = (sources::file(path, MAX_LITERALS), input::name(path));
            let read = source.submission(calendar, timeout).map_err(status::ending);
            let submission = read.with_context(|| name.clone())?;
            // In a formula, the cloud never takes a position with no line. Here that would be a
            // constraint that the user did not write.
            ensure!(
                submission.map.missing() == 0,
                "{name}: the variable map must have every position"
            );
            for warning in &submission.warnings {
                if !matches!(warning, Warning::Short { .. }) {
                    console::warn(format_args!("{name}: {warning}"));
                }
            }
            let clauses = UserFormula::new(submission, Limits::NONE)?;
            clauses.add_to(constraints.get_or_insert_default(), &name);
            let path = one_line(&input::quoted_path(&path.to_string_lossy()));
            data.constraint_options += &format!(" --constraints {path}");
        }
        Ok(())
    }
}

/// Adds a unit clause for each fix to each data set's constraints.
pub fn fix_positions(data: &mut DataSets, fixes: &[Fix]) -> Result<()> {
    for fix in fixes {
        for DataSet { number, calendar, constraints } in &mut data.sets {
            let assumption = fix.on(calendar).with_context(|| format!("data set {number}"))?;
            let unit = Span::whole(calendar).literal(assumption);
            constraints.get_or_insert_default().add(&[unit], assumption.day, fix);
        }
        data.constraint_options += &format!(" --fix {}", input::quoted(&fix.value()));
    }
    Ok(())
}

/// For an infeasible verdict, which may not be the calendar's own.
pub fn note_if_constrained(set: &DataSet) {
    if set.constraints.is_some() {
        let number = set.number;
        console::note(format_args!("data set {number}: no legal plan satisfies the constraints"));
    }
}
