//! A witness: a function from a plan to values of the auxiliary variables (a Skolem function).
//!
//! The auxiliary variables are in an order, and each clause *belongs* to its latest one. In that
//! order, each variable gets its default value, unless one of its clauses forces the other value.
//! So a clause can be false only if the default would have satisfied it, or if it has no auxiliary
//! variable.
//!
//! Each clause here follows from the user's formula, and together they imply it. "Method" in
//! `docs/audit.md` has the whole argument.

use itertools::{Itertools, chain};

use super::budget::Budget;
use super::order::{defaults_in_order, has_a_resolvent};
use super::statement::negated;
use crate::cnf::{Assignment, Formula, Lit, Propagator, Var};
use crate::limits::{LimitReached, Limits};
use crate::solver::SolveError;

/// For each literal of a resolvent. It also bounds their memory.
const WORK_TO_STORE: usize = 8;

pub struct Witness {
    /// Each is sorted. Resolvents are added at the end.
    pub clauses: Formula,
    /// The indices of the clauses that have no auxiliary variable.
    on_positions: Vec<usize>,
    /// From the first to the last.
    definitions: Vec<Definition>,
    /// Indexed by variable: the index of its definition. A position variable has none.
    definition_of: Vec<Option<usize>>,
}

/// An auxiliary variable, and the indices of the clauses that belong to it.
struct Definition {
    default: Lit,
    /// These have the negation of the default.
    forcing: Vec<usize>,
    /// These have the default.
    at_risk: Vec<usize>,
}

impl Witness {
    pub fn new(
        formula: &Formula,
        position_variables: usize,
        budget: &Budget,
        limits: Limits,
    ) -> Result<Witness, LimitReached> {
        let clauses = simplified(formula, position_variables, limits)?;
        let defaults = defaults_in_order(&clauses, position_variables, budget, limits)?;
        let mut witness = Witness {
            definition_of: vec![None; clauses.variables().max(position_variables)],
            clauses,
            on_positions: Vec::new(),
            definitions: Vec::new(),
        };
        for default in defaults {
            witness.definition_of[default.var().index()] = Some(witness.definitions.len());
            witness.definitions.push(Definition {
                default,
                forcing: Vec::new(),
                at_risk: Vec::new(),
            });
        }
        for index in 0..witness.clauses.clause_count() {
            witness.give_to_its_variable(index);
        }
        Ok(witness)
    }

    /// Returns the index of that variable's definition.
    fn give_to_its_variable(&mut self, index: usize) -> Option<usize> {
        let clause = self.clauses.clause(index);
        let latest = clause.iter().filter_map(|lit| self.definition_of[lit.var().index()]).max();
        match latest.map(|latest| &mut self.definitions[latest]) {
            None => self.on_positions.push(index),
            Some(owner) if clause.contains(&owner.default) => owner.at_risk.push(index),
            Some(owner) => owner.forcing.push(index),
        }
        latest
    }

    /// The indices of the clauses that the witness may falsify under some plan.
    pub fn doubtful_clauses(&self, budget: &Budget) -> Result<Vec<usize>, LimitReached> {
        let mut doubtful = self.on_positions.clone();
        for Definition { forcing, at_risk, .. } in &self.definitions {
            for &index in at_risk {
                // Two clauses with no resolvent never force a variable both ways.
                if has_a_resolvent(&self.clauses, index, forcing, budget)? {
                    doubtful.push(index);
                }
            }
        }
        Ok(doubtful)
    }

    /// Adds clauses that give each auxiliary variable its value under the witness, by the Tseitin
    /// transformation. They rule out no values of the position variables.
    pub fn write_circuit(&self, circuit: &mut Formula) {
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

    /// Adds resolvents until the witness gives a model for a plan that has one. `plan` has the value
    /// of every position variable. Returns the indices of the clauses that were false on the way.
    ///
    /// A resolvent is false under the values of earlier variables, which satisfy all the clauses
    /// that belong to those. So it is new, and there are only finitely many.
    pub fn repair(
        &mut self,
        plan: &[Lit],
        budget: &Budget,
        limits: Limits,
    ) -> Result<Vec<usize>, SolveError> {
        let mut values = Assignment::new(self.definition_of.len());
        plan.iter().for_each(|&lit| values.set(lit));
        let mut falsified = Vec::new();
        let mut next = 0;
        while let Some(Definition { default, forcing, at_risk }) = self.definitions.get(next) {
            budget.spend_small_steps(forcing.len() + at_risk.len())?;
            let var = default.var();
            let is_unit = |&index: &usize| {
                self.clauses.clause(index).iter().all(|&lit| lit.var() == var || values.holds(!lit))
            };
            let cause = forcing.iter().copied().find(is_unit);
            let Some((cause, false_clause)) = cause.zip(at_risk.iter().copied().find(is_unit))
            else {
                values.set(if cause.is_some() { !*default } else { *default });
                next += 1;
                continue;
            };

            limits.check_time()?;
            let both = chain(self.clauses.clause(cause), self.clauses.clause(false_clause));
            let resolvent =
                both.copied().filter(|lit| lit.var() != var).sorted().dedup().collect_vec();
            budget.spend(WORK_TO_STORE * resolvent.len())?;
            falsified.push(false_clause);
            self.clauses.push(&resolvent);
            // A resolvent with no auxiliary variable would show that the plan has no model.
            let owner = self.give_to_its_variable(self.clauses.clause_count() - 1);
            next = owner.ok_or(SolveError::Inconsistent)?;
        }
        Ok(falsified)
    }
}

/// An equivalent formula with sorted clauses, no tautologies, and each variable that unit
/// propagation assigns only in a unit clause. Such a constant would mislead the order.
fn simplified(
    formula: &Formula,
    position_variables: usize,
    limits: Limits,
) -> Result<Formula, LimitReached> {
    let propagator = Propagator::new(formula, formula.variables().max(position_variables), limits)?;
    let mut simple = Formula::default();
    if propagator.conflict().is_some() {
        simple.push(&[]);
        return Ok(simple);
    }
    propagator.steps().iter().for_each(|step| simple.push(&[step.lit]));
    let known = propagator.values();
    for clause in formula.clauses().filter(|clause| !clause.iter().any(|&lit| known.holds(lit))) {
        let open = clause.iter().copied().filter(|&lit| !known.holds(!lit)).sorted().collect_vec();
        let is_a_tautology = open.iter().tuple_windows().any(|(&one, &next)| one == !next);
        if !is_a_tautology {
            simple.push(&open);
        }
    }
    Ok(simple)
}
