//! Decides whether a CNF is sound and complete for one calendar.
//!
//! *Sound*: no model is an illegal plan. *Complete*: every legal plan extends to a model.
//!
//! `statement` says the rules once more, apart from the encodings. `sound` decides one half, and
//! `complete` the other. An `examiner` audits a program on one calendar of the `battery` after
//! another, and its record becomes a `mark`.

mod battery;
mod blame;
mod complete;
mod effort;
mod eliminate;
mod examiner;
mod goals;
mod legal_plans;
mod listing;
mod mark;
mod nearby;
pub mod report;
mod sound;
mod statement;
#[cfg(test)]
mod tests;

pub use battery::{Battery, SEEDED_CALENDARS};
pub use complete::{CompleteBy, Completeness};
pub use examiner::{AuditError, Audited, Examiner, Record, WORK_A_SEARCH};
pub use goals::Goals;
pub use mark::{MISSED_GOAL, Mark, NOT_JUDGED, Outcome, WRONG_FORMULA};
pub use sound::{IllegalModel, Soundness};

use self::effort::Effort;
use self::statement::Statement;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan};
use crate::solver::SolveError;
use crate::source::{Renumbered, Submission};

/// A half that is `None` was not decided, and `stopped` says why.
#[derive(Debug, Default)]
pub struct Audit {
    pub soundness: Option<Soundness>,
    pub completeness: Option<Completeness>,
    /// Whether the calendar has a legal plan. If not, any unsatisfiable formula is exact.
    pub feasible: Option<bool>,
    pub stopped: Option<SolveError>,
}

impl Audit {
    pub fn illegal_model(&self) -> Option<&IllegalModel> {
        match &self.soundness {
            Some(Soundness::Broken(illegal_model)) => Some(illegal_model),
            _ => None,
        }
    }

    /// A legal plan that the formula forbids.
    pub fn lost(&self) -> Option<&Plan> {
        match &self.completeness {
            Some(Completeness::Broken(plan)) => Some(plan),
            _ => None,
        }
    }

    /// `None` if it is not decided.
    pub fn is_sound(&self) -> Option<bool> {
        self.soundness.as_ref().map(|_| self.illegal_model().is_none())
    }

    /// `None` if it is not decided.
    pub fn is_complete(&self) -> Option<bool> {
        self.completeness.as_ref().map(|_| self.lost().is_none())
    }

    pub fn is_sampled(&self) -> bool {
        matches!(self.completeness, Some(Completeness::Holds(CompleteBy::Sampled(_))))
    }

    pub fn found_a_fault(&self) -> bool {
        self.illegal_model().is_some() || self.lost().is_some()
    }
}

/// `progress` is called with the number of days decided: each once for soundness, and then once
/// more.
pub fn audit(
    calendar: &Calendar,
    submission: &Submission,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Audit {
    let effort = Effort::usual(calendar, &submission.formula);
    audit_with(effort, calendar, submission, limits, progress)
}

fn audit_with(
    effort: Effort,
    calendar: &Calendar,
    submission: &Submission,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Audit {
    let mut audit = Audit::default();
    audit.stopped = decide(&mut audit, effort, calendar, submission, limits, progress).err();
    audit
}

/// Fills the audit in as it goes, so that an error leaves what was decided before it.
fn decide(
    audit: &mut Audit,
    effort: Effort,
    calendar: &Calendar,
    submission: &Submission,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<(), SolveError> {
    let statement = Statement::new(calendar, limits)?;
    let audited = Renumbered::new(submission, limits)?;
    audit.soundness = Some(sound::check(&statement, &audited, effort, limits, progress)?);

    let some_plan = legal_plans::any(&statement, limits)?;
    audit.feasible = Some(some_plan.is_some());
    let second_pass = |day: Day| progress(calendar.day_count() + day.index());
    audit.completeness = Some(match some_plan {
        None => Completeness::Holds(CompleteBy::NoPlans),
        Some(plan) => complete::check(&statement, &audited, &plan, effort, limits, &second_pass)?,
    });
    Ok(())
}
