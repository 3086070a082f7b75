//! A block's formula with no festivals, and a running count of those that the cloud spoils.
//!
//! The count is kept relative to the *floor*, a number that every plan is proved to have spoiled
//! by that day. So it needs only a narrow band of values. Beyond the band it counts too little,
//! which can hide a higher floor, but never proves a wrong one.

use itertools::Itertools;

use crate::cnf::{Lit, Var};
use crate::encoding::{Recipe, Span};
use crate::problem::{Calendar, Day, Position};
use crate::solver::{Deadline, Engine, SolveError};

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
        deadline: Deadline,
    ) -> Result<Self, SolveError> {
        // An encoding may build a festival into other clauses, from which it cannot be taken back.
        let blank = Calendar::empty(*span.rules(), span.days.last);
        let (engine, variables) = Engine::load(&span.alike(&blank, span.days), recipe, deadline)?;
        let (brought_in, beyond) = (Vec::new(), Vec::new());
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
        for (position, cost) in span.positions().zip(&costs).filter(|(_, cost)| **cost > cheapest) {
            self.engine.add(&[!span.at(day, position), extra[cost - cheapest - 1]])?;
        }

        // i or more before the day, and j or more on it, make i + j or more.
        let sum = self.number(self.band + rise - cheapest)?;
        for (i, j) in itertools::iproduct!(0..=self.beyond.len(), 0..=extra.len()).skip(1) {
            let at_least = |number: &[Lit], k: usize| k.checked_sub(1).map(|index| number[index]);
            let parts = at_least(&self.beyond, i).into_iter().chain(at_least(&extra, j));
            if let Some(&total) = sum.get(i + j - 1) {
                self.engine.add(&parts.map(|part| !part).chain([total]).collect_vec())?;
            }
        }

        self.beyond = sum;
        for _ in cheapest..rise {
            self.raise()?;
        }
        let stays_there = |positions: &mut Vec<Position>| {
            costs[span.geometry.rank(positions[day.index() - span.days.first.index()])] == rise
        };
        self.at_the_floor = self.at_the_floor.take().take_if(stays_there);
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
        digits
            .iter()
            .tuple_windows()
            .try_for_each(|(&fewer, &more)| self.engine.add(&[!more, fewer]))?;
        Ok(digits)
    }
}
