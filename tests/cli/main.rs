//! The `windgod` command, run as users run it.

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
mod input;
#[cfg(target_os = "linux")]
mod launchers;
#[cfg(unix)]
mod manual;
mod marking;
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

/// Built as a program by `stress`; named here so that rustfmt and clippy see it.
#[expect(dead_code)]
#[path = "programs/contestant.rs"]
mod contestant;
