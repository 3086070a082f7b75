//! Repairs a witness that falsifies a clause, by adding resolvents.
//!
//! The witness fails when two clauses force one variable to opposite values. The resolvent of those
//! two clauses is false under the values of the earlier variables. The resolvent *belongs* to the
//! last of its variables (see `mod.rs`). Either the resolvent makes the witness choose the other
//! value for that variable, or two clauses now force that variable to opposite values, and those
//! two clauses are resolved in turn. Each added resolvent is a new clause, and there are only
//! finitely many clauses, so the repairs end.

use std::collections::BTreeSet;

use itertools::chain;
use rustc_hash::FxHashSet;

use super::{Definition, Witness};
use crate::audit::budget::Budget;
use crate::cnf::{Assignment, Lit, Var};
use crate::limits::Limits;
use crate::solver::SolveError;

impl Witness {
    /// Adds resolvents until the witness gives a model for one plan.
    ///
    /// The witness has falsified the clause `index` under that plan. `model` is a model of the
    /// user's formula with that plan, and gives the inputs their values.
    pub fn repair_for_plan(
        &mut self,
        index: usize,
        model: &Assignment,
        budget: &Budget,
        limits: Limits,
    ) -> Result<(), SolveError> {
        self.needs_no_new_query[index] = false;
        let variables = (0..self.definition_of.len()).map(Var::from_index);
        let values = variables.map(|var| var.is(model.holds(var.is(true)))).collect();
        let is_repaired =
            self.repair(values, (0..self.definitions.len()).collect(), budget, limits)?;
        // The repair fails only if it derives a false resolvent that has only inputs. That
        // resolvent would prove that no model has this plan. But `model` has this plan, so a
        // failure is a bug.
        if is_repaired { Ok(()) } else { Err(SolveError::Inconsistent) }
    }

    /// Repairs the witness like [`Self::repair_for_plan`], but from the `values` of only a few
    /// days. Those values falsify the clause `index`. Returns false if the repair needs a variable
    /// that has no value, or if it reaches a false clause that has only inputs.
    pub fn repair_nearby(
        &mut self,
        index: usize,
        values: FxHashSet<Lit>,
        budget: &Budget,
        limits: Limits,
    ) -> Result<bool, SolveError> {
        self.needs_no_new_query[index] = false;
        let Some(owner) = self.owner_among(self.clauses.clause(index), &values) else {
            return Ok(false);
        };
        // Also recompute the variables that the clause's owner reads. If two clauses force one of
        // those variables to opposite values, that earlier conflict must be repaired first.
        let Definition { forcing, at_risk, .. } = &self.definitions[owner];
        let own = chain(forcing, at_risk).map(|&index| self.clauses.clause(index));
        let pending = own.flat_map(|clause| self.definitions_in(clause)).collect();
        self.repair(values, pending, budget, limits)
    }

    /// Returns the index of the definition that `clause` belongs to. Returns `None` if the clause
    /// has only inputs, or if a variable in the forcing clauses of that definition is missing from
    /// `values`.
    fn owner_among(&self, clause: &[Lit], values: &FxHashSet<Lit>) -> Option<usize> {
        let owner = self.definitions_in(clause).max()?;
        let forcing = &self.definitions[owner].forcing;
        let mut read = forcing.iter().flat_map(|&index| self.clauses.clause(index));
        read.all(|&lit| values.contains(&lit) || values.contains(&!lit)).then_some(owner)
    }

    /// Recomputes the `pending` definitions in their order, and also each definition that reads a
    /// variable whose value changes. `values` has the literals that are true.
    ///
    /// If two clauses force a variable both ways, their resolvent forces an earlier variable, which
    /// is then recomputed. The resolvent is added, unless an existing clause already forces the
    /// earlier variable in the same way. Returns false if [`Self::owner_among`] finds no owner for
    /// a resolvent.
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
            self.needs_no_new_query[false_clause] = false;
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

    /// Returns the first of the `clauses` in which every literal is false, except for the literal
    /// of `var`.
    fn unit_among(&self, clauses: &[usize], var: Var, values: &FxHashSet<Lit>) -> Option<usize> {
        let is_false = |&lit: &Lit| lit.var() == var || values.contains(&!lit);
        clauses.iter().copied().find(|&index| self.clauses.clause(index).iter().all(is_false))
    }
}
