//! Decides whether a CNF is sound and complete for one calendar.
//!
//! *Sound*: no model is an illegal plan. *Complete*: every legal plan extends to a model.
//!
//! `statement` says the rules once more, apart from the encodings. `sound` decides one half, and
//! `complete` the other. An `examiner` audits a program on one calendar of the `battery` after
//! another, and its record becomes a `mark`.

mod battery;
mod blame;
mod budget;
mod by_blocks;
mod complete;
mod examiner;
mod goals;
mod legal_plans;
mod mark;
mod nearby;
pub mod report;
mod simplify;
mod sound;
mod statement;
mod tables;
#[cfg(test)]
mod tests;
mod witness;

pub use battery::{Battery, SEEDED_CALENDARS};
pub use budget::Budget;
pub use complete::{CompleteBy, Completeness};
pub use examiner::{AuditError, Audited, Examiner, Record};
pub use goals::Goals;
pub use mark::{MISSED_GOAL, Mark, NOT_JUDGED, Outcome, WRONG_FORMULA};
pub use sound::{IllegalModel, Soundness};

use self::statement::Statement;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan};
use crate::solver::{self, SolveError};
use crate::source::{Renumbered, Submission};

/// A half that is `None` was not decided, and `stopped` says why.
#[derive(Debug, Default)]
pub struct Audit {
    pub soundness: Option<Soundness>,
    pub completeness: Option<Completeness>,
    /// Whether the calendar has a legal plan. If not, any unsatisfiable formula is exact.
    pub feasible: Option<bool>,
    /// The budget ended before completeness was decided, and random plans showed no fault.
    pub is_sampled: bool,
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

    pub fn found_a_fault(&self) -> bool {
        self.illegal_model().is_some() || self.lost().is_some()
    }
}

/// Choices that affect only the speed. Tests vary them, so that small formulas reach all the code.
#[derive(Clone, Copy)]
struct Tuning {
    /// A question is first asked of this many days on either side, 1 or more.
    margin: usize,
    /// A variable is eliminated if it has about this many resolvents for every ten clauses, or fewer.
    resolvents_per_ten_clauses: usize,
}

/// `progress` is called with the number of days decided: each once for soundness, and then once
/// more.
pub fn audit(
    calendar: &Calendar,
    submission: &Submission,
    budget: &Budget,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Audit {
    // No rule spans more than a window, and auxiliary variables may stand a day or two off.
    let margin = solver::lookback_days(calendar) + 2;
    // Resolvents are longer than the clauses that they replace, so there should be fewer.
    let tuning = Tuning { margin, resolvents_per_ten_clauses: 9 };
    let mut audit = Audit::default();
    audit.stopped = audit.decide(calendar, submission, tuning, budget, limits, progress).err();
    audit
}

impl Audit {
    /// Fills the audit in as it goes, so that an error leaves what was decided before it.
    fn decide(
        &mut self,
        calendar: &Calendar,
        submission: &Submission,
        tuning: Tuning,
        budget: &Budget,
        limits: Limits,
        progress: &dyn Fn(usize),
    ) -> Result<(), SolveError> {
        let statement = Statement::new(calendar, limits)?;
        let audited = Renumbered::new(submission, limits)?;
        let simplified = simplify::simplified(&audited.formula, limits)?;
        budget.add_for(&statement.formula);
        let for_soundness = if budget.covers_soundness { budget } else { &Budget::of(usize::MAX) };
        let soundness =
            sound::check(&statement, &simplified, tuning.margin, for_soundness, limits, progress);
        self.soundness = Some(soundness?);

        let is_feasible = legal_plans::any(&statement, for_soundness.limit(limits))?.is_some();
        self.feasible = Some(is_feasible);
        if !is_feasible {
            self.completeness = Some(Completeness::Holds(CompleteBy::NoPlans));
            return Ok(());
        }
        let second_pass = |day: Day| progress(calendar.day_count() + day.index());
        let decided =
            complete::check(&statement, &audited, simplified, tuning, budget, limits, &second_pass);
        self.completeness = Some(match decided {
            Err(SolveError::OutOfWork) => {
                let mut has_sampled = false;
                let lost = complete::sample(&statement, &audited.formula, &mut has_sampled, limits);
                self.is_sampled = has_sampled && lost.is_err();
                Completeness::Broken(lost?)
            }
            decided => decided?,
        });
        Ok(())
    }
}
