//! Does every legal plan extend to a model?
//!
//! "For every plan there is a model" is no question for a SAT solver, which takes one quantifier.
//! So a `witness` says which values the auxiliary variables get, and what is left to ask is whether
//! it falsifies some clause under some legal plan. If it does, either that plan is lost, or the
//! witness is repaired and the queries are asked again.

use super::Tuning;
use super::budget::Budget;
use super::by_blocks::{ByBlocks, Found};
use super::legal_plans;
use super::nearby::{Nearby, clauses_by_day};
use super::statement::{Statement, negated};
use super::tables::{Tabulated, tabulate};
use super::witness::Witness;
use crate::cnf::{Assignment, Formula};
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Day, Plan};
use crate::solver::SolveError;
use crate::source::{PositionVariables, Renumbered, days_of_clauses};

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
    Witness { resolvents: usize },
}

/// `simplified` is the audited formula after unit propagation.
pub fn check(
    statement: &Statement,
    audited: &Renumbered,
    simplified: Formula,
    Tuning { margin, resolvents_per_ten_clauses }: Tuning,
    budget: &Budget,
    limits: Limits,
    progress: &dyn Fn(Day),
) -> Result<Completeness, SolveError> {
    let position_vars = &statement.position_vars;
    let mut given = simplified.clause_count();
    let witness_with =
        |clauses, tables| Witness::new(clauses, position_vars.count(), tables, budget, limits);
    let mut search = Search { statement, audited, margin, are_blocks_of_use: true, budget, limits };
    // Most formulas need no repair, and on those the tables and the elimination would be wasted.
    let mut witness = witness_with(simplified, Formula::default())?;
    let mut outcome = search.round(&mut witness, false, progress)?;
    if let Round::Failed = outcome {
        let Tabulated { tables, remaining } =
            tabulate(&witness.clauses, position_vars, budget, limits)?;
        given = remaining.clause_count();
        witness = witness_with(remaining, tables)?;
        witness.eliminate_variables(resolvents_per_ten_clauses, position_vars, budget, limits)?;
    }
    while let Round::Failed = outcome {
        outcome = search.round(&mut witness, true, progress)?;
    }
    let resolvents = witness.clauses.clause_count() - given;
    Ok(match outcome {
        Round::Lost(plan) => Completeness::Broken(plan),
        _ if audited.has_auxiliaries => Completeness::Holds(CompleteBy::Witness { resolvents }),
        _ => Completeness::Holds(CompleteBy::EachClause),
    })
}

enum Round {
    /// The witness gives a model for every legal plan.
    Passed,
    /// It gave none for a legal plan that has one.
    Failed,
    Lost(Plan),
}

struct Search<'a> {
    statement: &'a Statement<'a>,
    audited: &'a Renumbered,
    margin: usize,
    /// This is false once the search by blocks has left a plan undecided.
    are_blocks_of_use: bool,
    budget: &'a Budget,
    limits: Limits,
}

impl Search<'_> {
    /// Asks about each doubtful clause. If it `may_repair`, it goes on after a failure with the old
    /// circuit, so that one round repairs all the days.
    fn round(
        &mut self,
        witness: &mut Witness,
        may_repair: bool,
        progress: &dyn Fn(Day),
    ) -> Result<Round, SolveError> {
        let Search { statement, margin, budget, limits, .. } = *self;
        let position_vars = &statement.position_vars;
        let mut circuit = statement.formula.clone();
        witness.write_circuit(&mut circuit);
        let all_days = days_together(&circuit, &witness.clauses, position_vars);
        let (circuit_days, days) = all_days.split_at(circuit.clause_count());
        let mut legal =
            Nearby::new(&circuit, circuit_days, position_vars, margin, may_repair, budget, limits);
        let mut queries = witness.take_doubtful_clauses(budget)?;
        queries.sort_by_key(|&index| days[index]);

        let mut has_failed = false;
        for index in queries {
            progress(days[index]);
            if witness.has_been_false(index) {
                continue;
            }
            let falsified = negated(witness.clauses.clause(index));
            // A model of nearby days may be part of no legal plan. So those are used only once a
            // legal plan has shown that this round is not the last.
            let found = legal.model(days[index], &falsified, |near| {
                Ok(has_failed && witness.repair_nearby(index, near.model(), budget, limits)?)
            })?;
            let Some(model) = found else { continue };
            let plan = statement.plan_in(&model)?;
            let Some(users_model) = self.users_model_with(&plan)? else {
                return Ok(Round::Lost(plan));
            };
            has_failed = true;
            if !may_repair {
                break;
            }
            witness.repair_for_plan(index, &users_model, budget, limits)?;
        }
        Ok(if has_failed { Round::Failed } else { Round::Passed })
    }

    /// Only the user's own clauses decide that a plan is lost.
    fn users_model_with(&mut self, plan: &Plan) -> Result<Option<Assignment>, SolveError> {
        let position_vars = &self.statement.position_vars;
        let plan = position_vars.values_under(plan);
        if self.are_blocks_of_use {
            let formula = &self.audited.formula;
            let by_day = &clauses_by_day(&days_of_clauses(formula, position_vars), position_vars);
            let blocks = ByBlocks { formula, by_day, lookahead: self.margin, limits: self.limits };
            match blocks.model_with(&plan, self.budget)? {
                Found::Model(model) => return Ok(Some(model)),
                Found::NoModel => return Ok(None),
                Found::Undecided => self.are_blocks_of_use = false,
            }
        }
        // As assumptions, the plan's later days would be made again after each conflict.
        let mut formula = Formula::default();
        plan.into_iter().for_each(|lit| formula.push(&[lit]));
        self.audited.formula.clauses().for_each(|clause| formula.push(clause));
        let mut solver = self.budget.load(&formula, self.limits)?;
        let has_a_model = self.budget.solve(&mut solver, &[])?;
        Ok(has_a_model.then(|| solver.model(self.audited.theirs.len())))
    }
}

/// The day of each clause of the circuit, and then of each of the `questions`. They are found
/// together, since only a question may tie a constant to a day.
fn days_together(
    circuit: &Formula,
    queries: &Formula,
    position_vars: &PositionVariables,
) -> Vec<Day> {
    let mut together = circuit.clone();
    queries.clauses().for_each(|clause| together.push(clause));
    days_of_clauses(&together, position_vars)
}

/// Looks for a lost plan among random ones. To find none proves nothing. `has_sampled` is set once a
/// plan has been tried.
pub fn sample(
    statement: &Statement,
    formula: &Formula,
    has_sampled: &mut bool,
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
        *has_sampled = true;
    }
    Err(SolveError::OutOfWork)
}
