//! `windgod study`.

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
    /// Count variables, clauses and literals by family, for each encoding
    Sizes(Sizes),
    /// Measure the feasible share and the solving time against festival density
    Threshold(Threshold),
    /// Show what unit propagation alone concludes
    Propagate(Propagate),
    /// Count the dead ends that unit propagation sees, for each encoding
    Strength(StrengthStudy),
    /// Show why a data set is infeasible, as a short argument in days and villages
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
