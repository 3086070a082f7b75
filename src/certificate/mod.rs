//! Certificates: a plan for a feasible calendar; a formula and its refutation for an infeasible
//! one.

mod memory;
mod prove;
mod rejection;
#[cfg(feature = "cli")]
mod stored;
mod subset;
#[cfg(test)]
mod tests;
mod verify;

pub use memory::Certificate;
pub use prove::{Evidence, evidence, write_plan};
pub use rejection::{Defect, Rejection};
#[cfg(feature = "cli")]
pub use stored::verify_stored;
pub use verify::{verify_plan, verify_refutation};

use crate::problem::Verdict;

/// The first line of a plan and of a formula is a comment with these words and the version.
const FORMAT_WORDS: &str = "windgod certificate format";
/// From format 2 on, the formula names its days in a comment that has this word and `A-B`.
const DAYS_WORD: &str = "days";
/// In format 3, a comment with this word and a number says how many of the formula's last clauses
/// are side constraints.
const CONSTRAINTS_WORD: &str = "constraints";
/// In format 3, a plan's lines that start with this have literals of the auxiliary variables.
const AUXILIARY_LINE: &str = "# auxiliary";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CertificateFormat {
    /// The whole `direct` formula, and proofs by unit propagation alone.
    One,
    /// Some of its clauses, and proofs that may define variables.
    Two,
    /// Format 2 with side constraints: a refutation may use their clauses, and a plan has values
    /// for their auxiliary variables.
    Three,
}

impl CertificateFormat {
    const ALL: [CertificateFormat; 3] =
        [CertificateFormat::One, CertificateFormat::Two, CertificateFormat::Three];

    fn version(self) -> &'static str {
        match self {
            CertificateFormat::One => "1",
            CertificateFormat::Two => "2",
            CertificateFormat::Three => "3",
        }
    }
}

/// One of the texts that certificates are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Plan,
    Cnf,
    Drat,
    Lrat,
}

impl Part {
    pub const ALL: [Part; 4] = [Part::Plan, Part::Cnf, Part::Drat, Part::Lrat];
    pub const REFUTATION: [Part; 3] = [Part::Cnf, Part::Drat, Part::Lrat];

    /// Whether a certificate for this verdict has this part.
    pub fn certifies(self, verdict: &Verdict) -> bool {
        (self == Part::Plan) == verdict.plan().is_some()
    }

    /// Its name, which is also its extension as a file.
    pub fn name(self) -> &'static str {
        match self {
            Part::Plan => "plan",
            Part::Cnf => "cnf",
            Part::Drat => "drat",
            Part::Lrat => "lrat",
        }
    }
}
