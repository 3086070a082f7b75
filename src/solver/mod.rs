//! Decides calendars with varisat, the built-in SAT solver. Every `Plan` that this module returns
//! has been checked against the rules. A plain list of positions, such as the list that
//! [`Planner::extend`] builds, has not been checked.
//!
//! Start with `whole.rs`, which solves a calendar as one formula. `blocks` reaches the same
//! verdicts faster, by solving a few days at a time. Both use `engine.rs`, which wraps varisat.
//!
//! Three terms occur throughout this folder:
//!
//! - A *span* is a range of a calendar's days, for which a formula can be written.
//! - A *recipe* is an encoding together with its choice of at-most-one clauses.
//! - A *tactic* says which recipe a search uses, and when it switches to another.

mod blocks;
mod conflict;
mod constraints;
mod engine;
mod error;
mod irreducible;
mod listing;
mod plan_finder;
mod proof;
mod refute;
mod reused;
mod tactic;
#[cfg(test)]
mod tests;
mod whole;

pub use blocks::{Decision, ImpossibleDays, Planner, checked_plan, lookback_days};
pub use conflict::conflicting_groups;
pub use constraints::{Solution, broken_constraint, find_auxiliary_values};
pub use engine::{BRIEF_WORK, CONFIRMING_WORK, Engine};
pub use error::SolveError;
pub use irreducible::irreducible;
pub use listing::list_plans;
pub use plan_finder::PlanFinder;
pub use proof::drat;
pub use refute::{Refuted, narrow, refute};
pub use tactic::Tactic;
pub use whole::solve_whole;

use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};

/// Decides one calendar block by block, without reporting progress.
pub fn decide(
    calendar: &Calendar,
    tactic: impl Into<Tactic>,
    limits: Limits,
) -> Result<Verdict, SolveError> {
    Planner::new(calendar.rules(), tactic, limits).decide(calendar, &|_| ()).map(Verdict::from)
}

/// Returns whether the calendar has a legal plan when side constraints are ignored. Returns `None`
/// if a short search does not decide that.
pub fn is_feasible_without_constraints(calendar: &Calendar, limits: Limits) -> Option<bool> {
    let tactic = Tactic::default_for(calendar.rules());
    let verdict = decide(calendar, tactic, limits.with_work(BRIEF_WORK)).ok()?;
    Some(verdict.plan().is_some())
}
