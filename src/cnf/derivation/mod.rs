//! Builds a proof by extended resolution: given clauses, definitions of new variables, and lemmas.
//!
//! Whoever adds a lemma names the few steps that it follows from. Unit propagation on just those
//! puts them in order, which is what LRAT calls hints. So no checker has to search for them.

mod gate;
mod trimmed;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use self::gate::{Gate, Term};
pub use self::trimmed::Trimmed;
use super::{Assignment, Formula, Lit, Var};
use crate::limits::{LimitReached, Limits, MAX_LITERALS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(u32);

/// The step that shows a clause, or a part of it. A clause that is true as it stands needs none.
pub type Shown = Option<StepId>;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Origin {
    Given,
    /// One of the clauses that define its first literal's variable.
    Definition,
    /// With its literals false, each of these forces a literal in turn, and the last is false.
    Lemma(Box<[StepId]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeriveError {
    #[error(transparent)]
    Limit(#[from] LimitReached),
    #[error("a lemma does not follow from the steps that were named, which is a bug")]
    DoesNotFollow,
}

/// A literal that a premise has forced.
struct Consequence {
    lit: Lit,
    premise: StepId,
}

pub struct Derivation {
    /// By step.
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

    pub fn given(&mut self, clause: &[Lit]) -> Result<StepId, DeriveError> {
        self.push(clause, Origin::Given)
    }

    /// Shows `clause` by unit propagation on the `premises`, which may come in any order. The step
    /// leaves out the literals and the premises that it does not need.
    pub fn lemma(
        &mut self,
        clause: &[Term],
        premises: impl IntoIterator<Item = StepId>,
    ) -> Result<Shown, DeriveError> {
        let Some(clause) = Term::literals(clause) else { return Ok(None) };
        let (forced, conflict) = self.refute(&clause, premises.into_iter().collect())?;

        // Backwards from the conflict: a premise is needed if a later one needs what it forced.
        let mut hints = vec![conflict];
        let mut must_be_false: FxHashSet<Lit> = self.clause(conflict).iter().copied().collect();
        for &Consequence { lit, premise } in forced.iter().rev() {
            if must_be_false.contains(&!lit) {
                must_be_false.extend(self.clause(premise));
                hints.push(premise);
            }
        }
        if let [part_of_the_clause] = hints[..] {
            return Ok(Some(part_of_the_clause));
        }
        hints.reverse();
        let needed = clause.into_iter().filter(|lit| must_be_false.contains(lit)).collect_vec();
        self.push(&needed, Origin::Lemma(hints.into())).map(Some)
    }

    /// With `clause` false: what the premises force, in order, and the premise that is then false.
    fn refute(
        &mut self,
        clause: &[Lit],
        premises: Vec<StepId>,
    ) -> Result<(Vec<Consequence>, StepId), DeriveError> {
        for &lit in clause {
            self.values.set(!lit);
        }
        let mut forced = Vec::new();
        let conflict = self.propagate(premises, &mut forced);

        for lit in clause {
            self.values.unset(lit.var());
        }
        for Consequence { lit, .. } in &forced {
            self.values.unset(lit.var());
        }
        Ok((forced, conflict.ok_or(DeriveError::DoesNotFollow)?))
    }

    /// Goes round the premises until one is false, or a round forces nothing. They are few, and
    /// mostly in order, so watched literals would cost more than they save.
    fn propagate(
        &mut self,
        mut waiting: Vec<StepId>,
        forced: &mut Vec<Consequence>,
    ) -> Option<StepId> {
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
                        forced.push(Consequence { lit: only, premise });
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
        self.size += clause.len() + origin.hints().len();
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
    fn index(self) -> usize {
        self.0 as usize
    }
}

impl Origin {
    fn hints(&self) -> &[StepId] {
        match self {
            Origin::Lemma(hints) => hints,
            Origin::Given | Origin::Definition => &[],
        }
    }
}
