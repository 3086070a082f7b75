//! Wraps varisat, so that an encoding can write clauses to it, and so that a search can be limited
//! in time and work.
//!
//! varisat has no limits of its own, but it stops when it cannot write its proof. So the engine
//! sends the proof to a writer that discards it, and that fails once a limit is reached. One byte
//! of proof is one unit of work.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use varisat::{ExtendFormula, ProofFormat};

use super::SolveError;
use crate::cnf::{Assignment, Formula, Lit, Reason, Sink, Var};
use crate::encoding::{Recipe, Span};
use crate::limits::{LimitedWriter, Limits};
use crate::problem::Position;

/// The budget for a search that checks another solver's result. varisat does this much work in
/// about a second.
pub const CONFIRMING_WORK: usize = 12 << 20;
/// The budget for a search that is only worth a short try. A hard search needs far more.
pub const BRIEF_WORK: usize = 1 << 19;

/// One varisat solver, with its clauses and its limits.
pub struct Engine<'a> {
    solver: varisat::Solver<'a>,
    /// The limits of each search. If [`Engine::new`] was given neither a deadline nor a budget,
    /// varisat writes no proof, and limits that are set here later cannot stop a search.
    pub limits: Limits,
    /// The work that the latest search did.
    pub latest_work: usize,
    buffer: Vec<varisat::Lit>,
    clauses_added: usize,
    /// The limits of the current search. They are shared with the writer that counts the proof's
    /// bytes.
    search_limits: Rc<Cell<Limits>>,
    /// If an earlier search found that a single assumption contradicts the clauses, this list holds
    /// that assumption's negation. [`Engine::core`] explains why the list is needed.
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

    /// Makes varisat delete seldom-used learned clauses sooner, which speeds up long searches.
    pub fn with_frequent_reductions(mut self) -> Result<Self, SolveError> {
        let mut settings = varisat::config::SolverConfigUpdate::new();
        // Each interval says after how many conflicts varisat next looks for seldom-used clauses. A
        // *conflict* occurs when the solver's current values make every literal of a clause false.
        settings.reduce_locals_interval = Some(3_000);
        settings.reduce_mids_interval = Some(5_000);
        self.solver.config(&settings).map_err(|_| SolveError::Inconsistent)?;
        Ok(self)
    }

    /// Returns a solver that holds the span's formula, in the encoding that `recipe` names.
    pub fn load(span: &Span, recipe: Recipe, limits: Limits) -> Result<Self, SolveError> {
        let mut engine = Engine::new(limits);
        engine.add_formula(span, recipe)?;
        Ok(engine)
    }

    /// Returns a solver that holds the clauses of `formula`.
    pub fn holding(formula: &Formula, limits: Limits) -> Result<Self, SolveError> {
        let mut engine = Engine::new(limits);
        formula.clauses().try_for_each(|clause| engine.add(clause))?;
        Ok(engine)
    }

    /// Adds the span's formula, and returns the number of its variables.
    pub fn add_formula(&mut self, span: &Span, recipe: Recipe) -> Result<usize, SolveError> {
        recipe.check_size(span, self.limits)?;
        recipe.write(span, self)
    }

    #[inline]
    pub fn add(&mut self, clause: &[Lit]) -> Result<(), SolveError> {
        self.clauses_added += 1;
        self.limits.check_time_at(self.clauses_added)?;
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(to_varisat));
        self.solver.add_clause(&self.buffer);
        Ok(())
    }

    /// Returns whether the clauses have a model in which all the `assumptions` are true.
    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<bool, SolveError> {
        // Fail early if a limit has stopped an earlier search. varisat would panic if it ran again.
        self.search_limits.get().check()?;
        self.search_limits.set(self.limits);
        self.buffer.clear();
        self.buffer.extend(self.failed_alone.iter().chain(assumptions).map(to_varisat));
        self.solver.assume(&self.buffer);
        let answer = self.solver.solve();
        self.latest_work = self.search_limits.get().work_done();
        let Ok(is_satisfiable) = answer else {
            self.search_limits.get().check()?;
            return Err(SolveError::Inconsistent);
        };
        self.search_limits.get().check_work()?;
        // Remove the budget until the next search, so that adding clauses does not count as work.
        self.search_limits.set(self.limits.time_only());
        Ok(is_satisfiable)
    }

    /// Solves under the `assumptions`, and decodes the model into the cloud's position on each day
    /// of `span`. Returns `None` if there is no model.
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

    /// Returns the values of the first `variables` variables in the model that the latest search
    /// found. A variable that occurs in no clause may have no value.
    pub fn model(&self, variables: usize) -> Assignment {
        let mut model = Assignment::new(variables);
        self.solver.model().iter().flatten().for_each(|lit| model.set(from_varisat(lit)));
        model
    }

    /// Returns a *core* of the latest search, which must have found no model. A core is a subset of
    /// the assumptions that cannot all be true. It need not be minimal.
    ///
    /// A caller that uses cores must call this after every search that finds no model, because this
    /// also works around a bug in varisat. When a single assumption is a core, varisat leaves an
    /// internal flag set on its variable. Later it reuses that variable's storage for a new
    /// variable, and the stale flag makes later cores incomplete. varisat never reuses the storage
    /// of an assumed variable. So every later search assumes the negation of the failed assumption,
    /// which is safe because the clauses imply it.
    pub fn core(&mut self) -> Result<Vec<Lit>, SolveError> {
        let core: Vec<_> =
            self.solver.failed_core().unwrap_or_default().iter().map(from_varisat).collect();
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

pub(super) fn to_varisat(lit: &Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.var().index(), lit.is_positive())
}

fn from_varisat(lit: &varisat::Lit) -> Lit {
    Var::from_index(lit.index()).is(lit.is_positive())
}
