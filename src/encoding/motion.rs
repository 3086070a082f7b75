//! The clauses that all encodings except `direct` share: the start, the festivals, exactly one
//! position per day, and the moves. Each encoding adds its own clauses for the rain.
//!
//! A position is *barred* on a day if the cloud would rain on a festival from there, and *open*
//! otherwise. A unit clause makes the variable of a barred position false. That variable is
//! therefore left out of the other clauses, which makes them shorter.

use std::fmt::{self, Display};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::barred::BarredPosition;
use super::{Cnf, Family, Span, Variable, at_most_one};
use crate::cnf::{AtMostOne, Lit, SinkStopped};
use crate::problem::{Day, Position};

/// Writes the shared clauses, and knows which position variables are barred.
pub struct Motion<'a> {
    span: &'a Span<'a>,
    amo: AtMostOne,
    /// The indices of the position variables that a festival bars.
    barred: FixedBitSet,
}

impl<'a> Motion<'a> {
    pub fn new(span: &'a Span, amo: AtMostOne) -> Self {
        let mut barred = FixedBitSet::with_capacity(span.position_variables());
        for day in span.days.iter() {
            barred.extend(span.bars(day).map(|bar| span.at(day, bar.position).var().index()));
        }
        Motion { span, amo, barred }
    }

    /// Writes one day's clauses.
    pub fn write(&self, day: Day, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        let span = self.span;

        cnf.about(Family::Start.on(day));
        if day == Day::FIRST {
            let start = span.rules().start();
            cnf.fact(span.at(day, start), format_args!("the cloud starts at {start}"))?;
        }

        cnf.about(Family::Festivals.on(day));
        for BarredPosition { position, village } in span.barred(day) {
            let why = format_args!(
                "at {position} the cloud would rain on the festival in village {village}"
            );
            cnf.fact(!span.at(day, position), why)?;
        }

        cnf.about(Family::OneHot.on(day));
        let anywhere = span.at_any(day, span.geometry.positions());
        self.any_open(anywhere, format_args!("the cloud is somewhere on day {day}"), cnf)?;
        at_most_one::position(day, self.open_on(day), self.amo, cnf)?;

        cnf.about(Family::Moves.on(day));
        if let Some(before) = span.day_before(day) {
            for (from, was_there) in self.open_on(before) {
                let onward = span.at_any(day, span.geometry.moves(from));
                let why = format_args!("a move from {from} on day {before} must be legal");
                self.implies_any_open(was_there, onward, why, cnf)?;
            }
            // The next clauses state the moves backwards in time: the cloud can be at a position
            // only if it was within one move of that position on the day before. The other clauses
            // imply this, but a solver would need a search to discover it. With these clauses, unit
            // propagation is enough.
            for (to, is_there) in self.open_on(day) {
                let back = span.at_any(before, span.geometry.moves(to));
                let why = format_args!("a move to {to} on day {day} must be legal");
                self.implies_any_open(is_there, back, why, cnf)?;
            }
        }
        Ok(())
    }

    /// Writes the clause "at least one of `position_vars` is true", without the barred variables.
    /// If every variable is barred, the clause keeps them all, because it would otherwise be empty.
    /// varisat writes invalid proofs for a formula that contains an empty clause.
    pub fn any_open(
        &self,
        position_vars: impl Iterator<Item = Lit> + Clone,
        why: fmt::Arguments,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        if self.open(position_vars.clone()).next().is_none() {
            return cnf.any(position_vars, why);
        }
        cnf.any(
            self.open(position_vars.clone()),
            format_args!("{why}{}", self.left_out(position_vars)),
        )
    }

    /// Writes the clause "if `condition` is true, then at least one of `position_vars` is true",
    /// without the barred variables.
    pub fn implies_any_open(
        &self,
        condition: Lit,
        position_vars: impl Iterator<Item = Lit> + Clone,
        why: fmt::Arguments,
        cnf: &mut Cnf,
    ) -> Result<(), SinkStopped> {
        let left_out = self.left_out(position_vars.clone());
        cnf.implies_any(condition, self.open(position_vars), format_args!("{why}{left_out}"))
    }

    /// Returns the variables among `position_vars` that no festival bars.
    #[inline]
    pub fn open(&self, position_vars: impl Iterator<Item = Lit>) -> impl Iterator<Item = Lit> {
        position_vars.filter(|&at| self.is_open(at))
    }

    /// Returns each position that is open on `day`, with its variable.
    fn open_on(&self, day: Day) -> impl Iterator<Item = (Position, Lit)> {
        let position_vars =
            self.span.positions().map(move |position| (position, self.span.at(day, position)));
        position_vars.filter(|&(_, at)| self.is_open(at))
    }

    #[inline]
    fn is_open(&self, at: Lit) -> bool {
        !self.barred.contains(at.var().index())
    }

    /// Returns the text to append to a clause's reason, which names the barred variables that were
    /// left out of the clause. The text is empty if none of `position_vars` is barred.
    fn left_out(&self, position_vars: impl Iterator<Item = Lit> + Clone) -> impl Display {
        fmt::from_fn(move |f| {
            let barred = position_vars.clone().filter(|&at| !self.is_open(at));
            let barred = barred.filter_map(|at| self.span.day_and_position(at.var()));
            match barred.map(|(day, position)| Variable::At { day, position }).join(" ") {
                names if names.is_empty() => Ok(()),
                names => write!(
                    f,
                    "; these variables are left out, because a festival forbids their positions: {names}"
                ),
            }
        })
    }
}
