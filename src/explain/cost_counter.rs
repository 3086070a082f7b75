//! A SAT solver that holds the formula for a block of days, and counts the festivals that the cloud
//! rains on. The formula does not forbid such rain. The number of wet festivals is a plan's *cost*.
//! `lower_bound.rs` uses this solver to prove lower bounds on the cost.
//!
//! The counter does not hold the cost itself, but the *excess*: the cost up to a day, minus the
//! lower bound for that day. The excess is usually small, so the counter needs only a small range
//! of values. If the excess goes beyond that range, the counter's value is too low. The solver may
//! then fail to prove a higher bound, but it never proves a wrong one.
//!
//! Numbers are in unary: digit k is a variable that means "the number is k or more". The counter's
//! clauses only say that a number is at least some value, and never that it is at most some value.
//! So every real plan satisfies those clauses, if each number is set to the value that it has for
//! that plan. A value that is beyond a number's range is replaced by the largest value in the
//! range.

use itertools::Itertools;

use crate::cnf::{Lit, Var};
use crate::encoding::{Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Position};
use crate::solver::{Engine, SolveError};

/// The solver for one block. Its days are added to the counter one at a time, in order.
pub struct CostCounter<'a> {
    span: &'a Span<'a>,
    engine: Engine<'static>,
    /// The number of variables that are in use.
    variables: usize,
    /// The largest excess that the counter can represent.
    range: usize,
    /// The excess on the day before the block, in unary.
    initial_excess: Vec<Lit>,
    /// The excess on the latest day that was added, in unary.
    excess: Vec<Lit>,
    /// The positions in a model whose excess is 0 on the latest day that was added, if such a model
    /// is known.
    at_the_bound: Option<Vec<Position>>,
}

impl<'a> CostCounter<'a> {
    pub fn new(
        span: &'a Span,
        range: usize,
        recipe: Recipe,
        limits: Limits,
    ) -> Result<Self, SolveError> {
        // The days are encoded with no festivals, because here the cloud may rain on a festival. An
        // encoding would forbid that with a unit clause, and might also shorten other clauses.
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

    /// Adds the next day to the counter. `increase` is the lower bound that is known so far for
    /// this day, minus the lower bound for the day before.
    pub fn add_day(&mut self, day: Day, increase: usize) -> Result<(), SolveError> {
        let span = self.span;
        let costs = span.costs(day);
        let (lowest, highest) = costs.iter().copied().minmax().into_option().unwrap_or_default();

        // `extra` is the cost of this day's position, minus the cost of the day's cheapest
        // position.
        let extra = self.number(highest - lowest)?;
        for (position, &cost) in span.positions().zip(&costs) {
            if let Some(that_many) = at_least(&extra, cost - lowest) {
                self.engine.add(&[!span.at(day, position), that_many])?;
            }
        }

        // Each call of `raise_the_bound` in the loop below removes one digit. So the sum starts
        // with enough digits that `range` of them remain afterwards.
        let sum = self.number(self.range + increase - lowest)?;
        self.add_in_unary(&self.excess.clone(), &extra, &sum)?;
        self.excess = sum;
        for _ in lowest..increase {
            self.raise_the_bound()?;
        }
        // The model in `at_the_bound` still has an excess of 0 if its cost on this day equals
        // `increase`. Keeping the model in that case saves a call of the solver.
        if let Some(positions) = &self.at_the_bound {
            let position = positions[day.index() - span.days.first.index()];
            if costs[span.geometry.rank(position)] != increase {
                self.at_the_bound = None;
            }
        }
        Ok(())
    }

    /// Adds the clauses of a unary adder, as in the totalizer encoding (see
    /// `encodings/glossary.md`): if `left` ≥ i and `right` ≥ j, then `sum` ≥ i + j.
    fn add_in_unary(&mut self, left: &[Lit], right: &[Lit], sum: &[Lit]) -> Result<(), SolveError> {
        for (i, j) in itertools::iproduct!(0..=left.len(), 0..=right.len()) {
            let Some(total) = at_least(sum, i + j) else { continue };
            let conditions = at_least(left, i).into_iter().chain(at_least(right, j));
            let clause = conditions.map(|condition| !condition).chain([total]).collect_vec();
            self.engine.add(&clause)?;
        }
        Ok(())
    }

    /// Raises the lower bound for the latest day by one at a time, until some model's cost equals
    /// the bound or the counter's range is used up. Returns the amount by which the bound was
    /// raised.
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

    /// Searches for a position for each of the block's days. The first positions must be those in
    /// `pinned`, and the counter must show no excess on the last day. The real excess may be
    /// higher, because the counter's range is limited. `initial` is the plan's excess on the day
    /// before the block.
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

    /// Raises the lower bound by one. The caller must know that every plan's excess is at least 1.
    /// The digit for "1 or more" is added as a unit clause and removed from `excess`. So the digit
    /// that meant "2 or more" now means "1 or more", and so on.
    fn raise_the_bound(&mut self) -> Result<(), SolveError> {
        let above = self.excess.remove(0);
        self.engine.add(&[above])
    }

    /// Creates the variables for a unary number from 0 to `most`. The entry at index k−1 means that
    /// the number is k or more.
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

/// Returns the digit that means "`number` is k or more". Returns `None` if k is 0, since that is
/// always true, or if k is beyond the number's range.
fn at_least(number: &[Lit], k: usize) -> Option<Lit> {
    let index = k.checked_sub(1)?;
    number.get(index).copied()
}
