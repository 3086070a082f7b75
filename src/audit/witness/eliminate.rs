//! Bounded variable elimination, from a witness's last variable to its first.
//!
//! A variable's clauses are replaced by all their resolvents on it (Davis–Putnam). Wherever those
//! hold, some value of the variable satisfies its clauses, so the witness need not give it one. A
//! free choice has few resolvents, and a repair would call the solver to find each of them.

use indexmap::IndexSet;
use itertools::{Itertools, chain, iproduct};

use super::{Definition, Witness};
use crate::audit::budget::Budget;
use crate::cnf::Lit;
use crate::limits::{LimitReached, Limits};
use crate::source::PositionVariables;

/// One variable that stays can keep a chain through all the earlier days. So each counts as having
/// this many more clauses, which lets a small one go.
const EXTRA_CLAUSES: usize = 16;

impl Witness {
    /// A variable with more resolvents than the bound stays, and so does each one that it reads.
    pub fn eliminate_variables(
        &mut self,
        resolvents_per_ten_clauses: usize,
        position_vars: &PositionVariables,
        budget: &Budget,
        limits: Limits,
    ) -> Result<(), LimitReached> {
        let mut is_eliminated = vec![false; self.definitions.len()];
        'variables: for owner in (0..self.definitions.len()).rev() {
            let Definition { default, forcing, at_risk, readers, .. } = &self.definitions[owner];
            // Only then are the clauses that belong to it all that have it.
            if !readers.iter().all(|&reader| is_eliminated[reader]) {
                continue;
            }
            let clauses = forcing.len() + at_risk.len() + EXTRA_CLAUSES;
            let most = clauses * resolvents_per_ten_clauses / 10;
            let mut resolvents = IndexSet::new();
            for (step, (&one, &other)) in iproduct!(forcing, at_risk).enumerate() {
                limits.check_time_at(step)?;
                let resolvent = self.resolvent(one, other, default.var());
                budget.spend_small_steps(resolvent.len())?;
                if !always_holds(&resolvent, position_vars) && !self.subsumes(&resolvent, budget)? {
                    resolvents.insert(resolvent);
                }
                if resolvents.len() > most {
                    continue 'variables;
                }
            }
            resolvents.iter().try_for_each(|resolvent| self.add(resolvent, budget))?;
            self.definitions[owner].forcing.clear();
            self.definitions[owner].at_risk.clear();
            is_eliminated[owner] = true;
        }
        Ok(())
    }

    /// Whether a clause of an auxiliary variable has only literals of this sorted `clause`.
    fn subsumes(&self, clause: &[Lit], budget: &Budget) -> Result<bool, LimitReached> {
        for owner in self.definitions_in(clause) {
            let Definition { forcing, at_risk, .. } = &self.definitions[owner];
            budget.spend_small_steps(forcing.len() + at_risk.len())?;
            let mut owned = chain(forcing, at_risk).map(|&index| self.clauses.clause(index));
            if owned.any(|owned| owned.iter().all(|lit| clause.binary_search(lit).is_ok())) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a sorted clause is a tautology, or negates two positions of one day, as no plan has both.
fn always_holds(clause: &[Lit], position_vars: &PositionVariables) -> bool {
    let is_a_tautology = clause.iter().tuple_windows().any(|(&one, &next)| one == !next);
    let negative = clause.iter().filter(|lit| !lit.is_positive());
    let days = negative.filter_map(|lit| Some(position_vars.day_and_rank(lit.var())?.0));
    is_a_tautology || days.tuple_windows().any(|(one, next)| one == next)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::Formula;
    use crate::testing::{contest, formula_of, literals};

    #[test]
    fn a_variable_stays_while_one_that_reads_it_does() {
        let position_vars = PositionVariables::of(&contest(1, &[]));
        let variables_left = |bound| {
            // Variable 10 has no resolvent of its own, and 11 reads it and has one.
            let clauses = [&[-5, 10][..], &[-10, 11], &[1, -10, -11]].map(literals);
            let (budget, no_tables) = (&Budget::usual(), Formula::default());
            let mut witness =
                Witness::new(formula_of(clauses), 9, no_tables, budget, Limits::NONE).unwrap();
            witness.eliminate_variables(bound, &position_vars, budget, Limits::NONE).unwrap();
            witness.definitions.iter().filter(|it| !it.forcing.is_empty()).count()
        };
        assert_eq!([0, 9].map(variables_left), [2, 0]);
    }

    #[test]
    fn only_clauses_that_every_plan_satisfies_are_dropped() {
        // Day 1 has the variables 1 to 9, and day 2 has 10 to 18.
        let position_vars = PositionVariables::of(&contest(2, &[]));
        let holds = |clause: &[i64]| always_holds(&literals(clause), &position_vars);
        assert!(holds(&[-1, 2, -9, 19]) && holds(&[-19, 19]));
        assert!(!holds(&[-9, -10]) && !holds(&[1, 2]) && !holds(&[-1, 2]) && !holds(&[-19, -20]));
    }
}
