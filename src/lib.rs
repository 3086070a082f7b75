//! Solves the ICPC problem "Weather Forecast" by SAT.
//!
//! A cloud must be steered over a grid of villages so that no festival gets wet and no village
//! stays dry for a week. A [`Calendar`] is compiled to CNF, varisat decides it, and the model is
//! decoded to a [`Plan`] that is checked against the [`Rules`] before it is returned.
//!
//! ```
//! use windgod::{Options, Rules, Verdict};
//!
//! // Two days. On the second, village 6 holds a festival, so the cloud must move off it.
//! let text = "2
//!             0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//!             0 0 0 0  0 1 0 0  0 0 0 0  0 0 0 0
//!             0";
//! let input = windgod::read_calendars(text, Rules::default())?;
//! let calendar = &input.calendars[0];
//!
//! let Verdict::Feasible(plan) = windgod::solve(calendar, &Options::default())? else {
//!     panic!("the cloud can move east or south");
//! };
//! assert!([7, 10].contains(&plan.positions()[1].top_left().number()));
//!
//! let mut dimacs = Vec::new();
//! windgod::write_dimacs(calendar, &Options::default(), &mut dimacs)?;
//! assert!(String::from_utf8(dimacs)?.contains("\np cnf 18 "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | call |
//! | --- | --- |
//! | read, write or make calendars | [`read_calendars`], [`write_calendars`], [`generate()`], [`Calendar::new`] |
//! | decide one | [`solve`] |
//! | cross-check a verdict without SAT | [`solve_by_dp`] |
//! | count its plans | [`count`] |
//! | see its clauses, or use another solver | [`encode`], [`write_dimacs`], [`decode`] |
//! | add a constraint of your own | [`position_variable`], [`Rules::positions`] |
//! | learn why it is infeasible | [`explain()`] |
//! | get evidence, and check it | [`prove`], [`verify`], [`Plan::check`] |
//!
//! The default feature `cli` builds the `windgod` command. Without it the API is the same, and
//! there are far fewer dependencies.

// The lower parts also hold what only the command uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod certificate;
mod cnf;
mod encoding;
mod explain;
mod generate;
mod limits;
mod problem;
mod reference;
mod solver;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "cli")]
mod backend;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod crosscheck;
#[cfg(feature = "cli")]
mod explore;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
mod stress;
#[cfg(feature = "cli")]
mod study;
#[cfg(feature = "cli")]
mod text;
#[cfg(feature = "cli")]
mod trial;

pub use api::{
    Options, count, decode, encode, explain, generate, position_variable, prove, solve,
    solve_by_dp, verify, write_calendars, write_dimacs,
};
pub use certificate::{Certificate, Rejection};
pub use cnf::AtMostOne;
pub use encoding::{Clause, Encoded, Encoding, ModelError};
pub use explain::{Explanation, Repair};
pub use generate::{GenerateError, Placement};
/// The type of a [`count`].
pub use num_bigint::BigUint;
pub use problem::judge::{Input, InputError, InputWarning, read_calendars};
pub use problem::{
    Calendar, CalendarError, Day, Festival, Plan, Position, Rules, RulesBuilder, RulesError,
    Verdict, Village, Violation,
};
pub use reference::DpError;
pub use solver::SolveError;
