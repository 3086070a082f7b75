//! Checks a certificate against the calendar, without trusting any of its contents and without
//! running a solver.

use std::io::{self, BufRead, Read};

use super::{AUXILIARY_LINE, CertificateFormat, Defect, FORMAT_WORDS, Part, Rejection, subset};
use crate::cnf::lrat::{LratDialect, check_lrat};
use crate::cnf::{Assignment, Formula, Lit, check_rup, read_strict_dimacs};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::plan_file;
use crate::problem::{Calendar, Plan, Verdict, printable, text_file};

/// At most this many bytes of a file's first line are read, in case the file has no line breaks. A
/// certificate's first line is far shorter.
const FIRST_LINE_BYTES: u64 = 200;

/// Checks that the stored plan is legal. `whole` has the calendar and its side constraints, which
/// are the user's extra clauses. The plan, together with the stored values of the auxiliary
/// variables, must satisfy those constraints too.
pub fn verify_plan<R: Read>(
    whole: &Span,
    open: impl Fn() -> io::Result<R>,
) -> Result<Verdict, Rejection> {
    let plan = read_checked_plan(whole, open).map_err(Rejection::of(Part::Plan))?;
    Ok(Verdict::Feasible(plan))
}

fn read_checked_plan<R: Read>(
    whole: &Span,
    open: impl Fn() -> io::Result<R>,
) -> Result<Plan, Defect> {
    let format = format_of(open()?)?;
    let text = text_file::read_stream(open()?, 0)?;
    let plan = plan_file::read(&text, whole.rules())?;
    plan.check(whole.calendar)?;

    let Some(constraints) = whole.constraints else { return Ok(plan) };
    let mut model = Assignment::new(whole.common_variables());
    if format == CertificateFormat::Three {
        let lines = text.lines().filter_map(|line| line.strip_prefix(AUXILIARY_LINE));
        for word in lines.flat_map(str::split_whitespace) {
            let lit = word.parse().ok().and_then(Lit::from_dimacs);
            let lit = lit.ok_or_else(|| Defect::NotALiteral(printable(word)))?;
            if lit.is_positive() {
                model.set(lit);
            }
        }
    }
    match whole.first_false_constraint(&plan, &whole.auxiliary_values(&model)) {
        None => Ok(plan),
        Some(index) => Err(Defect::FalseConstraint(constraints.origin(index).into())),
    }
}

/// Checks that the stored clauses come from the encoding `direct` or from the side constraints of
/// `whole`, and that the stored proofs refute those clauses.
pub fn verify_refutation<R: Read>(
    whole: &Span,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<Verdict, Rejection> {
    let cnf = open(Part::Cnf).map_err(Rejection::of(Part::Cnf))?;
    let open_as_text = |part| open(part).map(text_file::stream);
    match format_of(cnf).map_err(Rejection::of(Part::Cnf))? {
        CertificateFormat::One => verify_whole(whole.calendar, open_as_text)?,
        format => subset::verify(whole, format, open_as_text)?,
    }
    Ok(Verdict::Infeasible)
}

/// Checks a refutation in format 1. This builds the calendar's `direct` formula, and checks the
/// stored formula and both proofs against it.
fn verify_whole<R: BufRead>(
    calendar: &Calendar,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<(), Rejection> {
    let opened = |part| open(part).map_err(Rejection::of(part));
    let formula = Recipe::DIRECT
        .formula(&Span::whole(calendar), Limits::NONE)
        .map_err(Rejection::of(Part::Cnf))?;

    check_formula(opened(Part::Cnf)?, &formula).map_err(Rejection::of(Part::Cnf))?;
    check_lrat(&formula, opened(Part::Lrat)?, LratDialect::Rup, |_| ())
        .map_err(Rejection::of(Part::Lrat))?;
    check_rup(&formula, opened(Part::Drat)?).map_err(Rejection::of(Part::Drat))
}

fn check_formula(stored: impl BufRead, formula: &Formula) -> Result<(), Defect> {
    let stored = read_strict_dimacs(stored, None)?;
    if stored == *formula {
        return Ok(());
    }
    let pairs = stored.clauses().zip(formula.clauses());
    let alike_at_first = pairs.take_while(|(stored, fresh)| stored == fresh).count();
    Err(Defect::OtherFormula(alike_at_first + 1))
}

/// Returns the format that a file's first line names. A file that names no format is in format 1.
fn format_of(text: impl Read) -> Result<CertificateFormat, Defect> {
    let Some(version) = declared_format(text)? else { return Ok(CertificateFormat::One) };
    let known = CertificateFormat::ALL.into_iter().find(|format| format.version() == version);
    known.ok_or_else(|| Defect::Version(printable(&version)))
}

/// Returns the version in a file's first line, or `None` if that line is not the header of a
/// certificate.
pub fn declared_format(text: impl Read) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    text_file::stream(text).take(FIRST_LINE_BYTES).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    let version =
        line.split_once(FORMAT_WORDS).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(version.map(String::from))
}
