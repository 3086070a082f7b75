//! Makes and checks certificates, with which anyone can check a verdict without a solver.
//!
//! The certificate of a feasible calendar is a plan. The certificate of an infeasible calendar is a
//! formula together with a *refutation*, a proof that the formula is unsatisfiable.
//! `docs/certificate-formats.md` describes the file formats.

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

/// A plan file and a formula file each start with a comment that has these words, followed by the
/// format's version.
const FORMAT_WORDS: &str = "windgod certificate format";
/// In formats 2 and 3, the formula has a comment such as `c days 3-9`, which names the days of its
/// clauses.
const DAYS_WORD: &str = "days";
/// In format 3, a comment such as `c constraints 5` says that the formula's last 5 clauses are side
/// constraints, which are the user's extra clauses.
const CONSTRAINTS_WORD: &str = "constraints";
/// In format 3, the lines of a plan file that start with this text give the values of the side
/// constraints' auxiliary variables.
const AUXILIARY_LINE: &str = "# auxiliary";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CertificateFormat {
    /// A refutation has the calendar's whole formula in the encoding `direct`, and each proof step
    /// follows by unit propagation.
    One,
    /// A refutation has only the clauses of `direct` that it needs, and its proof may define new
    /// variables.
    Two,
    /// This is format 2 with side constraints. A refutation may use their clauses, and a plan has
    /// values for their auxiliary variables.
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

/// A kind of file in a certificate.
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

    /// Returns whether a certificate for this verdict has this part.
    pub fn certifies(self, verdict: &Verdict) -> bool {
        (self == Part::Plan) == verdict.plan().is_some()
    }

    /// Returns the part's name, which is also the extension of its file.
    pub fn name(self) -> &'static str {
        match self {
            Part::Plan => "plan",
            Part::Cnf => "cnf",
            Part::Drat => "drat",
            Part::Lrat => "lrat",
        }
    }
}
