//! Finds the certificate of a data set among the files of a folder, and checks it.

use std::io::{self, Read};

use super::verify::declared_format;
use super::{Part, Rejection, verify_plan, verify_refutation};
use crate::encoding::Span;
use crate::problem::Verdict;

/// Checks the stored plan, the stored refutation, or both if both exist. Returns `None` if there is
/// neither.
///
/// A file need not have the header line of a certificate, because a plan may be typed by hand. But
/// if the plan has that header and the formula does not, only the plan is checked. If the formula
/// has the header and the plan does not, only the refutation is checked. windgod assumes that a
/// skipped file is an unrelated file of the user, such as a formula that `encode` wrote.
pub fn verify_stored<R: Read>(
    whole: &Span,
    exists: impl Fn(Part) -> bool,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<Option<Verdict>, Rejection> {
    let plan_has_header = has_certificate_header(open(Part::Plan));
    let formula_has_header = has_certificate_header(open(Part::Cnf));
    let (has_a_plan, has_a_refutation) = if plan_has_header || formula_has_header {
        (plan_has_header, formula_has_header)
    } else {
        (exists(Part::Plan), Part::REFUTATION.into_iter().any(&exists))
    };

    let mut verdict = None;
    if has_a_plan {
        verdict = Some(verify_plan(whole, || open(Part::Plan))?);
    }
    if has_a_refutation {
        verdict = Some(verify_refutation(whole, open)?);
    }
    Ok(verdict)
}

fn has_certificate_header(opened: io::Result<impl Read>) -> bool {
    matches!(opened.and_then(declared_format), Ok(Some(_)))
}
