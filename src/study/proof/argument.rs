//! Defines an [`Argument`], and builds one from a solver's proof.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::cnf::derivation::{Derivation, DeriveError, Forced, Inference, StepId};
use crate::cnf::{Formula, Lemma, LemmasToCheck, Lit};
use crate::limits::Limits;

/// A refutation whose steps are in an order that is easy to read.
///
/// Each step is either a *rule*, which is a clause of the formula, or a *lemma*, which follows from
/// earlier steps by unit propagation. The last step is the empty clause. A lemma's *chain* lists
/// its deductions, each of which is a literal with the step that forces it.
pub struct Argument {
    pub proof: Derivation,
    /// Maps each step that is a rule to the index of its clause in the formula.
    rules: BTreeMap<StepId, usize>,
}

impl Argument {
    /// Returns an argument with no steps. Adding steps to it has no time limit, because an argument
    /// may have to be built after the deadline. If a time-out ends the search for a short argument,
    /// the module `rewrite` must still rebuild the shortest argument that was found.
    pub(super) fn new(variables: usize) -> Argument {
        Argument { proof: Derivation::new(variables, Limits::NONE), rules: BTreeMap::new() }
    }

    /// Builds an argument from the lemmas that the proof checker returned.
    ///
    /// `checked` is the mode in which the checker ran. With [`LemmasToCheck::AllAsRup`], every
    /// lemma is kept exactly as the solver learned it. Otherwise the argument keeps only the steps
    /// and the literals that are needed to derive the empty clause.
    pub(super) fn of(
        formula: &Formula,
        lemmas: Vec<Lemma>,
        checked: LemmasToCheck,
        limits: Limits,
    ) -> Result<Argument, DeriveError> {
        let mut argument = Argument::new(formula.variables());
        // In the checker's numbering, the formula's clauses have the first ids, and the lemmas
        // follow.
        let mut step_of_id = FxHashMap::<usize, StepId>::default();
        for (id, Lemma { clause, from, .. }) in (formula.clause_count()..).zip(lemmas) {
            limits.check_time_at(id)?;
            let Some(premise_ids) = from else { continue };

            let mut premises = Vec::new();
            for premise_id in premise_ids {
                // Every lemma is added before any lemma that uses it. An id that has no step yet
                // must therefore be a clause of the formula.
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

    /// Adds the formula's clause with this `index` as a step.
    pub(super) fn add_rule(&mut self, clause: &[Lit], index: usize) -> Result<StepId, DeriveError> {
        let step = self.proof.given(clause)?;
        self.rules.insert(step, index);
        Ok(step)
    }

    /// Does the same as [`Derivation::infer`], but reorders the chain so that each deduction comes
    /// soon after the deductions that it depends on.
    pub(super) fn infer(&mut self, clause: &[Lit], premises: Vec<StepId>) -> Option<Inference> {
        let inference = self.proof.infer(clause, premises)?;
        let chain = self.depth_first(&inference);
        Some(Inference { chain, ..inference })
    }

    /// Returns the chain of `inference` in the post-order of a depth-first search. The search
    /// starts at the conflict, which is the clause whose literals all became false. From each
    /// clause, it goes to the deductions that made the clause's literals false.
    fn depth_first(&self, inference: &Inference) -> Vec<Forced> {
        // The map finds a deduction by the literal that the deduction makes false. That literal is
        // the one that appears in the clauses that depend on the deduction.
        let mut unvisited: FxHashMap<Lit, Forced> =
            inference.chain.iter().map(|&forced| (!forced.lit, forced)).collect();
        let mut chain = Vec::new();
        // `path` is the stack of the search. Each entry holds a deduction, or `None` for the
        // conflict, and the literals of its clause that have not been visited yet.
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

    /// Returns the index of the step's clause in the formula, or `None` if the step is a lemma.
    pub fn rule_index(&self, step: StepId) -> Option<usize> {
        self.rules.get(&step).copied()
    }

    /// Returns the indices of the formula's clauses that are steps of the argument.
    pub fn rules(&self) -> impl Iterator<Item = usize> {
        self.rules.values().copied()
    }

    pub fn lemmas(&self) -> impl Iterator<Item = StepId> {
        self.proof.steps().filter(|step| !self.rules.contains_key(step))
    }

    /// Returns, for each step, whether it is needed to derive the last step.
    pub fn used(&self) -> Vec<bool> {
        self.proof.needed_for(self.proof.steps().next_back().as_slice())
    }

    /// Converts an argument about a part of a formula into an argument about the whole formula.
    /// `index_in_the_whole` maps a clause's index in the part to its index in the whole.
    pub(super) fn renumber_rules(&mut self, index_in_the_whole: impl Fn(usize) -> usize) {
        for index in self.rules.values_mut() {
            *index = index_in_the_whole(*index);
        }
    }
}
