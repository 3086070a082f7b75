//! The library's entry points.

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use num_bigint::BigUint;

use crate::certificate::{self, Certificate, Rejection};
use crate::cnf::{Assignment, AtMostOne, Lit};
use crate::encoding::{Dimacs, Encoded, Encoding, ModelError, Recipe, Span};
use crate::explain::Explanation;
use crate::generate::{GenerateError, Generator, Placement};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan, Position, Rules, Verdict, judge};
use crate::reference::{self, DpError};
use crate::solver::{self, SolveError, Tactic};

/// How a calendar is encoded and solved. Start from the default, and set the fields to change.
///
/// ```
/// use windgod::{AtMostOne, Calendar, Options, Rules};
///
/// let mut options = Options::default();
/// options.amo = Some(AtMostOne::Sequential);
/// let formula = windgod::encode(&Calendar::new(Rules::default(), 1, [])?, &options)?;
/// assert_eq!(formula.name(10), Some("upto(1,1)"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How the rules become clauses.
    pub encoding: Encoding,
    /// How "at most one position a day" is encoded. By default the encoding chooses.
    pub amo: Option<AtMostOne>,
    /// When [`solve`], [`explain`] and [`prove`] give up. By default they never do.
    pub timeout: Option<Duration>,
    /// Whether a search on [`Encoding::Tight`] that takes too much work switches to
    /// [`Encoding::Slack`]. By default it does. Any other encoding is always used as it is.
    pub turn_to_slack: bool,
    /// Whether [`solve`] gives varisat the whole formula, just as [`write_dimacs`] writes it. By
    /// default it solves a block of days at a time, which is faster and gives the same verdict.
    pub whole: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            encoding: Encoding::default(),
            amo: None,
            timeout: None,
            turn_to_slack: true,
            whole: false,
        }
    }
}

impl Options {
    fn tactic(&self, calendar: &Calendar) -> Tactic {
        let is_the_default = self.turn_to_slack && self.encoding == Encoding::default();
        let named = if is_the_default { None } else { Some(self.encoding) };
        Tactic::new(named, self.amo, calendar.rules())
    }

    fn recipe(&self, calendar: &Calendar) -> Recipe {
        Recipe::new(self.encoding, self.amo, calendar.rules())
    }
}

/// Has varisat decide whether the calendar has a legal plan.
///
/// # Errors
///
/// The time runs out, or a formula would be past the limit of 100 million literals.
pub fn solve(calendar: &Calendar, options: &Options) -> Result<Verdict, SolveError> {
    let limits = Limits::after(options.timeout);
    if options.whole {
        solver::solve_whole(&Span::whole(calendar), options.recipe(calendar), limits)
    } else {
        solver::decide(calendar, options.tactic(calendar), limits)
    }
}

/// Decides the calendar by dynamic programming. It shares no logic with the SAT encodings, so it is
/// an independent check of them. Of the options, only the time-out applies.
///
/// ```
/// use windgod::{Options, Placement, Rules};
///
/// let options = Options::default();
/// for calendar in windgod::generate(Rules::default(), Placement::Edge, 20, 0.1, 7)? {
///     let by_sat = windgod::solve(&calendar, &options)?;
///     let by_dp = windgod::solve_by_dp(&calendar, &options)?;
///     assert_eq!(by_sat.plan().is_some(), by_dp.plan().is_some());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The time runs out, or there are too many states.
pub fn solve_by_dp(calendar: &Calendar, options: &Options) -> Result<Verdict, DpError> {
    reference::solve(calendar, Limits::after(options.timeout))
}

/// The exact number of legal plans, by the same dynamic program as [`solve_by_dp`]. Of the options,
/// only the time-out applies.
///
/// ```
/// use windgod::{Calendar, Options, Rules};
///
/// let empty = Calendar::new(Rules::default(), 8, [])?;
/// assert_eq!(windgod::count(&empty, &Options::default())?.to_string(), "1200");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The time runs out, or there are too many states, or over 10,000 days.
pub fn count(calendar: &Calendar, options: &Options) -> Result<BigUint, DpError> {
    reference::count(calendar, &[], Limits::after(options.timeout), &|_| ())
}

/// The DIMACS number of at(day, position), which is the same in every encoding. `None` if the day
/// is past the calendar's end, or the cloud does not fit the grid at the position.
///
/// ```
/// use windgod::{Calendar, Day, Options, Position, Rules, Village};
///
/// let calendar = Calendar::new(Rules::default(), 7, [])?;
/// let formula = windgod::encode(&calendar, &Options::default())?;
/// let mut clauses: Vec<Vec<i32>> = formula.clauses().map(|clause| clause.literals).collect();
///
/// // A constraint of our own: on day 3 the cloud is not at 1.
/// let (day, corner) = (Day::new(3).unwrap(), Position::new(Village::new(1).unwrap()));
/// let variable = windgod::position_variable(&calendar, day, corner).unwrap();
/// clauses.push(vec![-variable]);
/// assert_eq!((variable, formula.name(variable)), (19, Some("at(3,1)")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn position_variable(calendar: &Calendar, day: Day, position: Position) -> Option<i32> {
    let rules = calendar.rules();
    let rank = rules.positions().position(|other| other == position)?;
    let number = day.index() * rules.positions().count() + rank + 1;
    i32::try_from(number).ok().filter(|_| calendar.days().contains(day))
}

/// Writes the calendar's formula as DIMACS CNF, without holding it in memory.
///
/// With P positions, ranked row by row from 0, variable `(d−1)·P + rank + 1` says that the cloud
/// is at that position on day d. Any variable above those is an auxiliary variable.
///
/// # Errors
///
/// `out` fails; or the formula is past the limit of 100 million literals, in which case the kind is
/// [`io::ErrorKind::FileTooLarge`] and nothing is written.
pub fn write_dimacs(calendar: &Calendar, options: &Options, out: impl Write) -> io::Result<()> {
    let dimacs = Dimacs::new(Span::whole(calendar), options.recipe(calendar), Limits::NONE)?;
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
/// As for [`solve`]. A refutation is of clauses of the `direct` formula, whatever the options say.
pub fn prove(calendar: &Calendar, options: &Options) -> Result<Certificate, SolveError> {
    let limits = Limits::after(options.timeout);
    let evidence = certificate::evidence(calendar, options.tactic(calendar), limits, &|_| ())?;
    // Writing to memory does not fail.
    Certificate::of(&evidence, calendar).map_err(|_| SolveError::Inconsistent)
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

/// The calendar's clauses as numbers, with their reasons and the variables' names.
///
/// ```
/// use windgod::{Calendar, Options, Rules};
///
/// let formula = windgod::encode(&Calendar::new(Rules::default(), 2, [])?, &Options::default())?;
/// let first = formula.clauses().next().unwrap();
/// assert_eq!((&first.literals[..], first.reason), (&[5][..], "the cloud starts at 6"));
/// assert_eq!((formula.variable_count(), formula.name(5)), (18, Some("at(1,6)")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The formula would be past the limit of 100 million literals.
pub fn encode(calendar: &Calendar, options: &Options) -> Result<Encoded, SolveError> {
    Ok(Encoded::new(&Span::whole(calendar), options.recipe(calendar))?)
}

/// The plan in a model of the calendar's formula, once it has passed [`Plan::check`].
///
/// `model` is DIMACS literals. A variable that it does not give as true is false, and auxiliary
/// variables are ignored, so the encoding does not matter.
///
/// ```
/// use windgod::{Calendar, Rules};
///
/// let calendar = Calendar::new(Rules::default(), 2, [])?;
/// let plan = windgod::decode(&calendar, [-1, 5, 15])?;
/// assert_eq!(plan.positions()[1].top_left().number(), 7);
/// assert!(windgod::decode(&calendar, [5, 10]).is_err(), "that move is diagonal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Some day has no position or two, or the plan breaks a rule.
pub fn decode(
    calendar: &Calendar,
    model: impl IntoIterator<Item = i32>,
) -> Result<Plan, ModelError> {
    let span = Span::whole(calendar);
    let mut values = Assignment::new(span.position_variables());
    let literals = model.into_iter().filter_map(|number| Lit::from_dimacs(number.into()));
    literals.filter(|lit| lit.is_positive()).for_each(|lit| values.set(lit));
    span.checked_plan(&values)
}

/// When the calendar goes wrong, which festivals clash, and the fewest to cancel.
///
/// If the time runs out, the explanation has what was decided, and `stopped` says so.
///
/// ```
/// use windgod::{Calendar, Day, Festival, Options, Rules, Village};
///
/// let under_the_cloud = Festival { day: Day::FIRST, village: Village::new(6).unwrap() };
/// let calendar = Calendar::new(Rules::default(), 3, [under_the_cloud])?;
/// let explanation = windgod::explain(&calendar, &Options::default());
/// assert_eq!(explanation.first_impossible_day, Some(Day::FIRST));
/// assert_eq!(explanation.repair.unwrap().cancel, [under_the_cloud]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(calendar: &Calendar, options: &Options) -> Explanation {
    let limits = Limits::after(options.timeout);
    crate::explain::explain(calendar, options.tactic(calendar), limits, &|_| ())
}

/// A random calendar, or the two of an edge. A seed gives the same on every machine.
///
/// `density` is the chance that a village holds a festival on a day when it may.
///
/// ```
/// use windgod::{Options, Placement, Rules};
///
/// let calendars = windgod::generate(Rules::default(), Placement::Planted, 30, 0.5, 7)?;
/// assert!(windgod::solve(&calendars[0], &Options::default())?.plan().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// There are no days or over a million, or the rules have no calendar of this kind.
pub fn generate(
    rules: Rules,
    placement: Placement,
    days: usize,
    density: f64,
    seed: u64,
) -> Result<Vec<Calendar>, GenerateError> {
    let last = Calendar::new(rules, days, [])?.days().last;
    Generator::new(rules, seed).make(placement, last, density, Limits::NONE)
}

/// Writes calendars in the judge's format, with the closing `0`.
///
/// ```
/// use windgod::{Calendar, Rules};
///
/// let calendar = Calendar::new(Rules::builder().grid(2, 2).build()?, 1, [])?;
/// let mut text = Vec::new();
/// windgod::write_calendars(&[calendar], &mut text)?;
/// assert_eq!(text, b"1\n0 0 0 0\n0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// `out` fails.
pub fn write_calendars(calendars: &[Calendar], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    judge::write(calendars, &mut out)?;
    out.flush()
}
