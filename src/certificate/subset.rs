//! Checks a refutation in format 2 or 3. The stored formula has some clauses of the `direct`
//! encoding, and in format 3 it also has some of the side constraints, which are the user's extra
//! clauses. The proof may define new variables.
//!
//! If each stored clause is in the calendar's `direct` formula or in the constraints, and the
//! stored clauses have no model, then no legal plan satisfies the constraints. The comments of the
//! file are not trusted. They only say where to look for each clause.

use std::convert::Infallible;
use std::io::{self, BufRead};
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{CONSTRAINTS_WORD, CertificateFormat, DAYS_WORD, Defect, Part, Rejection};
use crate::cnf::lrat::{Change, LratDialect, check_lrat};
use crate::cnf::{DratComparison, Formula, Lit, Reason, Sink, read_strict_dimacs};
use crate::encoding::{Recipe, Span, Topic, Variable};
use crate::limits::Limits;
use crate::problem::{Day, Days};

pub fn verify<R: BufRead>(
    whole: &Span,
    format: CertificateFormat,
    open: impl Fn(Part) -> io::Result<R>,
) -> Result<(), Rejection> {
    let cnf = open(Part::Cnf).map_err(Rejection::of(Part::Cnf))?;
    let formula = read_clauses(whole, format, cnf).map_err(Rejection::of(Part::Cnf))?;
    let lrat = open(Part::Lrat).map_err(Rejection::of(Part::Lrat))?;
    let drat = open(Part::Drat).map_err(Rejection::of(Part::Drat))?;

    // The LRAT proof is checked. The DRAT file must have exactly the same steps, so it needs no
    // check of its own.
    let mut drat = DratComparison::new(drat);
    // A variable that the proof defines must be new. It must not be a position variable, or a
    // variable of a stored constraint.
    let first_new = whole.position_variables().max(formula.variables());
    check_lrat(&formula, lrat, LratDialect::Rat { first_new }, |change: Change| {
        drat.expect(change)
    })
    .map_err(Rejection::of(Part::Lrat))?;
    drat.finish().map_err(Rejection::of(Part::Drat))
}

/// Reads the stored clauses, and checks that each is in the calendar's `direct` formula or in the
/// side constraints.
fn read_clauses(
    whole: &Span,
    format: CertificateFormat,
    cnf: impl BufRead,
) -> Result<Formula, Defect> {
    let (mut days, mut constraint_clauses) = (None, None);
    let mut on_comment = |_, comment: &str| {
        days = days.or_else(|| read_days(comment));
        if format == CertificateFormat::Three {
            constraint_clauses = constraint_clauses.or_else(|| read_constraint_count(comment));
        }
        Ok(())
    };
    let stored = read_strict_dimacs(cnf, Some(&mut on_comment))?;
    let days = days.ok_or(Defect::NoDays)?;
    if days.last > whole.days.last {
        return Err(Defect::OtherDays(days));
    }
    let direct_clauses = stored.clause_count().saturating_sub(constraint_clauses.unwrap_or(0));

    // It is enough to search the formula of the named days. Each of its clauses is also a clause of
    // the whole calendar's formula, once its variables are renumbered.
    let span = &whole.with_same_rules(whole.calendar, days);
    Recipe::DIRECT.check_size(span, Limits::NONE)?;
    let mut of_direct = Checklist::new(&stored, 0..direct_clauses);
    let Ok(_) = Recipe::DIRECT.write(span, &mut SpanClauses { span, checklist: &mut of_direct });
    if let Some(number) = of_direct.first_unseen() {
        return Err(Defect::ForeignClause { number, days });
    }

    let mut of_constraints = Checklist::new(&stored, direct_clauses..stored.clause_count());
    for clause in whole.constraint_clauses() {
        of_constraints.mark_as_seen(clause.iter().copied());
    }
    match of_constraints.first_unseen() {
        None => Ok(stored),
        Some(_) if whole.constraints.is_none() => Err(Defect::NoConstraints),
        Some(number) => Err(Defect::ForeignConstraint(number)),
    }
}

/// Reads a comment of the form `constraints N`.
fn read_constraint_count(comment: &str) -> Option<usize> {
    comment.trim().strip_prefix(CONSTRAINTS_WORD)?.trim().parse().ok()
}

/// Reads a comment of the form `days A-B`.
fn read_days(comment: &str) -> Option<Days> {
    let (first, last) = comment.trim().strip_prefix(DAYS_WORD)?.split_once('-')?;
    let day = |number: &str| Day::new(number.trim().parse().ok()?);
    let first = day(first)?;
    let last = day(last)?;
    (first <= last).then_some(Days::new(first, last))
}

/// The stored clauses that have not yet been found in `direct` or in the constraints. The order of
/// a clause's literals is ignored.
struct Checklist {
    /// Maps a clause's sorted literals to its index among the stored clauses.
    unseen: FxHashMap<Vec<Lit>, usize>,
    buffer: Vec<Lit>,
}

impl Checklist {
    fn new(stored: &Formula, indices: Range<usize>) -> Checklist {
        let mut unseen = FxHashMap::default();
        for index in indices {
            let sorted = stored.clause(index).iter().copied().sorted().collect();
            unseen.entry(sorted).or_insert(index);
        }
        Checklist { unseen, buffer: Vec::new() }
    }

    fn mark_as_seen(&mut self, clause: impl Iterator<Item = Lit>) {
        self.buffer.clear();
        self.buffer.extend(clause);
        self.buffer.sort_unstable();
        self.unseen.remove(&self.buffer);
    }

    /// Returns the number, from 1, of the first stored clause that has not been found.
    fn first_unseen(self) -> Option<usize> {
        self.unseen.into_values().min().map(|index| index + 1)
    }
}

/// A sink for the clauses of `span`, which is a range of the calendar's days. It converts each
/// clause to the variable numbers of the whole calendar, and marks the clause as seen in the
/// checklist.
struct SpanClauses<'a> {
    span: &'a Span<'a>,
    checklist: &'a mut Checklist,
}

impl Sink<Topic, Variable> for SpanClauses<'_> {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), Infallible> {
        let renumbered = |lit: &Lit| lit.with_var(self.span.in_whole_calendar(lit.var()));
        self.checklist.mark_as_seen(literals.iter().map(renumbered));
        Ok(())
    }
}
