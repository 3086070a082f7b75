//! Builds a proof as a graph of steps. A step is a given clause, a clause that defines a new
//! variable, or a *lemma*, which is a clause that follows from earlier steps. Those earlier steps
//! are the lemma's *premises*.
//!
//! Certificates and the proofs that `study proof` prints are both built with this module. The proof
//! checkers do not use it.
//!
//! The caller that adds a lemma names its few premises, in any order. Unit propagation on only
//! those premises finds the order in which they are used. The LRAT format calls that ordered list
//! the lemma's *hints*. With the hints, a checker does not have to search for the premises.

mod gate;
mod trimmed;

use rustc_hash::FxHashSet;

pub use self::gate::{Gate, Term};
pub use self::trimmed::Trimmed;
use super::{Assignment, Formula, Lit, Var};
use crate::limits::{LimitReached, Limits, MAX_LITERALS};

/// The index of a step in a [`Derivation`], from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(u32);

/// The result of deriving a lemma: the step whose clause is the lemma or a subset of the lemma. It
/// is `None` if the lemma is a tautology, which needs no step.
pub type LemmaStep = Option<StepId>;

/// The justification of a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The step is a clause of the formula.
    Given,
    /// The step is one of the clauses that define a new variable. That variable is in the clause's
    /// first literal.
    Definition,
    /// The step follows by unit propagation. When all the lemma's literals are false, each premise
    /// in `chain` forces one literal in turn. After that, every literal of the step `conflict` is
    /// false.
    Lemma { chain: Box<[Forced]>, conflict: StepId },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeriveError {
    #[error(transparent)]
    Limit(#[from] LimitReached),
    #[error("a lemma does not follow from the steps that were named, which is a bug")]
    DoesNotFollow,
}

/// A literal that unit propagation has made true, with the premise that forced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forced {
    pub lit: Lit,
    pub premise: StepId,
}

/// A lemma that has been derived, but has not been added as a step. `chain` and `conflict` have the
/// same meaning as in [`Origin::Lemma`].
pub struct Inference {
    pub clause: Vec<Lit>,
    pub chain: Vec<Forced>,
    pub conflict: StepId,
}

/// A proof under construction.
pub struct Derivation {
    /// The clause of each step, indexed by step.
    clauses: Formula,
    origins: Vec<Origin>,
    /// The number of variables that the given clauses may use. Definitions add variables after
    /// them.
    given_variables: usize,
    variables: usize,
    /// The total number of literals and premises in all the steps. It must not exceed
    /// [`MAX_LITERALS`].
    size: usize,
    limits: Limits,
    /// The assignment that [`Self::infer`] uses for unit propagation. All its variables are
    /// unassigned between two calls.
    values: Assignment,
}

impl Derivation {
    /// Starts an empty derivation. The given clauses may use only the first `variables` variables.
    pub fn new(variables: usize, limits: Limits) -> Derivation {
        Derivation {
            clauses: Formula::default(),
            origins: Vec::new(),
            given_variables: variables,
            variables,
            size: 0,
            limits,
            values: Assignment::new(variables),
        }
    }

    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clause(&self, step: StepId) -> &[Lit] {
        self.clauses.clause(step.index())
    }

    pub fn origin(&self, step: StepId) -> &Origin {
        &self.origins[step.index()]
    }

    /// Returns all the steps, in the order in which they were added. The premises of a step come
    /// before that step.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.next_step().0).map(StepId)
    }

    /// Returns the steps from which `step` follows, in the order in which unit propagation uses
    /// them.
    pub fn premises(&self, step: StepId) -> impl Iterator<Item = StepId> {
        self.origin(step).premises()
    }

    /// Returns, for each step, whether that step is one of the `goals` or a goal depends on it.
    ///
    /// Premises come before their lemma, so one pass from the last step to the first is enough.
    pub fn needed_for(&self, goals: &[StepId]) -> Vec<bool> {
        let mut is_needed = vec![false; self.origins.len()];
        for goal in goals {
            is_needed[goal.index()] = true;
        }
        for step in self.steps().rev() {
            if is_needed[step.index()] {
                for premise in self.premises(step) {
                    is_needed[premise.index()] = true;
                }
            }
        }
        is_needed
    }

    /// Adds a clause of the formula as a step.
    pub fn given(&mut self, clause: &[Lit]) -> Result<StepId, DeriveError> {
        self.push(clause, Origin::Given)
    }

    /// Derives `clause` from the `premises` with [`Self::infer`], and adds the result as a step. If
    /// a premise is already a subset of `clause`, this may return that premise and add no step.
    pub fn lemma(
        &mut self,
        clause: &[Term],
        premises: impl IntoIterator<Item = StepId>,
    ) -> Result<LemmaStep, DeriveError> {
        let Some(clause) = Term::literals(clause) else { return Ok(None) };
        let inference = self
            .infer(&clause, premises.into_iter().collect())
            .ok_or(DeriveError::DoesNotFollow)?;
        if inference.chain.is_empty() {
            return Ok(Some(inference.conflict));
        }
        self.add(inference).map(Some)
    }

    pub fn add(&mut self, inference: Inference) -> Result<StepId, DeriveError> {
        let Inference { clause, chain, conflict } = inference;
        self.push(&clause, Origin::Lemma { chain: chain.into(), conflict })
    }

    /// Assumes that every literal of `clause` is false, and runs unit propagation on the
    /// `premises`, which may be in any order.
    ///
    /// Returns `None` if there is no conflict. Otherwise the result keeps only those literals of
    /// `clause`, and those premises, that the conflict needs.
    pub fn infer(&mut self, clause: &[Lit], premises: Vec<StepId>) -> Option<Inference> {
        for &lit in clause {
            self.values.set(!lit);
        }
        let mut forced = Vec::new();
        let conflict = self.propagate(premises, &mut forced);
        for lit in clause.iter().chain(forced.iter().map(|forced| &forced.lit)) {
            self.values.unset(lit.var());
        }
        let conflict = conflict?;

        // Go backwards from the conflict. Each premise has forced one literal. The premise is
        // needed if the negation of that literal is in the conflict clause, or in a later premise
        // that is needed.
        let mut chain = Vec::new();
        let mut must_be_false: FxHashSet<Lit> = self.clause(conflict).iter().copied().collect();
        for &link in forced.iter().rev() {
            if must_be_false.contains(&!link.lit) {
                must_be_false.extend(self.clause(link.premise));
                chain.push(link);
            }
        }
        chain.reverse();
        let clause = clause.iter().copied().filter(|lit| must_be_false.contains(lit)).collect();
        Some(Inference { clause, chain, conflict })
    }

    /// Visits the `waiting` premises repeatedly, and appends each literal that they force to
    /// `forced`. Returns the first premise that becomes false, or `None` after a whole pass that
    /// forces nothing.
    ///
    /// A lemma has few premises, and they are mostly in the right order. So the method of watched
    /// literals, which `cnf/propagate.rs` uses, would cost more time than it saves.
    fn propagate(&mut self, mut waiting: Vec<StepId>, forced: &mut Vec<Forced>) -> Option<StepId> {
        loop {
            let forced_before = forced.len();
            for premise in std::mem::take(&mut waiting) {
                let literals = self.clauses.clause(premise.index()).iter();
                let mut not_false = literals.filter(|&&lit| !self.values.holds(!lit));
                match (not_false.next(), not_false.next()) {
                    (None, _) => return Some(premise),
                    (Some(&only), None) if self.values.holds(only) => {}
                    (Some(&only), None) => {
                        self.values.set(only);
                        forced.push(Forced { lit: only, premise });
                    }
                    (Some(_), Some(_)) => waiting.push(premise),
                }
            }
            if forced.len() == forced_before {
                return None;
            }
        }
    }

    fn new_variable(&mut self) -> Lit {
        let var = Var::from_index(self.variables);
        self.variables += 1;
        self.values.grow(self.variables);
        var.is(true)
    }

    fn push(&mut self, clause: &[Lit], origin: Origin) -> Result<StepId, DeriveError> {
        let step = self.next_step();
        self.limits.check_time_at(step.index())?;
        self.size += clause.len() + origin.premises().count();
        if self.size > MAX_LITERALS {
            return Err(LimitReached::Literals.into());
        }
        self.clauses.push(clause);
        self.origins.push(origin);
        Ok(step)
    }

    fn next_step(&self) -> StepId {
        StepId(self.origins.len() as u32)
    }
}

impl StepId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the number of the step as it is shown to users, from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl Origin {
    fn premises(&self) -> impl Iterator<Item = StepId> {
        let (chain, conflict) = match self {
            Origin::Lemma { chain, conflict } => (&chain[..], Some(*conflict)),
            Origin::Given | Origin::Definition => (&[][..], None),
        };
        chain.iter().map(|forced| forced.premise).chain(conflict)
    }
}
