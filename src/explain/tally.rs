//! A block's formula with no festivals, and a running count of those that the cloud spoils.
//!
//! The count is kept relative to the *floor*, a number that every plan is proved to have spoiled
//! by that day. So it needs only a narrow band of values. Beyond the band it counts too little,
//! which can hide a higher floor, but never proves a wrong one.
//!
//! Numbers are in unary: digit k says "k or more". Clauses only ever force a digit to be true, so a
//! real plan satisfies them if each number has its true value, cut off at the number's last digit.

use itertools::Itertools;

use crate::cnf::{Lit, Var};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Position};
use crate::solver::{Engine, SolveError};

pub struct Tally<'a> {
    span: &'a Span<'a>,
    engine: Engine<'static>,
    variables: usize,
    band: usize,
    /// Entry k−1: before the block, the plan had spoiled k or more beyond the floor.
    brought_in: Vec<Lit>,
    /// The same, after the latest day counted.
    beyond: Vec<Lit>,
    /// The positions of a model that is at the floor on the latest day counted.
    at_the_floor: Option<Vec<Position>>,
}

impl<'a> Tally<'a> {
    pub fn new(
        span: &'a Span,
        band: usize,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Self, SolveError> {
        // An encoding may build a festival into other clauses, from which it cannot be taken back.
        let blank = Calendar::empty(*span.rules(), span.days.last);
        let mut engine = Engine::new(limits);
        let variables = engine.add_formula(&span.alike(&blank, span.days), recipe)?;
        let brought_in = Vec::new();
        let beyond = Vec::new();
        let mut tally =
            Tally { span, engine, variables, band, brought_in, beyond, at_the_floor: None };
        tally.brought_in = tally.number(band)?;
        tally.beyond = tally.brought_in.clone();
        Ok(tally)
    }

    /// Counts the next day, on which the floor is known to rise by `rise`.
    pub fn count(&mut self, day: Day, rise: usize) -> Result<(), SolveError> {
        let span = self.span;
        let costs = span.costs(day);
        let (cheapest, dearest) = costs.iter().copied().minmax().into_option().unwrap_or_default();

        // What the day spoils beyond its cheapest position.
        let extra = self.number(dearest - cheapest)?;
        for (position, &cost) in span.positions().zip(&costs) {
            if let Some(that_many) = at_least(&extra, cost - cheapest) {
                self.engine.add(&[!span.at(day, position), that_many])?;
            }
        }

        // Each raise below takes a digit, and `band` must be left.
        let sum = self.number(self.band + rise - cheapest)?;
        self.add_in_unary(&self.beyond.clone(), &extra, &sum)?;
        self.beyond = sum;
        for _ in cheapest..rise {
            self.raise()?;
        }
        // The model at hand saves a call of the solver, if it spoils just what the floor rises by.
        if let Some(positions) = &self.at_the_floor {
            let position = positions[day.index() - span.days.first.index()];
            if costs[span.geometry.rank(position)] != rise {
                self.at_the_floor = None;
            }
        }
        Ok(())
    }

    /// A unary adder, as in a totalizer: `left` ≥ i and `right` ≥ j make `sum` ≥ i + j.
    fn add_in_unary(&mut self, left: &[Lit], right: &[Lit], sum: &[Lit]) -> Result<(), SolveError> {
        for (i, j) in itertools::iproduct!(0..=left.len(), 0..=right.len()) {
            let Some(total) = at_least(sum, i + j) else { continue };
            let conditions = at_least(left, i).into_iter().chain(at_least(right, j));
            let clause = conditions.map(|condition| !condition).chain([total]).collect_vec();
            self.engine.add(&clause)?;
        }
        Ok(())
    }

    /// Raises the latest day's floor for as long as no plan can meet it, and says by how much.
    pub fn settle(&mut self) -> Result<usize, SolveError> {
        let mut raised = 0;
        while let (None, Some(&above)) = (&self.at_the_floor, self.beyond.first()) {
            self.at_the_floor = self.engine.positions(self.span, &[!above])?;
            if self.at_the_floor.is_none() {
                self.raise()?;
                raised += 1;
            }
        }
        Ok(raised)
    }

    /// Positions that start with `pinned` and end at the floor, as far as the count can tell, for a
    /// plan that comes into the block `ahead` of the floor.
    pub fn plan(
        &mut self,
        pinned: &[Position],
        ahead: usize,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let pins =
            self.span.days.iter().zip(pinned).map(|(day, &position)| self.span.at(day, position));
        let brought_in = self.brought_in.iter().take(ahead).copied();
        let at_the_floor = self.beyond.first().map(|&above| !above);
        self.engine.positions(self.span, &pins.chain(brought_in).chain(at_the_floor).collect_vec())
    }

    /// Every plan is beyond the floor, so the floor is one higher.
    fn raise(&mut self) -> Result<(), SolveError> {
        let above = self.beyond.remove(0);
        self.engine.add(&[above])
    }

    /// A new number up to `most`, in unary: entry k−1 says that it is k or more.
    fn number(&mut self, most: usize) -> Result<Vec<Lit>, SolveError> {
        let first = self.variables;
        self.variables += most;
        let digits =
            (first..self.variables).map(|index| Var::from_index(index).is(true)).collect_vec();
        for (&fewer, &more) in digits.iter().tuple_windows() {
            self.engine.add(&[!more, fewer])?;
        }
        Ok(digits)
    }
}

/// The digit for "k or more". There is none for 0, which always holds, nor past the number's range.
fn at_least(number: &[Lit], k: usize) -> Option<Lit> {
    let index = k.checked_sub(1)?;
    number.get(index).copied()
}
