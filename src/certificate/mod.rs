//! Certificates: a plan for a 1; a formula and its refutation for a 0.

mod prove;
#[cfg(test)]
mod tests;
mod verify;

pub use prove::{write_plan, write_refutation};
pub use verify::{Certified, verify};

/// The first line of a `.plan` and of a `.cnf` is a comment with these words and the version.
const FORMAT_WORDS: &str = "windgod certificate format";
const FORMAT_VERSION: &str = "1";

pub const PLAN: &str = "plan";
pub const CNF: &str = "cnf";
pub const DRAT: &str = "drat";
pub const LRAT: &str = "lrat";

/// The name of a data set's file in a folder of results.
pub fn file_name(set: usize, extension: &str) -> String {
    format!("set-{set:03}.{extension}")
}
