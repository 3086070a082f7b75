//! Questions beyond "is there a plan?", each answered with the solver.

pub mod audit;
pub mod certificate;
pub mod crosscheck;
pub mod explain;
pub mod generate;
mod irreducible;
mod random;
pub mod stress;
pub mod study;
