//! The library's entry points.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use crate::certificate::{Certificate, Rejection};
use crate::encoding::{Dimacs, Encoding, Recipe};
use crate::problem::Calendar;
use crate::solver::{self, Deadline, SolveError, Verdict};

/// How a calendar is encoded and solved. Start from the default, and set the fields to change.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the rules become clauses.
    pub encoding: Encoding,
    /// When [`solve`] gives up. By default it never does.
    pub timeout: Option<Duration>,
}

impl Options {
    fn recipe(&self, calendar: &Calendar) -> Recipe {
        Recipe::new(self.encoding, None, calendar.rules())
    }
}

/// Has varisat decide whether the calendar has a legal plan.
///
/// # Errors
///
/// The time runs out, or a formula would be past the limit of 100 million literals.
pub fn solve(calendar: &Calendar, options: &Options) -> Result<Verdict, SolveError> {
    solver::decide(calendar, options.recipe(calendar), Deadline::after(options.timeout))
}

/// Writes the calendar's formula as DIMACS CNF, without holding it in memory.
///
/// With P positions, counted row by row from 0, variable `(d−1)·P + p + 1` says that the cloud is
/// at position p on day d. Any variable above those is a helper.
///
/// # Errors
///
/// `out` fails; or the formula is past the limit of 100 million literals, in which case the kind is
/// [`io::ErrorKind::FileTooLarge`] and nothing is written.
pub fn write_dimacs(calendar: &Calendar, options: &Options, out: impl Write) -> io::Result<()> {
    let dimacs = Dimacs::new(calendar, options.recipe(calendar))
        .map_err(|error| io::Error::new(io::ErrorKind::FileTooLarge, error))?;
    let mut out = BufWriter::new(out);
    dimacs.write(None, false, &mut out)?;
    out.flush()
}

/// Decides the calendar, and returns evidence that [`verify`] can check without a solver.
///
/// ```
/// use windgod::{Calendar, Certificate, Options, Rules, Verdict};
///
/// // In steps of one square, the cloud cannot reach all four corners in a week.
/// let calendar = Calendar::new(Rules::builder().max_step(1).build()?, 7, [])?;
/// let certificate = windgod::prove(&calendar, &Options::default())?;
/// assert!(matches!(certificate, Certificate::Refutation { .. }));
/// assert_eq!(windgod::verify(&calendar, &certificate)?, Verdict::Infeasible);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`solve`]. A refutation is of the whole `direct` formula, whatever the options say.
pub fn prove(calendar: &Calendar, options: &Options) -> Result<Certificate, SolveError> {
    let deadline = Deadline::after(options.timeout);
    Certificate::of(
        &solver::decide(calendar, options.recipe(calendar), deadline)?,
        calendar,
        deadline,
    )
}

/// The verdict that a certificate proves. Nothing in it is trusted, and no solver runs.
///
/// ```
/// use windgod::{Calendar, Certificate, Rules};
///
/// let calendar = Calendar::new(Rules::default(), 2, [])?;
/// assert!(windgod::verify(&calendar, &Certificate::Plan("6 7".into())).is_ok());
/// assert!(windgod::verify(&calendar, &Certificate::Plan("6 1".into())).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The certificate is malformed, or does not hold for this calendar under its rules.
pub fn verify(calendar: &Calendar, certificate: &Certificate) -> Result<Verdict, Rejection> {
    certificate.verify(calendar)
}
