//! Core-guided MaxSAT (the OLL algorithm) for the fewest festivals to cancel in a span.
//!
//! The search assumes that each day spoils no more festivals than its best position does. Each
//! core, a set of assumptions that cannot all hold, costs one more cancellation, and is replaced
//! by the assumption that *only* one of it fails. If that lands in a core in turn, it gives way to
//! "only two". A model of all the assumptions costs no more than the cores did, so it is optimal.

use std::collections::HashMap;

use itertools::Itertools;

use crate::cnf::{Clauses, Lit, Totalizer};
use crate::encoding::{Recipe, Span};
use crate::problem::{Day, Festival, Position};
use crate::solver::{Deadline, Engine, SolveError};

pub struct CoreSearch<'a> {
    span: &'a Span<'a>,
    engine: Engine<'static>,
    variables: usize,
    assumptions: Vec<Lit>,
    /// Cores wait here until a model turns up, since a formula without their counters is easier.
    waiting: Vec<Vec<Lit>>,
    counters: Vec<Totalizer>,
    /// For each assumption that "fewer than k of a core fail": the core's counter, and k.
    bounds: HashMap<Lit, (usize, usize)>,
    at_least: usize,
}

impl<'a> CoreSearch<'a> {
    /// The span must have a plan once all its festivals are cancelled.
    pub fn new(span: &'a Span, recipe: Recipe, deadline: Deadline) -> Result<Self, SolveError> {
        // An encoding may build a festival into other clauses, from which it cannot be taken back.
        let empty = span.calendar.with_only([]);
        let (engine, variables) = Engine::load(&Span::new(&empty, span.days), recipe, deadline)?;
        let mut search = CoreSearch {
            span,
            engine,
            variables,
            assumptions: Vec::new(),
            waiting: Vec::new(),
            counters: Vec::new(),
            bounds: HashMap::new(),
            at_least: 0,
        };
        span.days.iter().try_for_each(|day| search.price(day))?;
        Ok(search)
    }

    /// Assumes "this day spoils fewer than k festivals" for each k that can be avoided. A plan then
    /// fails one assumption for each festival beyond the day's cheapest. Cores of these are far
    /// smaller than cores of single festivals.
    fn price(&mut self, day: Day) -> Result<(), SolveError> {
        let span = self.span;
        let cost = |position| span.calendar.spoiled_by(day, position).count();
        let costs: Vec<_> =
            span.positions().map(|position| (span.at(day, position), cost(position))).collect();
        let (cheapest, dearest) =
            costs.iter().map(|pair| pair.1).minmax().into_option().unwrap_or_default();
        self.at_least += cheapest;

        let mut cnf = Clauses::new(&mut self.engine, (), self.variables);
        for k in cheapest + 1..=dearest {
            let meaning = format_args!("day {day} spoils fewer than {k} festivals");
            let fewer = cnf.helper(format_args!("fewer({day},{k})"), meaning)?;
            for &(there, _) in costs.iter().filter(|&&(_, cost)| cost >= k) {
                cnf.not_both(fewer, there, format_args!("the cloud there spoils {k} or more"))?;
            }
            self.assumptions.push(fewer);
        }
        self.variables = cnf.variables();
        Ok(())
    }

    /// No plan spoils fewer festivals than this.
    pub fn at_least(&self) -> usize {
        self.at_least
    }

    pub fn fewest_to_cancel(mut self) -> Result<Vec<Festival>, SolveError> {
        loop {
            let positions = self.round()?;
            if self.waiting.is_empty() {
                let days = self.span.days.iter().zip(positions);
                return Ok(days
                    .flat_map(|(day, position)| self.span.calendar.spoiled_by(day, position))
                    .collect());
            }
        }
    }

    /// Takes out cores until there is a plan for the span. After a round with none it is optimal.
    pub fn round(&mut self) -> Result<Vec<Position>, SolveError> {
        for core in std::mem::take(&mut self.waiting) {
            self.relax(&core)?;
        }
        while !self.engine.solve(&self.assumptions)? {
            let core = self.trimmed_core()?;
            self.assumptions.retain(|assumption| !core.contains(assumption));
            self.waiting.push(core);
            self.at_least += 1;
        }
        Ok(self.span.decode(&self.engine.model(self.span.position_variables()))?)
    }

    /// Solves under the core alone until it shrinks no more. That also confirms it, so the lower
    /// bound rests on verdicts, never on the solver's account of a core. Making it irreducible
    /// would take a whole model for each member, and costs more than it saves.
    fn trimmed_core(&mut self) -> Result<Vec<Lit>, SolveError> {
        let mut core = self.engine.core()?;
        loop {
            core.reverse();
            if core.is_empty() || self.engine.solve(&core)? {
                return Err(SolveError::Inconsistent);
            }
            let smaller = self.engine.core()?;
            if smaller.len() == core.len() {
                return Ok(smaller);
            }
            core = smaller;
        }
    }

    fn relax(&mut self, core: &[Lit]) -> Result<(), SolveError> {
        for assumption in core {
            if let Some((counter, bound)) = self.bounds.remove(assumption) {
                self.assume_fewer_than(bound + 1, counter)?;
            }
        }
        let failures: Vec<_> = core.iter().map(|&assumption| !assumption).collect();
        self.counters.push(Totalizer::new(&failures));
        self.assume_fewer_than(2, self.counters.len() - 1)
    }

    fn assume_fewer_than(&mut self, bound: usize, counter: usize) -> Result<(), SolveError> {
        let mut cnf = Clauses::new(&mut self.engine, (), self.variables);
        if let Some(too_many) = self.counters[counter].at_least(bound, &mut cnf)? {
            self.assumptions.push(!too_many);
            self.bounds.insert(!too_many, (counter, bound));
        }
        self.variables = cnf.variables();
        Ok(())
    }
}
