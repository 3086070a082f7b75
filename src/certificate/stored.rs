//! Finds which certificates a data set has among its stored files.

use std::io::{self, Read};

use super::verify::declared_format;
use super::{Part, Rejection, verify_plan, verify_refutation};
use crate::encoding::Span;
use crate::problem::Verdict;

/// Each certificate that is there must hold. `None` if there is none.
///
/// A file need not say that it is a certificate: a plan may be typed by hand. But beside one that
/// says so, files of the other kind that do not are the user's own, such as `encode` writes.
pub fn verify_stored<R: Read>(
    whole: &Span,
    exists: impl Fn(Part) -> bool,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<Option<Verdict>, Rejection> {
    let plan_says_so = says_it_is_a_certificate(open(Part::Plan));
    let formula_says_so = says_it_is_a_certificate(open(Part::Cnf));
    let (has_a_plan, has_a_refutation) = if plan_says_so || formula_says_so {
        (plan_says_so, formula_says_so)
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

fn says_it_is_a_certificate(opened: io::Result<impl Read>) -> bool {
    matches!(opened.and_then(declared_format), Ok(Some(_)))
}
