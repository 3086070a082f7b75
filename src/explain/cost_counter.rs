//! A block's formula with no festivals, and a counter of the festivals that the cloud rains on.
//!
//! It counts the *excess*: the cost so far, minus that day's lower bound. So it needs only a small
//! range of values. Past the range it counts too little. That can hide a higher bound, but it never
//! proves a wrong one.
//!
//! Numbers are in unary: digit k says "k or more". Clauses only ever force a digit to be true, so a
//! real plan satisfies them if each number has its true value, cut off at the number's last digit.

use itertools::Itertools;

use crate::cnf::{Lit, Var};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Position};
use crate::solver::{Engine, SolveError};

pub struct CostCounter<'a> {
    span: &'a Span<'a>,
    engine: Engine<'static>,
    variables: usize,
    range: usize,
    /// The excess before the block, in unary.
    initial_excess: Vec<Lit>,
    /// The excess after the latest day that was added.
    excess: Vec<Lit>,
    /// The positions of a model that has no excess on that day.
    at_the_bound: Option<Vec<Position>>,
}

impl<'a> CostCounter<'a> {
    pub fn new(
        span: &'a Span,
        range: usize,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Self, SolveError> {
        // An encoding may build a festival into other clauses, from which it cannot be taken back.
        let blank = Calendar::empty(*span.rules(), span.days.last);
        let mut engine = Engine::new(limits);
        let variables = engine.add_formula(&span.with_same_rules(&blank, span.days), recipe)?;
        let initial_excess = Vec::new();
        let excess = Vec::new();
        let mut counter = CostCounter {
            span,
            engine,
            variables,
            range,
            initial_excess,
            excess,
            at_the_bound: None,
        };
        counter.initial_excess = counter.number(range)?;
        counter.excess = counter.initial_excess.clone();
        Ok(counter)
    }

    /// Adds the next day, on which the bound is known to go up by `increase`.
    pub fn add_day(&mut self, day: Day, increase: usize) -> Result<(), SolveError> {
        let span = self.span;
        let costs = span.costs(day);
        let (lowest, highest) = costs.iter().copied().minmax().into_option().unwrap_or_default();

        // The day's cost, minus that of its cheapest position.
        let extra = self.number(highest - lowest)?;
        for (position, &cost) in span.positions().zip(&costs) {
            if let Some(that_many) = at_least(&extra, cost - lowest) {
                self.engine.add(&[!span.at(day, position), that_many])?;
            }
        }

        // Each raise below takes a digit, and `range` must be left.
        let sum = self.number(self.range + increase - lowest)?;
        self.add_in_unary(&self.excess.clone(), &extra, &sum)?;
        self.excess = sum;
        for _ in lowest..increase {
            self.raise_the_bound()?;
        }
        // The latest model saves a call of the solver, if its cost goes up just as the bound does.
        if let Some(positions) = &self.at_the_bound {
            let position = positions[day.index() - span.days.first.index()];
            if costs[span.geometry.rank(position)] != increase {
                self.at_the_bound = None;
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

    /// Raises the latest day's bound for as long as no plan can meet it, and says by how much.
    pub fn raise_while_unsatisfiable(&mut self) -> Result<usize, SolveError> {
        let mut raised = 0;
        while let (None, Some(&above)) = (&self.at_the_bound, self.excess.first()) {
            self.at_the_bound = self.engine.positions(self.span, &[!above])?;
            if self.at_the_bound.is_none() {
                self.raise_the_bound()?;
                raised += 1;
            }
        }
        Ok(raised)
    }

    /// Positions that start with `pinned` and end with no excess, as far as the counter can tell.
    /// `initial` is the plan's excess before the block.
    pub fn plan(
        &mut self,
        pinned: &[Position],
        initial: usize,
    ) -> Result<Option<Vec<Position>>, SolveError> {
        let pins =
            self.span.days.iter().zip(pinned).map(|(day, &position)| self.span.at(day, position));
        let initial_excess = self.initial_excess.iter().take(initial).copied();
        let at_the_bound = self.excess.first().map(|&above| !above);
        self.engine
            .positions(self.span, &pins.chain(initial_excess).chain(at_the_bound).collect_vec())
    }

    /// Every plan has some excess, so the bound goes up by one.
    fn raise_the_bound(&mut self) -> Result<(), SolveError> {
        let above = self.excess.remove(0);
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
