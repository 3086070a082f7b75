//! The result of running one configuration on one data set.

use std::time::Duration;

use itertools::Itertools;

use super::Configuration;
use crate::backend::{Backend, Job, JobFormula, NoVerdict, Run};
use crate::render::{Format, Table};

/// The result of one run. Most fields are columns of the CSV and JSON output.
#[derive(Default)]
pub struct Row {
    pub set: usize,
    solver: String,
    /// The name of the built-in encoding, or the user's file or command that gave the formula.
    encoding: Option<String>,
    amo: Option<&'static str>,
    /// The verdict. It is `None` if the run gave no verdict, or if its verdict was shown to be
    /// wrong.
    pub feasible: Option<bool>,
    /// Whether windgod checked a plan or a proof for the verdict.
    pub checked: bool,
    /// The solver's wall-clock time, in milliseconds.
    pub ms: f64,
    variables: Option<usize>,
    clauses: Option<usize>,
    /// Why the run has no verdict, or why its verdict is wrong.
    pub error: Option<String>,
    pub cpu_ms: Option<f64>,
    /// The number of steps in the proof, if a proof was checked.
    pub proof_steps: Option<usize>,
    /// The time taken to check the proof, in milliseconds.
    pub check_ms: Option<f64>,
    /// Whether the verdict can be relied on without the other rows. That is true if windgod found,
    /// checked or confirmed the verdict. It is also true if the formula is a built-in encoding and
    /// the solver is one that windgod knows by name, such as `cadical`.
    pub has_evidence: bool,
    /// Whether this is a run of the DP (the dynamic program that uses no formula) that was skipped.
    /// The DP is skipped if it reaches a limit, or if there are side constraints, which it cannot
    /// handle. Such a run does not count as a failure.
    pub is_skipped: bool,
    /// Whether the solver said that the data set is infeasible. The field is true if the run gave
    /// an infeasible verdict. It is also true if the run ended with [`NoVerdict::WrongUnsat`],
    /// which means that the solver's UNSAT result was wrong. It is false if an UNSAT result was
    /// refused for another reason, such as an invalid proof or a wrong formula. Unlike `feasible`,
    /// this field is not cleared when another run shows that the verdict is wrong.
    pub reported_infeasible: bool,
}

impl Row {
    pub fn new(
        set: usize,
        configuration: &Configuration,
        job: &Job,
        Run { outcome, times, .. }: &Run,
    ) -> Row {
        let instance = match job.formula {
            JobFormula::Whole(instance) => Some(instance),
            JobFormula::BuiltIn(_) => None,
        };
        let size = instance.and_then(|it| it.size(&job.span(), job.clock.for_writing()).ok());
        let checked = outcome.as_ref().ok();
        let feasible = checked.map(|checked| checked.verdict.plan().is_some());
        let proof = checked.and_then(|checked| checked.proof);
        let is_known = matches!(&configuration.backend, Backend::External(it) if it.is_known);
        let is_trusted = is_known && instance.is_none_or(|it| it.user().is_none());
        Row {
            feasible,
            has_evidence: checked.is_some_and(|checked| is_trusted || !checked.is_unchecked),
            checked: feasible == Some(true) || proof.is_some(),
            ms: milliseconds(times.wall),
            cpu_ms: times.cpu.map(milliseconds),
            proof_steps: proof.map(|proof| proof.steps),
            check_ms: proof.map(|proof| milliseconds(proof.time)),
            variables: size.map(|size| size.variables),
            clauses: size.map(|size| size.clauses),
            reported_infeasible: feasible == Some(false)
                || matches!(outcome, Err(NoVerdict::WrongUnsat)),
            is_skipped: matches!(outcome, Err(NoVerdict::Dp(_) | NoVerdict::DpWithConstraints)),
            ..Row::without_a_run(set, configuration, outcome.as_ref().err())
        }
    }

    /// Returns a row with no verdict and no measurements. [`Row::new`] starts from such a row, and
    /// fills it in. If a source gave no formula, the row is used as it is, and `error` says why
    /// there was no formula.
    pub fn without_a_run(
        set: usize,
        configuration: &Configuration,
        error: Option<&impl ToString>,
    ) -> Row {
        Row {
            set,
            solver: configuration.backend.name().into(),
            encoding: configuration.source.as_ref().map(ToString::to_string),
            amo: configuration.recipe().map(|recipe| recipe.amo.name()),
            error: error.map(|error| error.to_string().lines().map(str::trim).join(" ")),
            ..Row::default()
        }
    }

    /// Returns whether the run gave a verdict that has not been shown to be wrong.
    pub fn is_solved(&self) -> bool {
        self.error.is_none()
    }

    pub fn has_failed(&self) -> bool {
        !self.is_solved() && !self.is_skipped
    }

    /// Returns the columns of the CSV and JSON output, which has one row for each run. The text
    /// report has its own table, with one row for each configuration.
    pub fn table(format: Format) -> Table<'static, Row> {
        let mut table = Table::<Row>::new(format);
        table.column("set", |row| row.set);
        table.column("solver", |row| row.solver.clone());
        table.column("encoding", |row| row.encoding.clone());
        table.column("amo", |row| row.amo);
        table.column("feasible", |row| row.feasible);
        table.column("checked", |row| row.checked);
        table.column("ms", |row| row.ms);
        table.column("variables", |row| row.variables);
        table.column("clauses", |row| row.clauses);
        table.column("error", |row| row.error.clone());
        table.column("cpu_ms", |row| row.cpu_ms);
        table.column("proof_steps", |row| row.proof_steps);
        table.column("check_ms", |row| row.check_ms);
        table
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
