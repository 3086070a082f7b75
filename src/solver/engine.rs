//! varisat as a clause sink, with limits on time and work, and with cores that can be trusted.

use std::io;

use varisat::{ExtendFormula, ProofFormat};

use super::budget::{Budget, Meter};
use super::{Limits, SolveError};
use crate::cnf::{Assignment, Formula, Lit, Reason, Sink, Var};
use crate::encoding::{Recipe, Span};
use crate::problem::Position;

/// How many literals are loaded between two looks at the clock.
const LITERALS_BETWEEN_CLOCKS: usize = 1 << 16;

pub struct Engine<'a> {
    solver: varisat::Solver<'a>,
    limits: Limits,
    buffer: Vec<varisat::Lit>,
    since_clock: usize,
    meter: Meter,
    /// The negations of assumptions that failed alone; see [`Engine::core`].
    settled: Vec<Lit>,
}

impl<'a> Engine<'a> {
    pub fn new(limits: Limits) -> Self {
        let mut engine = Engine {
            solver: varisat::Solver::new(),
            limits,
            buffer: Vec::new(),
            since_clock: 0,
            meter: Meter::new(limits, Budget::UNLIMITED),
            settled: Vec::new(),
        };
        if limits.instant().is_some() || limits.budget().is_some() {
            engine.solver.write_proof(engine.meter.before(io::sink()), ProofFormat::Varisat);
        }
        engine
    }

    /// A solver that holds the span's formula.
    pub fn load(span: &Span, recipe: Recipe, limits: Limits) -> Result<Self, SolveError> {
        let mut engine = Engine::new(limits);
        engine.add_formula(span, recipe)?;
        Ok(engine)
    }

    pub fn holding(formula: &Formula, limits: Limits) -> Result<Self, SolveError> {
        let mut engine = Engine::new(limits);
        formula.clauses().try_for_each(|clause| engine.add(clause))?;
        Ok(engine)
    }

    /// Adds the span's formula, and says how many variables that has.
    pub fn add_formula(&mut self, span: &Span, recipe: Recipe) -> Result<usize, SolveError> {
        recipe.check_size(span)?;
        recipe.write(span, self)
    }

    #[inline]
    pub fn add(&mut self, clause: &[Lit]) -> Result<(), SolveError> {
        self.since_clock += clause.len();
        if self.since_clock > LITERALS_BETWEEN_CLOCKS {
            self.since_clock = 0;
            self.limits.check()?;
        }
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(theirs));
        self.solver.add_clause(&self.buffer);
        Ok(())
    }

    /// Whether the clauses have a model in which all the `assumptions` hold.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, SolveError> {
        self.limits.check()?;
        // varisat would panic if it were run again after it has been stopped.
        self.meter.check()?;
        self.meter.refill(self.limits.budget().map_or(Budget::UNLIMITED, Budget::of));
        self.buffer.clear();
        self.buffer.extend(self.settled.iter().chain(assumptions).map(theirs));
        self.solver.assume(&self.buffer);
        let answer = self.solver.solve();
        // Loading more clauses is no part of a search.
        self.meter.refill(Budget::UNLIMITED);
        self.meter.check()?;
        answer.map_err(|_| SolveError::Inconsistent)
    }

    /// The cloud's positions in a model of the span's formula and the `assumptions`, if there is one.
    pub fn positions(
        &mut self,
        span: &Span,
        assumptions: &[Lit],
    ) -> Result<Option<Vec<Position>>, SolveError> {
        if !self.solve(assumptions)? {
            return Ok(None);
        }
        Ok(Some(span.decode(&self.model(span.position_variables()))?))
    }

    /// After a satisfiable answer: the model's first `variables`. One in no clause has no value.
    pub fn model(&self, variables: usize) -> Assignment {
        let mut model = Assignment::new(variables);
        self.solver.model().iter().flatten().for_each(|lit| model.set(ours(lit)));
        model
    }

    /// After an unsatisfiable answer: assumptions that cannot all hold, though maybe not the fewest.
    ///
    /// A caller that wants cores must ask after every such answer. When an assumption fails alone,
    /// varisat leaves a mark on its variable, later hands the marked slot to a new variable, and
    /// from then on cuts cores short. It never hands on the slot of an assumed variable, so the
    /// negation, which the clauses imply, is assumed for good.
    pub fn core(&mut self) -> Result<Vec<Lit>, SolveError> {
        let core: Vec<_> = self.solver.failed_core().unwrap_or_default().iter().map(ours).collect();
        if let [alone] = core[..] {
            self.add(&[!alone])?;
            self.settled.push(!alone);
        }
        Ok(core)
    }
}

impl<Topic> Sink<Topic> for Engine<'_> {
    type Error = SolveError;

    #[inline]
    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), SolveError> {
        self.add(literals)
    }
}

pub(super) fn theirs(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

fn ours(lit: &varisat::Lit) -> Lit {
    Var::from_index(lit.index()).is(lit.is_positive())
}
