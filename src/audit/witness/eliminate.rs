//! Eliminates the variables that have few resolvents, going from the witness's last variable to its
//! first. This method is called bounded variable elimination. `mod.rs` explains the witness. A
//! *resolvent* on x is the clause `A ∨ B`, which follows from the clauses `A ∨ x` and `B ∨ ¬x`.
//!
//! A variable is eliminated by replacing its clauses with all their resolvents on that variable
//! (Davis–Putnam). Whenever those resolvents hold, some value of the variable satisfies the
//! replaced clauses, so the witness does not need to compute that value.
//!
//! This helps with a variable that the plan does not determine, such as the direction of a move of
//! length 0. Such a variable usually has few resolvents. Without elimination, each of those
//! resolvents would be found by a separate repair, which needs a solver call.

use indexmap::IndexSet;
use itertools::{Itertools, chain, iproduct};

use super::{Definition, Witness};
use crate::audit::budget::Budget;
use crate::cnf::Lit;
use crate::limits::{LimitReached, Limits};
use crate::source::PositionVariables;

/// The bound on resolvents treats each variable as if it had this many more clauses, so that a
/// variable with few clauses is nearly always eliminated. That matters because, if a variable is
/// not eliminated, the earlier variables that it reads cannot be eliminated either. (`mod.rs`
/// explains which variables a variable *reads*.) The same then holds for the variables that those
/// variables read, so one variable can prevent elimination on all the earlier days.
const EXTRA_CLAUSES: usize = 16;

impl Witness {
    /// Eliminates each variable that has at most about `resolvents_per_ten_clauses` resolvents for
    /// every ten of its clauses. If a variable is kept, the earlier variables that it reads are
    /// kept too.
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
            // Elimination needs all the clauses that contain the variable. The lists `forcing` and
            // `at_risk` have all those clauses only if every later variable that reads this
            // variable has been eliminated.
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
                if !always_holds(&resolvent, position_vars)
                    && !self.is_subsumed(&resolvent, budget)?
                {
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

    /// Returns whether the sorted `clause` is *subsumed*, which means that it contains all the
    /// literals of an existing clause. Only the clauses that belong to a variable of `clause` are
    /// tried.
    fn is_subsumed(&self, clause: &[Lit], budget: &Budget) -> Result<bool, LimitReached> {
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

/// Whether every plan satisfies a sorted clause for one of two simple reasons: the clause is a
/// tautology, or it contains the negations of two positions of the same day.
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
            // Only the first clause belongs to variable 10, so the clauses of that variable give no
            // resolvent at first. The other two clauses belong to variable 11, which thus reads
            // variable 10. Those two clauses give one resolvent.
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
