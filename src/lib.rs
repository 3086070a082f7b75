//! Solves the ICPC problem "Weather Forecast" with a SAT solver.
//!
//! A rain cloud must be steered over a grid of villages, one move per day. It must not rain on a
//! village that holds a festival that day, and no village may stay dry for a week. A [`Calendar`]
//! lists the festivals, and a [`Plan`] gives the cloud's position on each day. A calendar is
//! *feasible* if some plan obeys all the [`Rules`].
//!
//! windgod encodes a calendar as a CNF formula, and gives it to varisat, the built-in SAT solver.
//! If the formula has a model, windgod decodes the model to a plan, and checks that plan against
//! the rules before it returns it.
//!
//! ```
//! use windgod::{Options, Rules, Verdict};
//!
//! // Two days. On day 2, village 6 holds a festival, so the cloud must move away from it.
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
//! | decide whether a calendar is feasible | [`solve`] |
//! | decide the same without SAT, as a cross-check | [`solve_by_dp`] |
//! | count a calendar's legal plans | [`count`] |
//! | see a calendar's clauses, or use another solver | [`encode`], [`write_dimacs`], [`decode`] |
//! | add a constraint of your own | [`position_variable`], [`Rules::positions`] |
//! | learn why a calendar is infeasible | [`explain()`] |
//! | get evidence for a verdict, and check the evidence | [`prove`], [`verify`], [`Plan::check`] |
//!
//! The default feature `cli` builds the `windgod` command. Without it the API is the same, and
//! there are far fewer dependencies.

// The library's modules also contain items that only the command uses. Without the feature `cli`,
// those items are unused.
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
/// An unsigned integer of any size, which [`count`] returns.
pub use num_bigint::BigUint;
pub use problem::judge::{Input, InputError, InputWarning, read_calendars};
pub use problem::{
    Calendar, CalendarError, Day, Festival, Plan, Position, Rules, RulesBuilder, RulesError,
    Verdict, Village, Violation,
};
pub use reference::DpError;
pub use solver::SolveError;
