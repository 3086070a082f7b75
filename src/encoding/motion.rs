//! The rules of the cloud's motion, which `tight` and `counter` share: start, festivals, one-hot
//! and moves. Positions that a festival bars get a unit clause, and stay out of all the others.

use fixedbitset::FixedBitSet;

use super::{Cnf, Family, Span, Topic};
use crate::cnf::{AtMostOne, Choice, Lit, Sink};
use crate::problem::{Day, Position};

pub struct Motion<'a> {
    span: &'a Span<'a>,
    amo: AtMostOne,
    /// By variable, up to the latest day written.
    barred: FixedBitSet,
    /// The positions not barred on the latest day written, and on the day before it.
    today: Vec<(Position, Lit)>,
    yesterday: Vec<(Position, Lit)>,
}

impl<'a> Motion<'a> {
    pub fn new(span: &'a Span, amo: AtMostOne) -> Self {
        let barred = FixedBitSet::with_capacity(span.position_variables());
        Motion { span, amo, barred, today: Vec::new(), yesterday: Vec::new() }
    }

    /// Writes one day's clauses. The days must come in order.
    pub fn write<S: Sink<Topic>>(&mut self, day: Day, cnf: &mut Cnf<S>) -> Result<(), S::Error> {
        let span = self.span;

        cnf.about(Family::Start.on(day));
        if day == Day::FIRST {
            let start = span.rules().start();
            cnf.fact(span.at(day, start), format_args!("the cloud starts at {start}"))?;
        }

        cnf.about(Family::Festivals.on(day));
        for village in span.calendar.festive(day) {
            for &position in span.geometry.covering(village) {
                let there = span.at(day, position);
                let barred_already = self.barred.put(there.var().index());
                if !barred_already {
                    let why = format_args!(
                        "at {position} the cloud would wet village {village}'s festival"
                    );
                    cnf.fact(!there, why)?;
                }
            }
        }

        let anywhere = span.at_any(day, span.geometry.positions());
        let options = span.positions().zip(anywhere.clone());
        std::mem::swap(&mut self.today, &mut self.yesterday);
        self.today.clear();
        self.today.extend(options.filter(|(_, there)| !self.barred.contains(there.var().index())));

        cnf.about(Family::OneHot.on(day));
        cnf.any(self.open_or_all(anywhere), format_args!("the cloud is somewhere on day {day}"))?;
        let (subject, key) = (format_args!("day {day}'s position"), format_args!("{day}"));
        self.amo.write(&Choice { subject, key, options: &self.today }, cnf)?;

        cnf.about(Family::Moves.on(day));
        if let Some(before) = span.day_before(day) {
            for &(from, was_there) in &self.yesterday {
                let onward = self.open(span.at_any(day, span.geometry.moves(from)));
                let why = format_args!("from {from} on day {before} the cloud makes a legal move");
                cnf.implies_any(was_there, onward, why)?;
            }
            // These follow from the rest, but only by search; written out, they propagate.
            for &(to, is_there) in &self.today {
                let back = self.open(span.at_any(before, span.geometry.moves(to)));
                let why = format_args!("to {to} on day {day} the cloud comes by a legal move");
                cnf.implies_any(is_there, back, why)?;
            }
        }
        Ok(())
    }

    /// The position literals that no festival bars.
    #[inline]
    pub fn open(&self, lits: impl Iterator<Item = Lit>) -> impl Iterator<Item = Lit> {
        lits.filter(|&lit| self.is_open(lit))
    }

    /// As [`Self::open`], but all of them if all are barred: proof checkers refuse empty clauses.
    #[inline]
    pub fn open_or_all(
        &self,
        lits: impl Iterator<Item = Lit> + Clone,
    ) -> impl Iterator<Item = Lit> {
        let all_barred = self.open(lits.clone()).next().is_none();
        lits.filter(move |&lit| all_barred || self.is_open(lit))
    }

    #[inline]
    fn is_open(&self, lit: Lit) -> bool {
        !self.barred.contains(lit.var().index())
    }
}
