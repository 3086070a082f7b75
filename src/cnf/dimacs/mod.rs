//! DIMACS text: formulas, and what solvers say of them.

mod claim;
mod reader;
pub(super) mod words;
mod writer;

pub use claim::{Claim, read_claim};
pub use reader::read_dimacs;
pub use words::ReadError;
pub use writer::DimacsWriter;
