//! Decides whether a CNF formula says exactly what the rules say, for one calendar.
//!
//! A formula is *sound* if each of its models is a legal plan. It is *complete* if every legal plan
//! can be extended to a model. It is *exact* if it is both. A legal plan that the formula forbids
//! is called a *lost plan*.
//!
//! [`audit`] checks one formula. The module `statement` writes the rules as clauses, without any
//! code of the encodings. The modules `sound` and `complete` each decide one of the two properties
//! against those clauses.
//!
//! A user's encoder is a program that writes formulas, so it is audited on many calendars. The
//! module `battery` generates those test calendars, `examiner` runs the program and audits each
//! formula, and `grade` holds the result for one submission.

mod battery;
mod blame;
mod budget;
mod by_blocks;
mod complete;
mod examiner;
mod goals;
mod grade;
mod legal_plans;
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
pub use grade::{Grade, MISSED_GOAL, NOT_JUDGED, Outcome, WRONG_FORMULA};
pub use sound::{IllegalModel, Soundness};

use self::statement::Statement;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan};
use crate::solver::{self, SolveError};
use crate::source::{Renumbered, Submission};

/// The result of auditing one formula. If `soundness` or `completeness` is `None`, that property
/// was not decided, and `stopped` says why.
#[derive(Debug, Default)]
pub struct Audit {
    pub soundness: Option<Soundness>,
    pub completeness: Option<Completeness>,
    /// Whether the calendar has a legal plan. If it has none, every unsatisfiable formula is exact.
    pub feasible: Option<bool>,
    /// Whether the budget ran out before completeness was decided, and the formula then allowed
    /// every random plan that was tried.
    pub is_sampled: bool,
    /// The error or limit that ended the audit early.
    pub stopped: Option<SolveError>,
}

impl Audit {
    /// Returns a model that is not a legal plan, if the audit found such a model.
    pub fn illegal_model(&self) -> Option<&IllegalModel> {
        match &self.soundness {
            Some(Soundness::Broken(illegal_model)) => Some(illegal_model),
            _ => None,
        }
    }

    /// Returns a legal plan that the formula forbids, if the audit found such a plan.
    pub fn lost(&self) -> Option<&Plan> {
        match &self.completeness {
            Some(Completeness::Broken(plan)) => Some(plan),
            _ => None,
        }
    }

    /// Returns `None` if soundness was not decided.
    pub fn is_sound(&self) -> Option<bool> {
        self.soundness.as_ref().map(|_| self.illegal_model().is_none())
    }

    /// Returns `None` if completeness was not decided.
    pub fn is_complete(&self) -> Option<bool> {
        self.completeness.as_ref().map(|_| self.lost().is_none())
    }

    pub fn found_a_fault(&self) -> bool {
        self.illegal_model().is_some() || self.lost().is_some()
    }
}

/// Settings that affect only the speed. Tests vary them, so that small formulas reach all the code.
#[derive(Clone, Copy)]
struct Tuning {
    /// A question about one day goes first to a solver that holds only the clauses of a short range
    /// of days (see `nearby.rs`). That range reaches at least this many days before and after the
    /// day, where the calendar has such days. The value is 1 or more.
    margin: usize,
    /// The limit for variable elimination (see `witness/eliminate.rs`), which replaces the clauses
    /// of a variable with their resolvents. A variable is eliminated if it has at most about this
    /// many resolvents for every ten of its clauses. (A *resolvent* on x is the clause `A ∨ B`,
    /// which follows from the clauses `A ∨ x` and `B ∨ ¬x`.)
    resolvents_per_ten_clauses: usize,
}

/// Audits the formula of `submission` for `calendar`.
///
/// `progress` is called with the number of days that have been checked. Each day counts twice: once
/// for soundness and once for completeness.
pub fn audit(
    calendar: &Calendar,
    submission: &Submission,
    budget: &Budget,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Audit {
    // `lookback_days` is the number of earlier days that a rule about one day can involve. That is
    // the length of the longest allowed dry spell, but at least 1. It is 1 if the calendar is too
    // short to break the dry limit. The margin has two more days, because the audit guesses which
    // day each clause is about. For a clause of auxiliary variables, that guess may be wrong by one
    // or two days.
    let margin = solver::lookback_days(calendar) + 2;
    // Resolvents are usually longer than the clauses that they replace. So the limit for variable
    // elimination allows slightly fewer resolvents than there are replaced clauses.
    let tuning = Tuning { margin, resolvents_per_ten_clauses: 9 };
    let mut audit = Audit::default();
    audit.stopped = audit.decide(calendar, submission, tuning, budget, limits, progress).err();
    audit
}

impl Audit {
    /// Stores each result in `self` as soon as it is known, so that an error does not lose earlier
    /// results.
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
