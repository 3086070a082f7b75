//! Does every legal plan extend to a model?
//!
//! "For every plan there is a model" is no question for a SAT solver, which takes one quantifier.
//! So a `witness` says which values the auxiliary variables get, and what is left to ask is whether
//! it falsifies some clause under some legal plan. If it does, either that plan is lost, or the
//! witness is repaired and the questions are asked again.

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::legal_plans;
use super::nearby::Nearby;
use super::statement::{Statement, negated};
use super::witness::Witness;
use crate::cnf::Formula;
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Day, Plan};
use crate::solver::SolveError;
use crate::source::{Renumbered, days_of_clauses};

/// For the random plans, which have a budget of their own.
const SAMPLING_WORK: usize = 1 << 24;
const MOST_SAMPLES: usize = 2_000;

#[derive(Debug)]
pub enum Completeness {
    Holds(CompleteBy),
    /// The formula forbids this legal plan.
    Broken(Plan),
}

#[derive(Debug, PartialEq, Eq)]
pub enum CompleteBy {
    /// There is no legal plan to forbid.
    NoPlans,
    /// There are no auxiliary variables, and each clause follows from the rules.
    EachClause,
    /// A witness gives a model for each legal plan.
    Witness,
}

pub fn check(
    statement: &Statement,
    audited: &Renumbered,
    margin: usize,
    budget: &Budget,
    limits: Limits,
    progress: &dyn Fn(Day),
) -> Result<Completeness, SolveError> {
    let position_vars = &statement.position_vars;
    let mut witness = Witness::new(&audited.formula, position_vars.count(), budget, limits)?;
    let mut users_solver = None;
    loop {
        let mut circuit = statement.formula.clone();
        witness.write_circuit(&mut circuit);
        // The days are found together, since only a question may tie a constant to a day.
        let mut together = circuit.clone();
        witness.clauses.clauses().for_each(|clause| together.push(clause));
        let all_days = days_of_clauses(&together, position_vars);
        drop(together);
        let (circuit_days, days) = all_days.split_at(circuit.clause_count());
        let mut legal = Nearby::new(&circuit, circuit_days, position_vars, margin, budget, limits);
        let mut questions = witness.doubtful_clauses(budget)?;
        questions.sort_by_key(|&index| days[index]);

        // A round goes on with the old circuit, so that one round repairs all the days.
        let mut repaired = FxHashSet::default();
        for index in questions {
            if repaired.contains(&index) {
                continue;
            }
            progress(days[index]);
            let falsified = negated(witness.clauses.clause(index));
            let Some(model) = legal.model(days[index], &falsified)? else { continue };
            let plan = statement.plan_in(&model)?;
            let values = position_vars.values_under(&plan);
            // Only the user's own clauses decide that a plan is lost.
            let solver = match &mut users_solver {
                Some(solver) => solver,
                unloaded => unloaded.insert(budget.load(&audited.formula, limits)?),
            };
            if !budget.solve(solver, &values)? {
                return Ok(Completeness::Broken(plan));
            }
            repaired.insert(index);
            repaired.extend(witness.repair(&values, budget, limits)?);
        }
        if repaired.is_empty() {
            let evidence =
                if audited.has_auxiliaries { CompleteBy::Witness } else { CompleteBy::EachClause };
            return Ok(Completeness::Holds(evidence));
        }
    }
}

/// Looks for a lost plan among random ones. To find none proves nothing.
pub fn sample(
    statement: &Statement,
    formula: &Formula,
    limits: Limits,
) -> Result<Plan, SolveError> {
    let budget = Budget::of(SAMPLING_WORK);
    let mut legal = budget.load(&statement.formula, limits)?;
    let mut users_solver = budget.load(formula, limits)?;
    let mut random = Random::new(0);
    for _ in 0..MOST_SAMPLES {
        let plan = legal_plans::sample(statement, &mut legal, &budget, &mut random)?;
        if !budget.solve(&mut users_solver, &statement.position_vars.values_under(&plan))? {
            return Ok(plan);
        }
    }
    Err(SolveError::OutOfWork)
}
