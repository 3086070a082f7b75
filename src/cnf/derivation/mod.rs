//! The proof graph: given clauses, definitions of new variables, and lemmas with their premises.
//! Certificates and the readable proofs are both built on it. The proof checkers do not use it.
//!
//! Whoever adds a lemma names the few steps that it follows from. Unit propagation on just those
//! puts them in order, which is what LRAT calls hints. So no checker has to search for them.

mod gate;
mod trimmed;

use rustc_hash::FxHashSet;

pub use self::gate::{Gate, Term};
pub use self::trimmed::Trimmed;
use super::{Assignment, Formula, Lit, Var};
use crate::limits::{LimitReached, Limits, MAX_LITERALS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(u32);

/// The step that has a clause, or a subset of it. `None` for a tautology, which needs no step.
pub type LemmaStep = Option<StepId>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Given,
    /// One of the clauses that define its first literal's variable.
    Definition,
    /// With the lemma's literals false, each premise in `chain` forces a literal in turn. The step
    /// `conflict` is then false.
    Lemma {
        chain: Box<[Forced]>,
        conflict: StepId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeriveError {
    #[error(transparent)]
    Limit(#[from] LimitReached),
    #[error("a lemma does not follow from the steps that were named, which is a bug")]
    DoesNotFollow,
}

/// A literal that a premise has forced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forced {
    pub lit: Lit,
    pub premise: StepId,
}

/// A lemma that is not yet a step. The fields are those of [`Origin::Lemma`].
pub struct Inference {
    pub clause: Vec<Lit>,
    pub chain: Vec<Forced>,
    pub conflict: StepId,
}

pub struct Derivation {
    /// Indexed by step.
    clauses: Formula,
    origins: Vec<Origin>,
    given_variables: usize,
    variables: usize,
    /// In literals and hints.
    size: usize,
    limits: Limits,
    /// Empty between two lemmas.
    values: Assignment,
}

impl Derivation {
    /// The given clauses will be over the first `variables`.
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

    /// In order. A step's premises come before it.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = StepId> + use<> {
        (0..self.next_step().0).map(StepId)
    }

    /// The steps that `step` follows from, in the order of their use.
    pub fn premises(&self, step: StepId) -> impl Iterator<Item = StepId> {
        self.origin(step).premises()
    }

    /// Indexed by step: whether it is one of the `goals`, or one of them depends on it.
    /// Premises come first, so one pass from the last step to the first finds them all.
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

    pub fn given(&mut self, clause: &[Lit]) -> Result<StepId, DeriveError> {
        self.push(clause, Origin::Given)
    }

    /// Derives `clause` as [`Self::infer`] does, and adds it unless a premise is a subset of it.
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

    /// Makes `clause` false and propagates the `premises`, which may come in any order. The result
    /// has only the literals and premises that the conflict needs. `None` if there is no conflict.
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

        // Backwards from the conflict: a premise is needed if a later one needs what it forced.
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

    /// Goes round the premises until one is false, or a round forces nothing. They are few, and
    /// mostly in order, so watched literals would cost more than they save.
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

    /// As a reader sees it, from 1.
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
