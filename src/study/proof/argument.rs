//! An argument, and how one is read from a solver's proof.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::derive::derive;
use super::{Ground, Step, StepIndex};
use crate::cnf::{Formula, Lemma, LemmasToCheck, trim_drat};
use crate::limits::Limits;
use crate::solver::SolveError;

/// Each step is a clause of the formula, or follows from earlier steps. The last is empty.
#[derive(Clone, Debug, Default)]
pub struct Argument {
    pub steps: Vec<Step>,
}

impl Argument {
    /// Every lemma of the proof, as it was learned.
    pub(super) fn as_learned(
        formula: &Formula,
        proof: &[u8],
        limits: Limits,
    ) -> Result<Argument, SolveError> {
        Argument::of(formula, proof, LemmasToCheck::All, limits)
    }

    /// Only the lemmas that are needed, without the literals that they do not need.
    pub(super) fn as_needed(
        formula: &Formula,
        proof: &[u8],
        limits: Limits,
    ) -> Result<Argument, SolveError> {
        Ok(Argument::of(formula, proof, LemmasToCheck::Needed, limits)?.trimmed())
    }

    fn of(
        formula: &Formula,
        proof: &[u8],
        to_check: LemmasToCheck,
        limits: Limits,
    ) -> Result<Argument, SolveError> {
        let lemmas =
            trim_drat(formula, proof, to_check, limits).map_err(SolveError::of_own_proof)?;
        let mut argument = Argument::default();
        // The proof's ids count the formula's clauses, and then the lemmas.
        let mut step_of_id = FxHashMap::<usize, StepIndex>::default();
        for (id, Lemma { clause, from }) in (formula.clause_count()..).zip(lemmas) {
            let Some(premise_ids) = from else { continue };

            let mut premises = Vec::new();
            for premise_id in premise_ids {
                // A lemma is a step before it is used, so one that is none yet is the formula's.
                let premise = step_of_id.entry(premise_id).or_insert_with(|| {
                    let clause = formula.clause(premise_id).to_vec();
                    argument.push(Step { clause, ground: Ground::Rule(premise_id) })
                });
                premises.push(*premise);
            }

            let mut lemma =
                derive(&clause, &premises, &argument).ok_or(SolveError::Inconsistent)?;
            if to_check == LemmasToCheck::All {
                lemma.clause = clause;
            }
            let is_the_refutation = lemma.clause.is_empty();
            step_of_id.insert(id, argument.push(lemma));
            if is_the_refutation {
                break;
            }
        }
        Ok(argument)
    }

    pub(super) fn push(&mut self, step: Step) -> StepIndex {
        self.steps.push(step);
        StepIndex::new(self.steps.len() - 1)
    }

    pub fn indexed(&self) -> impl DoubleEndedIterator<Item = (StepIndex, &Step)> {
        self.steps.iter().enumerate().map(|(index, step)| (StepIndex::new(index), step))
    }

    /// For each step: whether the last rests on it. Premises come first, so one pass back will do.
    pub fn used(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.steps.len()];
        if let Some(last) = is_used.last_mut() {
            *last = true;
        }
        for (at, step) in self.indexed().rev() {
            if is_used[at.index()] {
                for premise in step.premises() {
                    is_used[premise.index()] = true;
                }
            }
        }
        is_used
    }

    /// The indices of the formula's clauses in it.
    pub fn rules(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter_map(|step| match step.ground {
            Ground::Rule(index) => Some(index),
            Ground::Lemma { .. } => None,
        })
    }

    /// It was about a part of a formula, and is now about the whole.
    pub(super) fn widen(&mut self, index_in_the_whole: impl Fn(usize) -> usize) {
        for step in &mut self.steps {
            if let Ground::Rule(index) = &mut step.ground {
                *index = index_in_the_whole(*index);
            }
        }
    }
}

impl Index<StepIndex> for Argument {
    type Output = Step;

    fn index(&self, at: StepIndex) -> &Step {
        &self.steps[at.index()]
    }
}
