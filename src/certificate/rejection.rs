//! The reasons why a certificate can be rejected.

use std::io;

use super::{AUXILIARY_LINE, DAYS_WORD, Part};
use crate::cnf::{BadProof, ReadError};
use crate::limits::LimitReached;
use crate::problem::plan_file::PlanFileError;
use crate::problem::{Days, Violation};

/// The reason why a certificate does not prove a verdict for the calendar.
#[derive(Debug, thiserror::Error)]
#[error("{}: {defect}", part.name())]
pub struct Rejection {
    pub(crate) part: Part,
    pub(crate) defect: Defect,
}

#[derive(Debug, thiserror::Error)]
pub enum Defect {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Proof(#[from] BadProof),
    #[error(transparent)]
    PlanFile(#[from] PlanFileError),
    #[error(transparent)]
    IllegalPlan(#[from] Violation),
    #[error(transparent)]
    TooLarge(#[from] LimitReached),
    #[error(
        "the file is in certificate format {0}, but this version of windgod reads only formats 1 to 3"
    )]
    Version(String),
    #[error("the file is not this calendar's formula under these rules: clause {0} differs")]
    OtherFormula(usize),
    #[error("the file has no comment `c {DAYS_WORD} A-B` that names its days")]
    NoDays,
    #[error("the file refers to {0}, but the calendar ends earlier")]
    OtherDays(Days),
    #[error(
        "the file is not this calendar's formula under these rules: `direct` has no clause like clause {number} on {days}"
    )]
    ForeignClause { number: usize, days: Days },
    #[error("the certificate was made for side constraints, but none are given")]
    NoConstraints,
    #[error(
        "the certificate was made for other constraints: its clause {0} is not one of the given constraints. The order of the constraints files and the length of the calendar matter too"
    )]
    ForeignConstraint(usize),
    #[error(
        "the certificate was made for other constraints: the plan is legal, but with the stored values of the auxiliary variables it breaks {0}"
    )]
    FalseConstraint(String),
    #[error("`{0}`, in a line `{AUXILIARY_LINE}`, is not a literal")]
    NotALiteral(String),
}

impl Rejection {
    /// Returns a function for `map_err`, which reports a defect as a rejection of this part.
    pub(super) fn of<D: Into<Defect>>(part: Part) -> impl Fn(D) -> Rejection {
        move |defect| Rejection { part, defect: defect.into() }
    }
}
