//! varisat as a clause sink, with limits on time and work, and with cores that can be trusted.
//!
//! varisat has no limits of its own, but it stops when its proof cannot be written. So its work is
//! counted in bytes of proof, by a writer that fails once a limit is reached.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat};

use super::SolveError;
use crate::cnf::{Assignment, Formula, Lit, Reason, Sink, Var};
use crate::encoding::{Recipe, Span};
use crate::limits::{LimitedWriter, Limits};
use crate::problem::Position;

/// The work for each search that checks another's result. This takes varisat about a second.
pub const CONFIRMING_WORK: usize = 12 << 20;
/// The work for a search that is only worth a short try. It is small beside that of any hard run.
pub const BRIEF_WORK: usize = 1 << 19;

pub struct Engine<'a> {
    solver: varisat::Solver<'a>,
    /// For each search. Work is counted only if the first limits had a budget or a deadline.
    pub limits: Limits,
    /// What the latest search did.
    pub latest_work: usize,
    buffer: Vec<varisat::Lit>,
    clauses_added: usize,
    /// The limits of the current search, which the proof's writer counts against.
    search_limits: Rc<Cell<Limits>>,
    /// The negations of assumptions that failed alone; see [`Engine::core`].
    failed_alone: Vec<Lit>,
}

impl<'a> Engine<'a> {
    pub fn new(limits: Limits) -> Self {
        let proof = LimitedWriter::new(limits.time_only(), io::sink());
        let search_limits = proof.limits.clone();
        let mut solver = varisat::Solver::new();
        if limits.time_left().is_some() || limits.work().is_some() {
            solver.write_proof(proof, ProofFormat::Varisat);
        }
        let (buffer, failed_alone) = (Vec::new(), Vec::new());
        Engine {
            solver,
            limits,
            latest_work: 0,
            buffer,
            clauses_added: 0,
            search_limits,
            failed_alone,
        }
    }

    /// For long searches: learned clauses that are seldom used are deleted sooner.
    pub fn with_frequent_reductions(mut self) -> Result<Self, SolveError> {
        let mut settings = varisat::config::SolverConfigUpdate::new();
        // In conflicts.
        settings.reduce_locals_interval = Some(3_000);
        settings.reduce_mids_interval = Some(5_000);
        self.solver.config(&settings).map_err(|_| SolveError::Inconsistent)?;
        Ok(self)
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
        recipe.check_size(span, self.limits)?;
        recipe.write(span, self)
    }

    #[inline]
    pub fn add(&mut self, clause: &[Lit]) -> Result<(), SolveError> {
        self.clauses_added += 1;
        self.limits.check_time_at(self.clauses_added)?;
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(theirs));
        self.solver.add_clause(&self.buffer);
        Ok(())
    }

    /// Whether the clauses have a model in which all the `assumptions` hold.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, SolveError> {
        // varisat would panic if it were run again after it has been stopped.
        self.search_limits.get().check()?;
        self.search_limits.set(self.limits);
        self.buffer.clear();
        self.buffer.extend(self.failed_alone.iter().chain(assumptions).map(theirs));
        self.solver.assume(&self.buffer);
        let answer = self.solver.solve();
        self.latest_work = self.search_limits.get().work_done();
        let Ok(is_satisfiable) = answer else {
            self.search_limits.get().check()?;
            return Err(SolveError::Inconsistent);
        };
        self.search_limits.get().check_work()?;
        // Loading more clauses does not count as work.
        self.search_limits.set(self.limits.time_only());
        Ok(is_satisfiable)
    }

    /// The cloud's positions in a model of the span's formula and the `assumptions`, if there is
    /// one.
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

    /// After an unsatisfiable answer: assumptions that cannot all hold, though maybe not the
    /// fewest.
    ///
    /// A caller that wants cores must ask after every such answer. When an assumption fails alone,
    /// varisat leaves a mark on its variable, later hands the marked slot to a new variable, and
    /// from then on cuts cores short. It never hands on the slot of an assumed variable, so the
    /// negation, which the clauses imply, is assumed for good.
    pub fn core(&mut self) -> Result<Vec<Lit>, SolveError> {
        let core: Vec<_> = self.solver.failed_core().unwrap_or_default().iter().map(ours).collect();
        if let [alone] = core[..] {
            self.add(&[!alone])?;
            self.failed_alone.push(!alone);
        }
        Ok(core)
    }
}

impl<Topic, Variable> Sink<Topic, Variable> for Engine<'_> {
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
