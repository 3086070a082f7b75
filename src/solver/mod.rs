//! A calendar in, a checked verdict out: by varisat, by another program, or by the DP.
//!
//! Start with `whole.rs`, which is the plain path.

#[cfg(feature = "cli")]
mod backend;
mod blocks;
#[cfg(feature = "cli")]
mod certify;
mod constraints;
mod engine;
mod error;
#[cfg(feature = "cli")]
pub mod external;
mod irreducible;
mod listing;
#[cfg(feature = "cli")]
mod no_verdict;
mod plan_finder;
mod proof;
mod refute;
mod reused;
mod tactic;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod unsat;
#[cfg(feature = "cli")]
pub mod user_formula;
mod whole;
#[cfg(feature = "cli")]
mod worker;

#[cfg(feature = "cli")]
pub use backend::{Backend, Clock, Job, Run};
pub use blocks::{Decision, Impossible, Planner, checked_plan, lookback_days};
#[cfg(feature = "cli")]
pub use certify::{CheckedProof, CheckedVerdict, check_plan};
pub use constraints::satisfies_constraints;
#[cfg(feature = "cli")]
pub use constraints::{broken_constraint, rule_out_nothing};
pub use engine::Engine;
pub use error::SolveError;
pub use irreducible::irreducible;
pub use listing::list_plans;
#[cfg(feature = "cli")]
pub use no_verdict::NoVerdict;
pub use plan_finder::PlanFinder;
pub use proof::drat;
pub use refute::{Refuted, narrow, refute};
pub use tactic::Tactic;
#[cfg(feature = "cli")]
pub use unsat::{Trust, check_result, check_unsat_proof, confirm_unsat, is_feasible_alone};
pub use whole::solve_whole;
#[cfg(feature = "cli")]
pub use worker::Worker;

use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};

/// The default path, for a caller with one calendar and no progress to show.
pub fn decide(
    calendar: &Calendar,
    tactic: impl Into<Tactic>,
    limits: Limits,
) -> Result<Verdict, SolveError> {
    Planner::new(calendar.rules(), tactic, limits).decide(calendar, &|_| ()).map(Verdict::from)
}
