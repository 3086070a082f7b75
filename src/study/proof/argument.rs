//! An argument: a proof graph whose steps are in an order that is easy to read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cnf::derivation::{Derivation, DeriveError, Forced, Inference, StepId};
use crate::cnf::{Formula, Lemma, LemmasToCheck, Lit};
use crate::limits::Limits;

/// Each step is a *rule*, which is a clause of the formula, or a lemma. The last is the empty
/// clause.
pub struct Argument {
    pub proof: Derivation,
    /// For each rule: its clause's index in the formula.
    rules: BTreeMap<StepId, usize>,
}

impl Argument {
    pub(super) fn new(variables: usize) -> Argument {
        Argument { proof: Derivation::new(variables, Limits::NONE), rules: BTreeMap::new() }
    }

    /// From the lemmas of a checked proof. If all were checked, all are kept as they were learned.
    /// Otherwise only the steps and the literals that are needed are kept.
    pub(super) fn of(
        formula: &Formula,
        lemmas: Vec<Lemma>,
        checked: LemmasToCheck,
        limits: Limits,
    ) -> Result<Argument, DeriveError> {
        let mut argument = Argument::new(formula.variables());
        // The proof's ids count the formula's clauses, and then the lemmas.
        let mut step_of_id = FxHashMap::<usize, StepId>::default();
        for (id, Lemma { clause, from, .. }) in (formula.clause_count()..).zip(lemmas) {
            limits.check_time_at(id)?;
            let Some(premise_ids) = from else { continue };

            let mut premises = Vec::new();
            for premise_id in premise_ids {
                // A lemma is a step before it is used, so an id with no step is the formula's.
                let premise = match step_of_id.get(&premise_id) {
                    Some(&step) => step,
                    None => argument.add_rule(formula.clause(premise_id), premise_id)?,
                };
                step_of_id.insert(premise_id, premise);
                premises.push(premise);
            }

            let mut lemma = argument.infer(&clause, premises).ok_or(DeriveError::DoesNotFollow)?;
            if checked == LemmasToCheck::AllAsRup {
                lemma.clause = clause;
            }
            let is_the_empty_clause = lemma.clause.is_empty();
            step_of_id.insert(id, argument.proof.add(lemma)?);
            if is_the_empty_clause {
                break;
            }
        }
        if checked == LemmasToCheck::AllAsRup {
            Ok(argument)
        } else {
            argument.without_unused_steps()
        }
    }

    pub(super) fn add_rule(&mut self, clause: &[Lit], index: usize) -> Result<StepId, DeriveError> {
        let step = self.proof.given(clause)?;
        self.rules.insert(step, index);
        Ok(step)
    }

    /// As [`Derivation::infer`], with each deduction just after those that it depends on.
    pub(super) fn infer(&mut self, clause: &[Lit], premises: Vec<StepId>) -> Option<Inference> {
        let inference = self.proof.infer(clause, premises)?;
        let chain = self.depth_first(&inference);
        Some(Inference { chain, ..inference })
    }

    /// The same chain, in the order in which a depth-first search from the conflict finishes it.
    fn depth_first(&self, inference: &Inference) -> Vec<Forced> {
        // By the literal that it made false.
        let mut unvisited: FxHashMap<Lit, Forced> =
            inference.chain.iter().map(|&forced| (!forced.lit, forced)).collect();
        let mut chain = Vec::new();
        // Each entry is a deduction, or `None` for the conflict, with its literals left to visit.
        let mut path = vec![(None, self.proof.clause(inference.conflict).iter())];
        while let Some((deduction, literals)) = path.last_mut() {
            let Some(lit) = literals.next() else {
                chain.extend(*deduction);
                path.pop();
                continue;
            };
            if let Some(cause) = unvisited.remove(lit) {
                path.push((Some(cause), self.proof.clause(cause.premise).iter()));
            }
        }
        chain
    }

    /// The index in the formula of a rule's clause. `None` for a lemma.
    pub fn rule_index(&self, step: StepId) -> Option<usize> {
        self.rules.get(&step).copied()
    }

    /// The indices of the formula's clauses in it.
    pub fn rules(&self) -> impl Iterator<Item = usize> {
        self.rules.values().copied()
    }

    pub fn lemmas(&self) -> impl Iterator<Item = StepId> {
        self.proof.steps().filter(|step| !self.rules.contains_key(step))
    }

    /// Indexed by step: whether the last step depends on it.
    pub fn used(&self) -> Vec<bool> {
        self.proof.needed_for(self.proof.steps().next_back().as_slice())
    }

    /// It was about a part of a formula, and is now about the whole.
    pub(super) fn renumber_rules(&mut self, index_in_the_whole: impl Fn(usize) -> usize) {
        for index in self.rules.values_mut() {
            *index = index_in_the_whole(*index);
        }
    }
}
