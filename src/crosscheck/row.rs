//! One run as data.

use itertools::Itertools;
use serde::Serialize;

use super::Witness;
use crate::encoding::Span;
use crate::reference::DpError;
use crate::render::Table;
use crate::solver::{Job, NoVerdict, Run};

#[derive(Serialize)]
pub struct Row {
    pub set: usize,
    solver: String,
    encoding: Option<&'static str>,
    amo: Option<&'static str>,
    pub feasible: Option<bool>,
    /// A plan or a proof was checked.
    pub checked: bool,
    pub ms: f64,
    variables: Option<usize>,
    clauses: Option<usize>,
    /// Why it has no verdict, or a wrong one.
    pub error: Option<String>,
    /// The DP is past its state limit, which is no failure.
    #[serde(skip)]
    pub is_skipped: bool,
}

impl Row {
    pub fn new(set: usize, witness: &Witness, job: &Job, Run { verdict, time, .. }: &Run) -> Row {
        let recipe = witness.formula();
        let size = recipe.and_then(|recipe| recipe.size(&Span::whole(job.calendar)).ok());
        let feasible = verdict.as_ref().ok().map(|verdict| verdict.plan().is_some());
        let is_proved = job.certify && witness.backend.gives_proofs();
        Row {
            set,
            solver: witness.backend.name().into(),
            encoding: recipe.map(|recipe| recipe.encoding.name()),
            amo: recipe.map(|recipe| recipe.amo.name()),
            feasible,
            checked: feasible.is_some_and(|feasible| feasible || is_proved),
            ms: time.as_micros() as f64 / 1e3,
            variables: size.map(|size| size.variables),
            clauses: size.map(|size| size.clauses),
            error: verdict
                .as_ref()
                .err()
                .map(|error| error.to_string().lines().map(str::trim).join(" ")),
            is_skipped: matches!(verdict, Err(NoVerdict::Dp(DpError::TooManyStates))),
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
        let keys = "set solver encoding amo feasible checked ms variables clauses error";
        let mut table = Table::new(&keys.split(' ').collect_vec());
        for Row {
            set,
            solver,
            encoding,
            amo,
            feasible,
            checked,
            ms,
            variables,
            clauses,
            error,
            ..
        } in rows
        {
            let [encoding, amo] = [encoding, amo].map(|name| name.unwrap_or_default());
            let [variables, clauses] = [variables, clauses].map(|count| count.iter().join(""));
            let (feasible, error) = (feasible.iter().join(""), error.iter().join(""));
            table.push(&[
                set, solver, &encoding, &amo, &feasible, checked, ms, &variables, &clauses, &error,
            ]);
        }
        table
    }
}
