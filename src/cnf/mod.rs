//! Propositional logic in clause form, and its file formats. Nothing here knows of clouds.

mod amo;
mod claim;
mod drat;
mod formula;
mod lit;
mod lrat;
mod propagate;
mod reader;
mod sink;
mod size;
#[cfg(test)]
mod tests;
mod totalizer;
mod words;
mod writer;

pub use amo::{AtMostOne, Choice};
pub use claim::{Claim, read_claim};
pub use drat::check_drat;
pub use formula::Formula;
pub use lit::{Assignment, Lit, Var};
pub use lrat::check_lrat;
pub use propagate::Propagator;
pub use reader::read_dimacs;
pub use sink::{Clauses, Meaning, Reason, Sink};
pub use size::{MAX_LITERALS, Size, TooLarge};
pub use totalizer::Totalizer;
pub use words::ReadError;
pub use writer::DimacsWriter;
