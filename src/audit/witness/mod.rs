//! A witness: a function from a plan to values of the auxiliary variables (a Skolem function).
//!
//! The auxiliary variables are in an order, and each clause *belongs* to its latest one. In that
//! order, each variable gets its default value, unless one of its clauses forces the other value.
//! So a clause can be false only if the default would have satisfied it, or if it has only
//! *inputs*: position variables, and variables that a table defines from those.
//!
//! Each clause here follows from the user's formula. Values that satisfy them give a model of it,
//! once any eliminated variables are chosen anew. "Method" in `docs/audit.md` has the whole argument.

mod eliminate;
mod order;
mod repair;

use itertools::{Itertools, chain};

use self::order::{defaults_in_order, has_a_resolvent};
use super::budget::Budget;
use super::statement::negated;
use crate::cnf::{Formula, Lit, Var};
use crate::limits::{LimitReached, Limits};

/// For each literal of a resolvent. It also bounds their memory.
const WORK_TO_STORE_A_LITERAL: usize = 8;

pub struct Witness {
    /// Each is sorted. Resolvents are added at the end.
    pub clauses: Formula,
    tables: Formula,
    /// The indices of the clauses that have only inputs, until they are asked about.
    on_inputs: Vec<usize>,
    /// From the first to the last.
    definitions: Vec<Definition>,
    /// Indexed by variable: the index of its definition. An input has none.
    definition_of: Vec<Option<usize>>,
    /// Indexed by clause: it has been taken as a question, and has not been false since.
    is_asked: Vec<bool>,
}

/// An auxiliary variable, and the indices of the clauses that belong to it.
struct Definition {
    default: Lit,
    /// These have the negation of the default.
    forcing: Vec<usize>,
    /// These have the default.
    at_risk: Vec<usize>,
    /// The later definitions that have a clause with this variable.
    readers: Vec<usize>,
    /// It has a new forcing clause, so answers that depend on its value no longer hold.
    has_changed: bool,
}

impl Witness {
    /// Each of the `clauses` must be sorted. The inputs are the position variables, and those that
    /// the `tables` define.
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
        let (on_inputs, is_asked) = Default::default();
        let mut witness =
            Witness { clauses, tables, on_inputs, definitions, definition_of, is_asked };
        for index in 0..witness.clauses.clause_count() {
            witness.give_to_its_variable(index);
        }
        Ok(witness)
    }

    /// The definitions of a clause's auxiliary variables. The clause belongs to the greatest.
    fn definitions_in(&self, clause: &[Lit]) -> impl Iterator<Item = usize> {
        clause.iter().filter_map(|lit| self.definition_of[lit.var().index()])
    }

    fn give_to_its_variable(&mut self, index: usize) {
        self.is_asked.push(false);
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

    /// Of the clauses with these indices. It is sorted, as they are.
    fn resolvent(&self, one: usize, other: usize, var: Var) -> Vec<Lit> {
        let both = self.clauses.clause(one).iter().merge(self.clauses.clause(other));
        both.copied().filter(|lit| lit.var() != var).dedup().collect()
    }

    fn add(&mut self, resolvent: &[Lit], budget: &Budget) -> Result<(), LimitReached> {
        budget.spend(WORK_TO_STORE_A_LITERAL * resolvent.len())?;
        self.clauses.push(resolvent);
        self.give_to_its_variable(self.clauses.clause_count() - 1);
        Ok(())
    }

    /// The indices of the clauses that the witness may falsify under some plan. A clause that was
    /// taken before is among them only if it has been false since, or a repair may have changed the
    /// value of one of its variables.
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
            for &index in at_risk.iter().filter(|&&index| *has_changed || !self.is_asked[index]) {
                // Two clauses with no resolvent never force a variable both ways.
                if has_a_resolvent(&self.clauses, index, forcing, budget)? {
                    doubtful.push(index);
                }
            }
            *has_changed = false;
        }
        self.is_asked.fill(true);
        Ok(doubtful)
    }

    /// Whether a repair has found this clause false since it was taken. It will then be taken again.
    pub fn has_been_false(&self, index: usize) -> bool {
        !self.is_asked[index]
    }

    /// Adds clauses that give each auxiliary variable its value under the witness, by the Tseitin
    /// transformation. They rule out no values of the position variables.
    pub fn write_circuit(&self, circuit: &mut Formula) {
        self.tables.clauses().for_each(|clause| circuit.push(clause));
        let mut next_gate = self.definition_of.len();
        for Definition { default, forcing, .. } in &self.definitions {
            // The variable has its default, or one of its clauses forces it.
            let mut causes = vec![*default];
            for clause in forcing.iter().map(|&index| self.clauses.clause(index)) {
                circuit.push(clause);
                let others = clause.iter().copied().filter(|&lit| lit != !*default).collect_vec();
                if let [only] = others[..] {
                    causes.push(!only);
                    continue;
                }
                // forces ↔ all the other literals are false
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
