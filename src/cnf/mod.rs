//! Propositional logic in clause form, and its file formats. Nothing here knows of clouds.

mod amo;
mod dimacs;
mod formula;
mod lit;
mod proof;
mod propagate;
mod sink;
mod size;
mod totalizer;

pub use amo::{AtMostOne, Choice};
pub use dimacs::{Claim, DimacsWriter, ReadError, read_claim, read_dimacs};
pub use formula::Formula;
pub use lit::{Assignment, Lit, Var};
pub use proof::{check_drat, check_lrat};
pub use propagate::Propagator;
pub use sink::{Clauses, Meaning, Reason, Sink};
pub use size::{MAX_LITERALS, Size, TooLarge};
pub use totalizer::Totalizer;
