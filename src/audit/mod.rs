//! Does a CNF say exactly what the rules say, for one calendar?
//!
//! *Sound*: no model is an illegal plan. *Complete*: every legal plan extends to a model.

mod audited;
mod complete;
mod legal_plans;
pub mod report;
mod statement;
#[cfg(test)]
mod tests;

pub use complete::{Completeness, Evidence};

use self::audited::Audited;
use self::statement::Statement;
use crate::cnf::Formula;
use crate::encoding::{ModelError, Span};
use crate::problem::{Calendar, Position};
use crate::solver::{Deadline, SolveError};

/// A half that is `None` was not settled, and `stopped` says why.
#[derive(Debug, Default)]
pub struct Audit {
    pub soundness: Option<Soundness>,
    pub completeness: Option<Completeness>,
    pub stopped: Option<SolveError>,
}

#[derive(Debug)]
pub enum Soundness {
    Held,
    Broken(Stray),
}

/// A model that is no legal plan.
#[derive(Debug)]
pub struct Stray {
    /// The positions that are true on each day.
    pub days: Vec<Vec<Position>>,
    pub error: ModelError,
}

impl Audit {
    pub fn found_a_fault(&self) -> bool {
        matches!(self.soundness, Some(Soundness::Broken(_)))
            || matches!(self.completeness, Some(Completeness::Broken { .. }))
    }
}

/// `formula` must follow the position numbering; any variable above those is a helper.
pub fn audit(calendar: &Calendar, formula: &Formula, deadline: Deadline) -> Audit {
    let mut audit = Audit::default();
    let mut settle = || {
        let statement = Statement::new(calendar)?;
        let mut audited = Audited::new(formula, statement.variables(), deadline)?;
        let stray = find_stray(&statement, &mut audited)?;
        audit.soundness = Some(stray.map_or(Soundness::Held, Soundness::Broken));
        audit.completeness = Some(complete::check(&statement, &mut audited, deadline)?);
        Ok(())
    };
    audit.stopped = settle().err();
    audit
}

/// Asks, for each way of breaking a rule, whether the formula has a model that does so.
fn find_stray(statement: &Statement, audited: &mut Audited) -> Result<Option<Stray>, SolveError> {
    for breach in statement.breaches() {
        if audited.engine.solve(&breach)? {
            let model = audited.engine.model(statement.variables());
            let error = Span::whole(statement.calendar).checked_plan(&model).err();
            let days = statement.true_positions(&model);
            return Ok(Some(Stray { days, error: error.ok_or(SolveError::Inconsistent)? }));
        }
    }
    Ok(None)
}
