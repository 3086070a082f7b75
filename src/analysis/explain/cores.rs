//! Core-guided MaxSAT (the OLL algorithm) for the fewest festivals to cancel in a span.
//!
//! The search assumes that every festival is held. Each core, a set of assumptions that cannot all
//! hold, costs one cancellation, and is replaced by the assumption that *only* one of it fails. If
//! that lands in a core in turn, it gives way to "only two". A model of all the assumptions
//! cancels as many festivals as there were cores, so it is optimal.

use std::collections::HashMap;

use crate::cnf::{Assignment, Clauses, Lit, Size, Totalizer};
use crate::encoding::{Recipe, Selectors, Span};
use crate::problem::Festival;
use crate::solver::{Deadline, Engine, SolveError};

pub struct CoreSearch<'a> {
    span: &'a Span<'a>,
    engine: Engine<'static>,
    selectors: Selectors,
    variables: usize,
    assumptions: Vec<Lit>,
    /// Cores wait here until a model turns up, since a formula without their counters is easier.
    waiting: Vec<Vec<Lit>>,
    counters: Vec<Totalizer>,
    /// For each assumption that "fewer than k of a core fail": the core's counter, and k.
    bounds: HashMap<Lit, (usize, usize)>,
    cores: usize,
}

impl<'a> CoreSearch<'a> {
    /// The span must have a plan once all its festivals are cancelled.
    pub fn new(span: &'a Span, recipe: Recipe, deadline: Deadline) -> Result<Self, SolveError> {
        Selectors::write(span, recipe, &mut Size::default())?;
        let mut engine = Engine::new(deadline);
        let selectors = Selectors::write(span, recipe, &mut engine)?;
        Ok(CoreSearch {
            span,
            engine,
            variables: selectors.variables,
            assumptions: selectors.held().collect(),
            selectors,
            waiting: Vec::new(),
            counters: Vec::new(),
            bounds: HashMap::new(),
            cores: 0,
        })
    }

    /// No plan spoils fewer festivals than this.
    pub fn at_least(&self) -> usize {
        self.cores
    }

    pub fn fewest_to_cancel(mut self) -> Result<Vec<Festival>, SolveError> {
        loop {
            let model = self.next_model()?;
            if self.waiting.is_empty() {
                let festivals = self.span.festivals().zip(self.selectors.held());
                return Ok(festivals.filter(|&(_, held)| !model.holds(held)).map(|pair| pair.0).collect());
            }
        }
    }

    /// One round: takes out cores until there is a model. After a round with none it is optimal.
    pub fn next_model(&mut self) -> Result<Assignment, SolveError> {
        for core in std::mem::take(&mut self.waiting) {
            self.relax(&core)?;
        }
        while !self.engine.solve(&self.assumptions)? {
            let core = self.irreducible_core()?;
            self.assumptions.retain(|assumption| !core.contains(assumption));
            self.waiting.push(core);
            self.cores += 1;
        }
        Ok(self.engine.model(self.selectors.variables))
    }

    /// Small cores keep the counters small and the later cores local.
    fn irreducible_core(&mut self) -> Result<Vec<Lit>, SolveError> {
        let mut untried = self.engine.core()?;
        let mut needed = Vec::new();
        while let Some(assumption) = untried.pop() {
            if self.engine.solve(&[&needed[..], &untried].concat())? {
                needed.push(assumption);
            } else {
                let smaller = self.engine.core()?;
                untried.retain(|assumption| smaller.contains(assumption));
            }
        }
        // The lower bound rests on verdicts alone, never on the solver's account of a core.
        if needed.is_empty() || self.engine.solve(&needed)? {
            return Err(SolveError::Inconsistent);
        }
        self.engine.core()?;
        Ok(needed)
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
