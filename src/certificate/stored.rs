//! Finds which certificates a data set has among its stored files.

use std::io::{self, BufRead, BufReader, Read};

use itertools::{EitherOrBoth, Itertools};

use super::verify::declared_format;
use super::{Part, Rejection, verify_plan, verify_refutation};
use crate::problem::{Calendar, Verdict};

/// Each certificate that is there must hold. `None` if there is none.
///
/// A file need not say that it is a certificate: a plan may be typed by hand. But beside one that
/// says so, files of the other kind that do not are the user's own, such as `encode` writes.
pub fn verify_stored<R: Read>(
    calendar: &Calendar,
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
        verdict = Some(verify_plan(calendar, || open(Part::Plan))?);
    }
    if has_a_refutation {
        verdict = Some(verify_refutation(calendar, open)?);
    }
    Ok(verdict)
}

fn says_it_is_a_certificate(opened: io::Result<impl Read>) -> bool {
    matches!(opened.and_then(declared_format), Ok(Some(_)))
}

/// Whether `prove` wrote this part. A plan and a formula say so in their first line. A proof
/// cannot, since comments confuse other checkers. It is known by the other proof, which has the
/// same steps.
pub fn is_written_by_prove<R: Read>(part: Part, open: impl Fn(Part) -> io::Result<R>) -> bool {
    match part {
        Part::Plan | Part::Cnf => says_it_is_a_certificate(open(part)),
        Part::Drat | Part::Lrat => {
            says_it_is_a_certificate(open(Part::Cnf)) && have_the_same_steps(open).unwrap_or(false)
        }
    }
}

/// Each LRAT line must be an id, then the DRAT line, and then hints.
fn have_the_same_steps<R: Read>(open: impl Fn(Part) -> io::Result<R>) -> io::Result<bool> {
    let lines = |part| io::Result::Ok(BufReader::new(open(part)?).lines());
    for pair in lines(Part::Drat)?.zip_longest(lines(Part::Lrat)?) {
        let EitherOrBoth::Both(drat, lrat) = pair else { return Ok(false) };
        let (drat, lrat) = (drat? + " ", lrat?);
        if !lrat.split_once(' ').is_some_and(|(_id, rest)| rest.starts_with(&drat)) {
            return Ok(false);
        }
    }
    Ok(true)
}
