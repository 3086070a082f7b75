//! Turns the options `--constraints` and `--fix` into *side constraints*, which are extra clauses
//! that a plan must satisfy.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueHint};

use super::fix::Fix;
use super::input::{self, DataSet, DataSets};
use super::{console, sources, status};
use crate::backend::CheckedVerdict;
use crate::encoding::{Constraints, Span};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Calendar, Day, MAX_DAYS, Verdict};
use crate::solver::{SolveError, conflicting_groups, is_feasible_without_constraints};
use crate::source::{ConstraintsFile, UnclearFile};
use crate::text::one_line;

#[derive(Args)]
#[group(id = "constrained")]
pub struct ConstraintOptions {
    /// DIMACS clauses that the plan must satisfy too; may be repeated
    ///
    /// A comment `c var 17 at(3,6)` says that variable 17 is true if the cloud's top-left village
    /// is 6 on day 3. Every other variable is an auxiliary variable of that file. A file with no
    /// such comment must number its position variables as `windgod encode` does.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Constraints")]
    constraints: Vec<PathBuf>,
    /// Fix the cloud's position on a day: 3:1 means that the cloud's top-left village on day 3 is
    /// village 1, and 3:!1 forbids that position; may be repeated
    #[arg(long, value_name = "DAY:[!]VILLAGE", value_delimiter = ',', value_parser = Fix::parse, help_heading = "Constraints")]
    fix: Vec<Fix>,
}

impl ConstraintOptions {
    pub fn are_given(&self) -> bool {
        !self.constraints.is_empty() || !self.fix.is_empty()
    }

    /// Fails if standard input is named more than once. This checks the constraints files together
    /// with the command's `other_files`.
    pub fn ensure_one_stdin<'a>(
        &'a self,
        other_files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        input::ensure_one_stdin(self.constraints.iter().chain(other_files))
    }

    /// Reads the constraints, and adds them to each data set. `timeout` limits the time for each
    /// file.
    pub fn add_to(&self, data: &mut DataSets, timeout: Option<Duration>) -> Result<()> {
        apply(data, &self.fix, &self.constraints, timeout)
    }
}

/// Turns `fixes` and the files at `paths` into constraints, and adds them to each data set.
/// `timeout` limits the time for each file.
pub fn apply(
    data: &mut DataSets,
    fixes: &[Fix],
    paths: &[PathBuf],
    timeout: Option<Duration>,
) -> Result<()> {
    if fixes.is_empty() && paths.is_empty() {
        return Ok(());
    }
    // The variables' numbers depend only on the number of days, so data sets of the same length
    // share their constraints.
    let mut by_length = BTreeMap::new();
    for set in &data.sets {
        by_length.entry(set.calendar.day_count()).or_insert_with(|| (set, Constraints::default()));
    }
    for fix in fixes {
        for (set, constraints) in by_length.values_mut() {
            let unit = fix.on(&set.calendar).with_context(|| format!("data set {}", set.number))?;
            constraints.start_group(fix);
            constraints.add(&[Span::whole(&set.calendar).literal(unit)], unit.day, fix);
        }
        data.constraint_options += &format!(" --fix {}", input::quoted(&fix.value()));
    }
    for path in paths {
        add_file(path, &data.sets, &mut by_length, timeout).with_context(|| input::name(path))?;
        let path = one_line(&input::quoted_path(&path.to_string_lossy()));
        data.constraint_options += &format!(" --constraints {path}");
    }
    let shared: BTreeMap<_, _> =
        by_length.into_iter().map(|(days, (_, it))| (days, Arc::new(it))).collect();
    for set in &mut data.sets {
        set.constraints = shared.get(&set.calendar.day_count()).cloned();
    }
    Ok(())
}

/// Reads one constraints file, and adds its clauses to every entry of `by_length`. For each number
/// of days, that map has one data set of that length, and the constraints so far.
fn add_file(
    path: &Path,
    sets: &[DataSet],
    by_length: &mut BTreeMap<usize, (&DataSet, Constraints)>,
    timeout: Option<Duration>,
) -> Result<()> {
    let name = input::name(path);
    ensure!(
        ![".wcnf", ".wcnf.gz", ".wcnf.xz"].iter().any(|end| name.to_lowercase().ends_with(end)),
        "the file's name suggests WCNF, whose weights would be read as literals; write the hard clauses as CNF"
    );
    let Some(first) = sets.first() else { return Ok(()) };
    let limits = Limits::after(timeout);
    // Standard input can be read only once. So read the file once, as if the calendar had the
    // greatest possible number of days. Then check that the file's clauses fit each data set.
    let longest = Calendar::empty(*first.calendar.rules(), Day::from_index(MAX_DAYS - 1));
    let read = sources::file(path, MAX_LITERALS).submission(&longest, timeout);
    let mut file = ConstraintsFile::new(read.map_err(status::fatal_error)?)?;
    ensure!(
        file.has_at_lines() || by_length.len() == 1,
        "the data sets have different lengths, so the file's variable numbers would not mean the same \
             in all of them; name the file's position variables, as in `c var 17 at(3,6)`, or pick one data set with --set"
    );
    for set in sets {
        file.check_fits(&set.calendar).with_context(|| format!("data set {}", set.number))?;
    }

    let mut warnings = Vec::new();
    for (set, constraints) in by_length.values_mut() {
        warnings = match file.add_to(constraints, &set.calendar, &name, limits) {
            Err(UnclearFile::Limit(limit)) => return Err(SolveError::from(limit).into()),
            added => added?,
        };
    }
    for warning in warnings {
        console::warn(format_args!("{name}: {warning}"));
    }
    Ok(())
}

/// For an infeasible data set with constraints, prints a note that says whether the calendar or the
/// constraints are the cause.
pub fn note_the_cause(set: &DataSet, checked: &CheckedVerdict, limits: Limits) {
    if set.constraints.is_none() || checked.verdict != Verdict::Infeasible {
        return;
    }
    let is_feasible = match checked.is_infeasible_without_constraints {
        true => Some(false),
        false => is_feasible_without_constraints(&set.calendar, limits),
    };
    let cause = match is_feasible {
        Some(true) => {
            let conflict = conflicting_groups(&set.span(), limits).unwrap_or_default();
            format!("no legal plan satisfies the constraints{}", describe_conflict(&conflict))
        }
        Some(false) => "the calendar itself has no legal plan".into(),
        None => {
            "either the calendar itself has no legal plan, or no legal plan satisfies the constraints".into()
        }
    };
    console::note(format_args!("data set {}: {cause}", set.number));
}

/// Returns the end of the note that [`note_the_cause`] prints. It names the `groups` of constraints
/// that together rule out every plan. A group is one `--fix` value or one constraints file.
fn describe_conflict(groups: &[&str]) -> String {
    match groups {
        [] => String::new(),
        [only] => format!("; {only} alone rules out every plan"),
        [others @ .., last] => {
            format!("; {} and {last} together rule out every plan", others.join(", "))
        }
    }
}
