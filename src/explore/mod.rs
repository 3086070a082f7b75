//! Builds a self-contained web page on which a student takes the role of the SAT solver.
//!
//! The modules `data` and `prose` supply the clauses and the descriptions of the rules. The script
//! in `page/` is a SAT solver with a display, and contains none of the puzzle's rules.

mod data;
mod html;
mod prose;

use serde_json::Value;

use crate::audit::{Audit, Budget, audit};
use crate::cnf::Formula;
use crate::encoding::{Encoding, Recipe, Span};
use crate::explain::{Shortfall, shortfall};
use crate::limits::Limits;
use crate::problem::Calendar;
use crate::solver::{self, Planner, SolveError, Tactic};
use crate::source::{Instance, UserFormula};
use crate::study::proof::{Argument, shortest_found};

/// The number of villages multiplied by the number of days may be at most this. The browser creates
/// an element for each village on each day.
const MOST_SQUARES: usize = 20_000;
/// The limit on the size of each formula, which the browser must hold in memory.
const MOST_LITERALS_PER_FORMULA: usize = 1_000_000;
/// The limit on the solver's work when it searches for a refutation to replay on the page. One unit
/// of work is one byte of the solver's proof (see [`Limits`]). A refutation that needs more work
/// would be too long to read.
const PROOF_SEARCH_BUDGET: usize = 1 << 17;

/// The contents of a page, ready to be written as HTML.
pub struct Page {
    /// The goal and the rules, in words.
    puzzle: String,
    calendar: Value,
    /// The label and the data of each formula. The data is `None` if the formula is too large.
    formulas: Vec<(String, Option<Value>)>,
    /// The indices of the user's formulas in which the audit found a fault. The audit checks
    /// whether a formula allows exactly the legal plans.
    pub wrong_formulas: Vec<usize>,
}

/// Returns how many days of the calendar, counted from day 1, fit on a page in this encoding.
pub fn days_that_fit(calendar: &Calendar, recipe: Recipe) -> usize {
    let most = calendar.day_count().min(MOST_SQUARES / calendar.rules().village_count());
    let days: Vec<_> = calendar.days().iter().take(most).collect();
    days.partition_point(|&last| {
        fits(&Span::whole(&calendar.until(last)), &Instance::BuiltIn(recipe))
    })
}

/// Returns whether the formula is small enough for a page.
pub fn fits(span: &Span, instance: &Instance) -> bool {
    instance.size(span, Limits::NONE).is_ok_and(|size| size.literals <= MOST_LITERALS_PER_FORMULA)
}

impl Page {
    /// Builds a page from labelled formulas. The page opens with the formula at the index `chosen`,
    /// and the student can switch to any other formula that is small enough.
    pub fn new(
        calendar: &Calendar,
        formulas: &[(String, Instance)],
        chosen: usize,
        limits: Limits,
    ) -> Result<Page, SolveError> {
        let span = Span::whole(calendar);
        let verdict = solver::decide(calendar, Tactic::default_for(span.rules()), limits)?;
        let has_user_formula = formulas.iter().any(|(_, instance)| instance.user().is_some());
        let is_feasible = verdict.plan().is_some();
        let shortfall = if is_feasible { None } else { shortfall_of(calendar, limits)? };
        // The page advises a switch to `slack` only if that formula is small enough for the page.
        let offers_slack = formulas.iter().any(|(_, it)| is_slack(it) && fits(&span, it));
        let argument =
            if offers_slack { prose::counting_argument(&span, shortfall.as_ref()) } else { None };
        let (chosen_label, _) = &formulas[chosen];
        let calendar_data =
            data::calendar(&span, verdict.plan(), chosen_label, has_user_formula, argument);
        let mut page = Page {
            puzzle: prose::puzzle(&span),
            calendar: calendar_data,
            formulas: Vec::new(),
            wrong_formulas: Vec::new(),
        };

        for (index, (label, instance)) in formulas.iter().enumerate() {
            limits.check_time()?;
            if !fits(&span, instance) {
                page.formulas.push((label.clone(), None));
                continue;
            }
            let audit = instance.user().map(|user| audit_of(calendar, user, limits)).transpose()?;
            if audit.as_ref().is_some_and(Audit::found_a_fault) {
                page.wrong_formulas.push(index);
            }
            let encoded = instance.encoded(&span)?;
            let proof = if is_feasible { None } else { short_proof(&encoded.formula, limits)? };
            let formula = data::formula(
                &span,
                instance,
                &encoded,
                proof.as_ref(),
                audit.as_ref().and_then(caveat),
            );
            page.formulas.push((label.clone(), Some(formula)));
        }
        Ok(page)
    }
}

fn is_slack(instance: &Instance) -> bool {
    instance.recipe().is_some_and(|recipe| recipe.encoding == Encoding::Slack)
}

/// For an infeasible calendar, finds the first day d for which days 1 to d have no plan, and looks
/// for a counting argument that explains why. Such an argument shows that some villages need more
/// days of rain than are available.
fn shortfall_of(calendar: &Calendar, limits: Limits) -> Result<Option<Shortfall>, SolveError> {
    let rules = calendar.rules();
    let mut planner = Planner::new(rules, Tactic::default_for(rules), limits);
    let impossible = planner.first_impossible_day(&mut Vec::new(), calendar, &|_| ())?;
    Ok(impossible.and_then(|day| shortfall(calendar, day)))
}

/// Returns a refutation to replay. Returns `None` if the formula has a model, or if the search uses
/// up its budget before it finds any refutation.
fn short_proof(formula: &Formula, limits: Limits) -> Result<Option<Argument>, SolveError> {
    match shortest_found(formula, limits.with_work(PROOF_SEARCH_BUDGET)) {
        Err(SolveError::OutOfWork) => Ok(None),
        other => other,
    }
}

/// Audits a user's formula. An audit that runs out of its budget is not an error, and returns what
/// it has found so far.
fn audit_of(calendar: &Calendar, user: &UserFormula, limits: Limits) -> Result<Audit, SolveError> {
    let found = audit(calendar, &user.submission, &Budget::usual(), limits, &|_| ());
    match found.stopped {
        None | Some(SolveError::OutOfWork) => Ok(found),
        Some(error) => Err(error),
    }
}

/// Returns the warning that the page shows for a user's formula, or `None` if the audit proved that
/// the formula allows exactly the legal plans.
fn caveat(audit: &Audit) -> Option<&'static str> {
    if audit.illegal_model().is_some() {
        Some(
            "This formula is wrong: it allows a plan that breaks a rule. Run windgod audit to see that plan.",
        )
    } else if audit.lost().is_some() {
        Some("This formula is wrong: it forbids a legal plan. Run windgod audit to see that plan.")
    } else if audit.completeness.is_none() {
        Some("windgod could not prove that this formula allows exactly the legal plans.")
    } else {
        None
    }
}
