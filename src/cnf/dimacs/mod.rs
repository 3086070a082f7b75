//! Reads and writes formulas in the DIMACS format, and reads the results that solvers print.

mod claim;
mod models;
mod reader;
pub(super) mod tokens;
mod writer;

pub use claim::{Claim, read_claim};
pub use reader::{DimacsFile, FormatWarning, read_dimacs, read_strict_dimacs};
pub use tokens::ReadError;
pub use writer::DimacsWriter;
