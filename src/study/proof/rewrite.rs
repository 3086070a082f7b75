//! Rewrites an argument so that it is easier to follow.
//!
//! Each function reads an old argument and builds a new one. The map `moved_to` gives the new step
//! for each old step.

use rustc_hash::FxHashMap;

use super::Argument;
use crate::cnf::Lit;
use crate::cnf::derivation::{DeriveError, Forced, Inference, Origin, StepId};

/// A clause with at most this many literals counts as short, because a reader can check a deduction
/// from it at once.
const LONGEST_SHORT_CLAUSE: usize = 2;

impl Argument {
    /// Returns the argument without the steps that the empty clause does not depend on. Each
    /// *rule*, which is a clause of the formula, is placed just before the first lemma that uses
    /// that rule.
    pub(super) fn without_unused_steps(&self) -> Result<Argument, DeriveError> {
        let old = &self.proof;
        let is_used = self.used();
        let mut new = Argument::new(old.variables());
        let mut moved_to = FxHashMap::<StepId, StepId>::default();
        for step in old.steps().filter(|step| is_used[step.index()]) {
            let Origin::Lemma { chain, conflict } = old.origin(step) else { continue };
            for premise in old.premises(step) {
                if let Some(index) = self.rule_index(premise)
                    && !moved_to.contains_key(&premise)
                {
                    moved_to.insert(premise, new.add_rule(old.clause(premise), index)?);
                }
            }
            let moved = |forced: &Forced| Forced { premise: moved_to[&forced.premise], ..*forced };
            let lemma = Inference {
                clause: old.clause(step).to_vec(),
                chain: chain.iter().map(moved).collect(),
                conflict: moved_to[conflict],
            };
            moved_to.insert(step, new.proof.add(lemma)?);
        }
        Ok(new)
    }

    /// Moves some deductions out of the lemmas' chains, and makes them separate lemmas. A *chain*
    /// is the list of deductions that proves a lemma, starting from the assumption that all the
    /// lemma's literals are false. A deduction is moved if its clause is long, and its literal can
    /// be proved without that assumption. The literal then becomes a lemma with one literal, called
    /// a *unit lemma*. The result has more steps, but each step is shorter.
    pub(super) fn with_unit_lemmas(&self) -> Result<Argument, DeriveError> {
        let old = &self.proof;
        let mut new = Argument::new(old.variables());
        let mut moved_to = FxHashMap::<StepId, StepId>::default();
        // This maps a literal to the new unit lemma that states it.
        let mut units = FxHashMap::<Lit, StepId>::default();
        for step in old.steps() {
            if let Some(index) = self.rule_index(step) {
                moved_to.insert(step, new.add_rule(old.clause(step), index)?);
            }
            let Origin::Lemma { chain, conflict } = old.origin(step) else { continue };

            let mut premises = Vec::new();
            for &Forced { lit, premise } in chain {
                let premise = units.get(&lit).copied().unwrap_or(moved_to[&premise]);
                premises.push(premise);
                let is_long = new.proof.clause(premise).len() > LONGEST_SHORT_CLAUSE;
                if is_long && let Some(unit) = new.infer(&[lit], premises.clone()) {
                    let unit = new.proof.add(unit)?;
                    units.insert(lit, unit);
                    premises.pop();
                    premises.push(unit);
                }
            }
            premises.push(moved_to[conflict]);
            let lemma = new.infer(old.clause(step), premises).ok_or(DeriveError::DoesNotFollow)?;
            moved_to.insert(step, new.proof.add(lemma)?);
        }
        new.without_unused_steps()
    }
}
