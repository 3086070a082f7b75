//! One run as data.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::Configuration;
use crate::encoding::Span;
use crate::limits::Limits;
use crate::reference::DpError;
use crate::render::{Table, or_blank};
use crate::solver::{Job, NoVerdict, Run};

#[derive(Default, Serialize)]
pub struct Row {
    pub set: usize,
    solver: String,
    /// Its name, or a user's path or command.
    encoding: Option<String>,
    amo: Option<&'static str>,
    pub feasible: Option<bool>,
    /// A plan or a proof was checked.
    pub checked: bool,
    /// By the wall clock.
    pub ms: f64,
    variables: Option<usize>,
    clauses: Option<usize>,
    /// Why it has no verdict, or a wrong one.
    pub error: Option<String>,
    pub cpu_ms: f64,
    /// Of a proof that was checked.
    pub proof_steps: Option<usize>,
    pub check_ms: Option<f64>,
    /// The DP is past its state limit, which is no failure.
    #[serde(skip)]
    pub is_skipped: bool,
}

impl Row {
    pub fn new(
        set: usize,
        configuration: &Configuration,
        job: &Job,
        Run { verdict, times, proof, .. }: &Run,
    ) -> Row {
        let size = configuration
            .source
            .as_ref()
            .and_then(|_| job.instance.size(&Span::whole(job.calendar), Limits::NONE).ok());
        let feasible = verdict.as_ref().ok().map(|verdict| verdict.plan().is_some());
        Row {
            feasible,
            checked: feasible == Some(true) || proof.is_some(),
            ms: milliseconds(times.wall),
            cpu_ms: milliseconds(times.cpu),
            proof_steps: proof.map(|proof| proof.steps),
            check_ms: proof.map(|proof| milliseconds(proof.time)),
            variables: size.map(|size| size.variables),
            clauses: size.map(|size| size.clauses),
            is_skipped: matches!(verdict, Err(NoVerdict::Dp(DpError::TooManyStates))),
            ..Row::without_a_run(set, configuration, verdict.as_ref().err())
        }
    }

    /// For a witness whose formula could not be had, with the reason.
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

    /// With a verdict that nobody has shown to be wrong.
    pub fn is_solved(&self) -> bool {
        self.error.is_none()
    }

    pub fn has_failed(&self) -> bool {
        !self.is_solved() && !self.is_skipped
    }

    pub fn table<'a>(rows: impl Iterator<Item = &'a Row>) -> Table {
        let keys = "set solver encoding amo feasible checked ms variables clauses error \
                    cpu_ms proof_steps check_ms";
        let mut table = Table::new(&keys.split(' ').collect_vec());
        for row in rows {
            table.push(&[
                &row.set,
                &row.solver,
                &or_blank(row.encoding.as_ref()),
                &or_blank(row.amo),
                &or_blank(row.feasible),
                &row.checked,
                &row.ms,
                &or_blank(row.variables),
                &or_blank(row.clauses),
                &or_blank(row.error.as_ref()),
                &row.cpu_ms,
                &or_blank(row.proof_steps),
                &or_blank(row.check_ms),
            ]);
        }
        table
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
