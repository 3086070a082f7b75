//! The library's public functions, and their [`Options`].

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

/// The settings for encoding and solving a calendar. Start from [`Options::default`], and set the
/// fields that you want to change.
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
    /// The encoding that turns the rules into clauses.
    pub encoding: Encoding,
    /// The method that encodes "the cloud is in at most one position on each day". With `None`,
    /// which is the default, the encoding chooses a method.
    pub amo: Option<AtMostOne>,
    /// The longest time that one call of [`solve`], [`solve_by_dp`], [`count`], [`explain`] or
    /// [`prove`] may search for. By default there is no limit. [`encode`] and [`write_dimacs`] do
    /// not search, and they ignore this field.
    pub timeout: Option<Duration>,
    /// Whether a search that starts with [`Encoding::Tight`] may switch to [`Encoding::Slack`] if
    /// the search is hard. The default is true. This field has no effect with any other `encoding`,
    /// or on [`solve`] if `whole` is set.
    pub turn_to_slack: bool,
    /// Whether [`solve`] gives the solver the whole formula at once, exactly as [`write_dimacs`]
    /// writes it. The default is false: the calendar is then solved in blocks of consecutive days,
    /// which is faster and gives the same verdict.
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

/// Decides whether the calendar has a legal plan, using the built-in SAT solver, varisat.
///
/// # Errors
///
/// Fails if the time runs out, or if a formula would have more than 100 million literals.
pub fn solve(calendar: &Calendar, options: &Options) -> Result<Verdict, SolveError> {
    let limits = Limits::after(options.timeout);
    if options.whole {
        solver::solve_whole(&Span::whole(calendar), options.recipe(calendar), limits)
    } else {
        solver::decide(calendar, options.tactic(calendar), limits)
    }
}

/// Decides whether the calendar has a legal plan, by dynamic programming (DP). The DP shares no
/// logic with the SAT encodings, so it is an independent check of them. It uses only
/// [`Options::timeout`], and ignores the other options.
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
/// Fails if the time runs out, or if the DP would have to store too many states. A state is a
/// position of the cloud together with the number of days for which each village has been dry.
pub fn solve_by_dp(calendar: &Calendar, options: &Options) -> Result<Verdict, DpError> {
    reference::solve(calendar, Limits::after(options.timeout))
}

/// Returns the exact number of legal plans, counted by the same dynamic program as [`solve_by_dp`].
/// It uses only [`Options::timeout`], and ignores the other options.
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
/// Fails for the same reasons as [`solve_by_dp`], or if the calendar has more than 10,000 days.
pub fn count(calendar: &Calendar, options: &Options) -> Result<BigUint, DpError> {
    reference::count(calendar, &[], Limits::after(options.timeout), &|_| ())
}

/// Returns the DIMACS number of the variable at(day, position), which means "the cloud is at
/// `position` on `day`". The number is the same in every encoding. Returns `None` if the calendar
/// ends before that day, or if the cloud does not fit the grid at that position.
///
/// ```
/// use windgod::{Calendar, Day, Options, Position, Rules, Village};
///
/// let calendar = Calendar::new(Rules::default(), 7, [])?;
/// let formula = windgod::encode(&calendar, &Options::default())?;
/// let mut clauses: Vec<Vec<i32>> = formula.clauses().map(|clause| clause.literals).collect();
///
/// // Add a constraint of our own: on day 3, the cloud is not at position 1.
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

/// Writes the calendar's formula as DIMACS CNF, without storing the formula in memory.
///
/// Let P be the number of positions, and let a position's *rank* be its index in
/// [`Rules::positions`]. Variable `(d−1)·P + rank + 1` means that the cloud is at that position on
/// day d. All variables with higher numbers are auxiliary variables.
///
/// # Errors
///
/// Fails if writing to `out` fails. It also fails if the formula has more than 100 million
/// literals. In that case the error's kind is [`io::ErrorKind::FileTooLarge`], and nothing is
/// written.
pub fn write_dimacs(calendar: &Calendar, options: &Options, out: impl Write) -> io::Result<()> {
    let dimacs = Dimacs::new(Span::whole(calendar), options.recipe(calendar), Limits::NONE)?;
    let mut out = BufWriter::new(out);
    dimacs.write(None, false, &mut out)?;
    out.flush()
}

/// Decides whether the calendar has a legal plan, and returns a certificate: evidence that
/// [`verify`] can check without a solver.
///
/// For a feasible calendar, the certificate is a plan. For an infeasible calendar, it is a set of
/// clauses from the [`Encoding::Direct`] formula, with a proof that they are unsatisfiable. The
/// clauses come from that formula even if `options` selects another encoding.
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
/// Fails for the same reasons as [`solve`], or if the proof is too large.
pub fn prove(calendar: &Calendar, options: &Options) -> Result<Certificate, SolveError> {
    let limits = Limits::after(options.timeout);
    let whole = Span::whole(calendar);
    let evidence = certificate::evidence(&whole, options.tactic(calendar), limits, &|_| ())?;
    // This error cannot occur, because the certificate is written to memory.
    Certificate::of(&evidence, &whole).map_err(|_| SolveError::Inconsistent)
}

/// Checks a certificate, and returns the verdict that it proves. Nothing in the certificate is
/// trusted, and no solver runs.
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
/// Fails if the certificate is malformed, or if it is not valid for this calendar and its rules.
pub fn verify(calendar: &Calendar, certificate: &Certificate) -> Result<Verdict, Rejection> {
    certificate.verify(&Span::whole(calendar))
}

/// Returns the calendar's formula. Each clause comes with a reason in words, and each variable with
/// a name.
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
/// Fails if the formula would have more than 100 million literals.
pub fn encode(calendar: &Calendar, options: &Options) -> Result<Encoded, SolveError> {
    Ok(Encoded::new(&Span::whole(calendar), options.recipe(calendar))?)
}

/// Reads the plan from a model of the calendar's formula, checks the plan with [`Plan::check`], and
/// returns it.
///
/// `model` is a list of DIMACS literals. A variable is true if it is in the list as a positive
/// number, and false otherwise. Auxiliary variables are ignored, so the model may come from any
/// encoding.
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
/// Fails if the model gives some day no position or more than one, or if the plan breaks a rule.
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

/// Explains why a calendar is infeasible. The explanation gives the first day that no legal plan
/// reaches, a minimal set of festivals that makes that day impossible, and a smallest set of
/// festivals to cancel so that the whole calendar becomes feasible.
///
/// If the time runs out, the explanation contains what was found until then, and
/// [`Explanation::stopped`] contains the error.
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

/// Generates one random calendar of `days` days. For [`Placement::Edge`] it generates two
/// calendars, which may be shorter. The same arguments give the same calendars on every machine.
///
/// `density` is the probability that a given village holds a festival on a given day. The
/// [`Placement`] then removes or adds some festivals.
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
/// Fails if `days` is 0 or more than a million, or if no calendar of the requested kind can be made
/// with these rules and this number of days.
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

/// Writes calendars in the judge's format: the contest's input format, which
/// [`read_calendars`](crate::read_calendars) reads. The last line is the `0` that ends the input.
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
/// Fails if writing to `out` fails.
pub fn write_calendars(calendars: &[Calendar], out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    judge::write(calendars, &mut out)?;
    out.flush()
}
