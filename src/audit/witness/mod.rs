//! A witness: a function that computes values for the auxiliary variables from a plan. Logicians
//! call it a Skolem function.
//!
//! The *inputs* of the witness are the position variables, and the variables whose values are
//! looked up in a table from one day's position (see `tables/mod.rs`). The other variables are put
//! in an order, and each has a default value. A clause *belongs* to its last variable in that
//! order, which is called the clause's *owner*. A variable *reads* the other variables of the
//! clauses that belong to it.
//!
//! The witness computes the variables in their order. A variable gets its default value, unless the
//! default would falsify one of the variable's clauses. That clause then *forces* the other value.
//! So a clause that contains the negation of its owner's default is always satisfied. Only two
//! kinds of clause can be false: a clause that contains its owner's default, when another clause
//! forces the opposite value, and a clause that has only inputs.
//!
//! Every clause of the witness is true in each of the user's models that is a plan. Conversely,
//! values that satisfy these clauses and the tables can be changed into a model of the user's
//! formula, by choosing new values for the variables that were eliminated, and for the variables
//! whose tables were left out because no clause of the witness uses them. `docs/audit-method.md`
//! has the basic argument. The headers of `tables/mod.rs` and `witness/eliminate.rs` extend that
//! argument to tables and to elimination.

mod eliminate;
mod order;
mod repair;

use itertools::{Itertools, chain};

use self::order::{defaults_in_order, has_a_nontrivial_resolvent};
use super::budget::Budget;
use super::statement::negated;
use crate::cnf::{Formula, Lit, Var};
use crate::limits::{LimitReached, Limits};

/// The work that is charged for each literal of a new resolvent. The charge also bounds the memory
/// that resolvents can take.
const WORK_TO_STORE_A_LITERAL: usize = 8;

pub struct Witness {
    /// The clauses that the witness must satisfy. Each clause is sorted. Resolvents are added at
    /// the end.
    pub clauses: Formula,
    /// The clauses that define the inputs other than the position variables.
    tables: Formula,
    /// The indices of the clauses that have only inputs, and that [`Self::take_doubtful_clauses`]
    /// has not returned yet.
    on_inputs: Vec<usize>,
    /// The variables that are not inputs, in the order in which the witness computes them.
    definitions: Vec<Definition>,
    /// For each variable, its index in `definitions`. An input has no definition.
    definition_of: Vec<Option<usize>>,
    /// For each clause, whether the clause existed at the latest call of
    /// [`Self::take_doubtful_clauses`], and no repair has found the clause false since that call.
    needs_no_new_query: Vec<bool>,
}

/// An auxiliary variable with its default value, and the indices of the clauses that belong to it.
struct Definition {
    default: Lit,
    /// The clauses that contain the negation of `default`. Each of them can force the other value.
    forcing: Vec<usize>,
    /// The clauses that contain `default`. Such a clause may be false when the other value is
    /// forced.
    at_risk: Vec<usize>,
    /// The indices of the later definitions that read this variable.
    readers: Vec<usize>,
    /// Whether the variable's value may have changed since the last round of queries. Earlier
    /// answers that depend on that value are then out of date.
    has_changed: bool,
}

impl Witness {
    /// Chooses an order and default values for the variables of `clauses`. Each clause must be
    /// sorted. The inputs are the position variables and the variables of the `tables`.
    pub fn new(
        clauses: Formula,
        position_variables: usize,
        tables: Formula,
        budget: &Budget,
        limits: Limits,
    ) -> Result<Witness, LimitReached> {
        let mut is_input = vec![true; position_variables];
        is_input.resize(clauses.variables().max(position_variables), false);
        tables.clauses().flatten().for_each(|lit| is_input[lit.var().index()] = true);
        let defaults = defaults_in_order(&clauses, &is_input, budget, limits)?;
        let mut definition_of = vec![None; is_input.len()];
        let mut definitions = Vec::new();
        for default in defaults {
            definition_of[default.var().index()] = Some(definitions.len());
            let (forcing, at_risk, readers) = Default::default();
            definitions.push(Definition { default, forcing, at_risk, readers, has_changed: false });
        }
        let (on_inputs, needs_no_new_query) = Default::default();
        let mut witness =
            Witness { clauses, tables, on_inputs, definitions, definition_of, needs_no_new_query };
        for index in 0..witness.clauses.clause_count() {
            witness.list_under_owner(index);
        }
        Ok(witness)
    }

    /// Returns the index of the definition of each variable in `clause` that is not an input. The
    /// greatest index is that of the clause's owner.
    fn definitions_in(&self, clause: &[Lit]) -> impl Iterator<Item = usize> {
        clause.iter().filter_map(|lit| self.definition_of[lit.var().index()])
    }

    /// Lists the clause with this index under its owner.
    fn list_under_owner(&mut self, index: usize) {
        self.needs_no_new_query.push(false);
        let clause = self.clauses.clause(index);
        let mut mentioned = self.definitions_in(clause).sorted().collect_vec();
        let Some(latest) = mentioned.pop() else { return self.on_inputs.push(index) };
        for earlier in mentioned {
            self.definitions[earlier].readers.push(latest);
        }
        let owner = &mut self.definitions[latest];
        if clause.contains(&owner.default) {
            owner.at_risk.push(index);
        } else {
            owner.forcing.push(index);
            owner.has_changed = true;
        }
    }

    /// Returns the resolvent on `var` of the clauses with the indices `one` and `other`. It is
    /// sorted.
    fn resolvent(&self, one: usize, other: usize, var: Var) -> Vec<Lit> {
        let both = self.clauses.clause(one).iter().merge(self.clauses.clause(other));
        both.copied().filter(|lit| lit.var() != var).dedup().collect()
    }

    fn add(&mut self, resolvent: &[Lit], budget: &Budget) -> Result<(), LimitReached> {
        budget.spend(WORK_TO_STORE_A_LITERAL * resolvent.len())?;
        self.clauses.push(resolvent);
        self.list_under_owner(self.clauses.clause_count() - 1);
        Ok(())
    }

    /// Returns the indices of the clauses that the witness may falsify under some plan, and that
    /// therefore need a query to the solver.
    ///
    /// A clause that an earlier call returned is returned again only in two cases: a repair has
    /// found the clause false, or a repair may have changed the value of one of the clause's
    /// variables.
    pub fn take_doubtful_clauses(&mut self, budget: &Budget) -> Result<Vec<usize>, LimitReached> {
        for index in 0..self.definitions.len() {
            if self.definitions[index].has_changed {
                for reader in self.definitions[index].readers.clone() {
                    self.definitions[reader].has_changed = true;
                }
            }
        }
        let mut doubtful = std::mem::take(&mut self.on_inputs);
        for Definition { forcing, at_risk, has_changed, .. } in &mut self.definitions {
            for &index in
                at_risk.iter().filter(|&&index| *has_changed || !self.needs_no_new_query[index])
            {
                // Two clauses can force a variable both ways only if their resolvent is not a
                // tautology.
                if has_a_nontrivial_resolvent(&self.clauses, index, forcing, budget)? {
                    doubtful.push(index);
                }
            }
            *has_changed = false;
        }
        self.needs_no_new_query.fill(true);
        Ok(doubtful)
    }

    /// Whether a repair has found this clause false in the current round. The next round then has a
    /// query for the clause in any case.
    pub fn has_been_false(&self, index: usize) -> bool {
        !self.needs_no_new_query[index]
    }

    /// Adds clauses to `circuit` that give each auxiliary variable the value that the witness
    /// computes. This is the Tseitin transformation. The added clauses rule out no plan.
    pub fn write_circuit(&self, circuit: &mut Formula) {
        self.tables.clauses().for_each(|clause| circuit.push(clause));
        let mut next_gate = self.definition_of.len();
        for Definition { default, forcing, .. } in &self.definitions {
            // `causes` becomes the clause "the variable has its default value, or a clause forces
            // the other value".
            let mut causes = vec![*default];
            for clause in forcing.iter().map(|&index| self.clauses.clause(index)) {
                circuit.push(clause);
                let others = clause.iter().copied().filter(|&lit| lit != !*default).collect_vec();
                if let [only] = others[..] {
                    causes.push(!only);
                    continue;
                }
                // The new variable `forces` is true exactly when all the other literals of the
                // clause are false.
                let forces = Var::from_index(next_gate).is(true);
                next_gate += 1;
                negated(&others).into_iter().for_each(|lit| circuit.push(&[!forces, lit]));
                circuit.push(&chain(others, [forces]).collect_vec());
                causes.push(forces);
            }
            circuit.push(&causes);
        }
    }
}
