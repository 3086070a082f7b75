//! Checks a refutation in format 2: some of `direct`'s clauses, and a proof that may define
//! variables.
//!
//! If each clause is one of the calendar's `direct` formula, and those clauses have no model, then
//! the formula has none. The days that the certificate names only say where to look for them.

use std::convert::Infallible;
use std::io::{self, BufRead};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{DAYS_WORD, Defect, Part, Rejection};
use crate::cnf::lrat::{Change, LratDialect, check_lrat};
use crate::cnf::{DratComparison, Formula, Lit, Reason, Sink, read_strict_dimacs};
use crate::encoding::{Recipe, Span, Topic, Variable};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days};

pub fn verify<R: BufRead>(
    calendar: &Calendar,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<(), Rejection> {
    let formula = read_clauses(calendar, || open(Part::Cnf)).map_err(Rejection::of(Part::Cnf))?;
    let lrat = open(Part::Lrat).map_err(Rejection::of(Part::Lrat))?;
    let drat = open(Part::Drat).map_err(Rejection::of(Part::Drat))?;

    // The DRAT file must have just the steps that the LRAT file proves, so it is right as well.
    let mut drat = DratComparison::new(drat);
    let dialect = LratDialect::Rat { first_new: Span::whole(calendar).position_variables() };
    check_lrat(&formula, lrat, dialect, |change: Change| drat.expect(change))
        .map_err(Rejection::of(Part::Lrat))?;
    drat.finish().map_err(Rejection::of(Part::Drat))
}

/// The stored clauses, once each is known to be `direct`'s.
fn read_clauses<R: BufRead>(
    calendar: &Calendar,
    open: impl Fn() -> io::Result<R>,
) -> Result<Formula, Defect> {
    let mut named = None;
    let mut on_comment = |_, comment: &str| {
        if named.is_none() {
            named = read_days(comment);
        }
        Ok(())
    };
    let stored = read_strict_dimacs(open()?, Some(&mut on_comment))?;
    let days = named.ok_or(Defect::NoDays)?;
    if days.last > calendar.days().last {
        return Err(Defect::OtherDays(days));
    }

    // A block's clauses are all the whole formula's, except for their numbering.
    let span = Span::new(calendar, days);
    Recipe::DIRECT.check_size(&span, Limits::NONE)?;
    let mut checklist = Checklist { span: &span, unseen: FxHashMap::default(), buffer: Vec::new() };
    for (index, clause) in stored.clauses().enumerate() {
        let in_order = clause.iter().copied().sorted().collect();
        checklist.unseen.entry(in_order).or_insert(index);
    }
    let Ok(_) = Recipe::DIRECT.write(&span, &mut checklist);
    match checklist.unseen.into_values().min() {
        None => Ok(stored),
        Some(index) => Err(Defect::ForeignClause { number: index + 1, days }),
    }
}

/// `days A-B`
fn read_days(comment: &str) -> Option<Days> {
    let (first, last) = comment.trim().strip_prefix(DAYS_WORD)?.split_once('-')?;
    let day = |number: &str| Day::new(number.trim().parse().ok()?);
    let first = day(first)?;
    let last = day(last)?;
    (first <= last).then_some(Days::new(first, last))
}

/// Removes each stored clause from `unseen` as `direct` writes it.
struct Checklist<'a> {
    span: &'a Span<'a>,
    /// By its literals in order: a clause's index.
    unseen: FxHashMap<Vec<Lit>, usize>,
    buffer: Vec<Lit>,
}

impl Sink<Topic, Variable> for Checklist<'_> {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), Infallible> {
        let renumbered = |lit: &Lit| lit.with_var(self.span.in_whole_calendar(lit.var()));
        self.buffer.clear();
        self.buffer.extend(literals.iter().map(renumbered));
        self.buffer.sort_unstable();
        self.unseen.remove(&self.buffer);
        Ok(())
    }
}
