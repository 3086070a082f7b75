//! Tests that run the `windgod` command as a user would.

mod audit;
mod certificates;
mod certify;
#[cfg(unix)]
mod clocks;
mod constrained_certificates;
mod constraints;
mod count;
mod dialects;
mod encode;
mod encoder;
#[cfg(unix)]
mod exercises;
mod explain;
#[cfg(unix)]
mod external;
mod grading;
mod input;
#[cfg(target_os = "linux")]
mod launchers;
#[cfg(unix)]
mod manual;
mod outputs;
mod own_formulas;
mod real_solvers;
mod reasoning;
mod solve;
mod stress;
mod study;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod timeouts;
mod unsat;

/// The tests of `stress` build this file as a separate program. It is declared as a module here
/// only so that rustfmt and clippy check it.
#[expect(dead_code)]
#[path = "programs/contestant.rs"]
mod contestant;
