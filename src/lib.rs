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

mod api;
mod audit;
mod certificate;
#[doc(hidden)]
pub mod cli;
mod cnf;
mod crosscheck;
mod encoding;
mod explain;
mod generate;
mod problem;
mod process;
mod reference;
mod render;
mod solver;
mod stress;
mod study;
#[cfg(test)]
mod testing;

pub use api::{Options, prove, solve, verify, write_dimacs};
pub use certificate::{Certificate, Rejection};
pub use encoding::{Encoding, ModelError};
pub use problem::judge::{Input, InputError, InputWarning, read_calendars};
pub use problem::{
    Calendar, CalendarError, Day, Festival, Plan, Position, Rules, RulesBuilder, RulesError,
    Village, Violation,
};
pub use solver::{SolveError, Verdict};
