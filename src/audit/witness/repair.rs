//! Repairs a witness by adding resolvents. Each is new, and there are only finitely many.

use std::collections::BTreeSet;

use itertools::chain;
use rustc_hash::FxHashSet;

use super::{Definition, Witness};
use crate::audit::budget::Budget;
use crate::cnf::{Assignment, Lit, Var};
use crate::limits::Limits;
use crate::solver::SolveError;

impl Witness {
    /// Adds resolvents until the witness gives a model for a plan that has one, and under which it
    /// falsified the clause `index`. `model` is one for that plan, and gives the inputs their values.
    pub fn repair_for_plan(
        &mut self,
        index: usize,
        model: &Assignment,
        budget: &Budget,
        limits: Limits,
    ) -> Result<(), SolveError> {
        self.is_asked[index] = false;
        let variables = (0..self.definition_of.len()).map(Var::from_index);
        let values = variables.map(|var| var.is(model.holds(var.is(true)))).collect();
        let is_repaired =
            self.repair(values, (0..self.definitions.len()).collect(), budget, limits)?;
        // A resolvent with only inputs would show that the plan has no model.
        if is_repaired { Ok(()) } else { Err(SolveError::Inconsistent) }
    }

    /// As [`Self::repair_for_plan`], from the `values` of only some days, which falsify the clause
    /// `index`. Returns whether those are enough.
    pub fn repair_nearby(
        &mut self,
        index: usize,
        values: FxHashSet<Lit>,
        budget: &Budget,
        limits: Limits,
    ) -> Result<bool, SolveError> {
        self.is_asked[index] = false;
        let Some(owner) = self.owner_among(self.clauses.clause(index), &values) else {
            return Ok(false);
        };
        // If a variable that the owner reads is wrong, that is the cause to repair.
        let Definition { forcing, at_risk, .. } = &self.definitions[owner];
        let own = chain(forcing, at_risk).map(|&index| self.clauses.clause(index));
        let pending = own.flat_map(|clause| self.definitions_in(clause)).collect();
        self.repair(values, pending, budget, limits)
    }

    /// The definition that a clause belongs to, if all the variables that it reads have `values`.
    fn owner_among(&self, clause: &[Lit], values: &FxHashSet<Lit>) -> Option<usize> {
        let owner = self.definitions_in(clause).max()?;
        let forcing = &self.definitions[owner].forcing;
        let mut read = forcing.iter().flat_map(|&index| self.clauses.clause(index));
        read.all(|&lit| values.contains(&lit) || values.contains(&!lit)).then_some(owner)
    }

    /// Computes the `pending` definitions in their order, and then those that read a changed value.
    /// `values` has the literals that are true. Where two clauses force a variable both ways, their
    /// resolvent forces an earlier one. It is added unless an old clause does that too. Returns false
    /// if a resolvent has no owner among the `values`.
    fn repair(
        &mut self,
        mut values: FxHashSet<Lit>,
        mut pending: BTreeSet<usize>,
        budget: &Budget,
        limits: Limits,
    ) -> Result<bool, SolveError> {
        budget.spend_small_steps(values.len())?;
        while let Some(&next) = pending.first() {
            let Definition { default, forcing, at_risk, readers, .. } = &self.definitions[next];
            budget.spend_small_steps(forcing.len() + at_risk.len())?;
            let var = default.var();
            let cause = self.unit_among(forcing, var, &values);
            let conflict = cause.and_then(|_| self.unit_among(at_risk, var, &values));
            let (Some(cause), Some(false_clause)) = (cause, conflict) else {
                let value = if cause.is_some() { !*default } else { *default };
                if values.remove(&!value) {
                    values.insert(value);
                    pending.extend(readers);
                }
                pending.pop_first();
                continue;
            };

            limits.check_time()?;
            self.is_asked[false_clause] = false;
            let resolvent = self.resolvent(cause, false_clause, var);
            let Some(owner) = self.owner_among(&resolvent, &values) else { return Ok(false) };
            let Definition { default, forcing, at_risk, .. } = &self.definitions[owner];
            let alike = if resolvent.contains(default) { at_risk } else { forcing };
            if self.unit_among(alike, default.var(), &values).is_none() {
                self.add(&resolvent, budget)?;
            }
            pending.insert(owner);
        }
        Ok(true)
    }

    /// The first of these clauses in which all literals are false, but for that of `var`.
    fn unit_among(&self, clauses: &[usize], var: Var, values: &FxHashSet<Lit>) -> Option<usize> {
        let is_false = |&lit: &Lit| lit.var() == var || values.contains(&!lit);
        clauses.iter().copied().find(|&index| self.clauses.clause(index).iter().all(is_false))
    }
}
