//! `windgod study` has the subcommands that measure the encodings, and that show what unit
//! propagation and proofs derive from their formulas.

mod proof;
mod propagate;
mod sizes;
mod strength;
mod threshold;

use anyhow::Result;
use clap::Subcommand;

use self::{
    proof::Proof, propagate::Propagate, sizes::Sizes, strength::StrengthStudy, threshold::Threshold,
};
use crate::cli::status::Status;

#[derive(Subcommand)]
pub enum Study {
    /// Count each encoding's variables, clauses and literals, for each rule of the puzzle
    Sizes(Sizes),
    /// Measure how the share of feasible calendars and the solving time depend on the density of
    /// festivals
    Threshold(Threshold),
    /// Show what unit propagation alone concludes
    Propagate(Propagate),
    /// Count the dead ends that unit propagation detects, for each encoding
    ///
    /// A dead end is a plan for the first days that breaks no rule so far, but that cannot be
    /// extended to a legal plan. Unit propagation detects, or "sees", a dead end if it reaches a
    /// conflict once the dead end's positions are fixed.
    Strength(StrengthStudy),
    /// Show why a data set is infeasible, as a short proof in terms of days and villages
    Proof(Proof),
}

impl Study {
    pub fn run(self, status: &mut Status) -> Result<()> {
        match self {
            Study::Sizes(study) => study.run(status),
            Study::Threshold(study) => study.run(status),
            Study::Propagate(study) => study.run(status),
            Study::Strength(study) => study.run(status),
            Study::Proof(study) => study.run(status),
        }
    }
}
