//! Runs the solver that the user has chosen on a calendar, and checks the evidence for its result.
//!
//! The solver may be varisat, another program, or the reference DP (dynamic programming). What a
//! solver reports is called a *result*. A result becomes a *verdict*, which windgod may print, only
//! after the checks in this module.
//!
//! Start with [`Backend::run`]. This module exists only with the feature `cli`. The library's API
//! calls `solver` directly.

mod certify;
pub mod external;
mod no_verdict;
mod run;
#[cfg(test)]
mod tests;
mod unsat;
pub mod user_formula;
mod worker;

pub use certify::{CheckedProof, CheckedVerdict, check_plan};
pub use no_verdict::NoVerdict;
pub use run::{Backend, Clock, Job, JobFormula, Run};
pub use unsat::{Trust, check_result, check_unsat_proof, confirm_unsat};
pub use worker::Worker;
