//! Decides whether a formula is complete: whether every legal plan can be extended to a model.
//!
//! The claim "for every plan there is a model" has two quantifiers, so one SAT call cannot decide
//! it. The audit therefore builds a *witness*, which is a function that computes values for the
//! auxiliary variables from a plan. It then makes one SAT call, a *query*, for each clause: is
//! there a legal plan under which the witness's values falsify this clause? If no query has a
//! model, the formula is complete.
//!
//! If a query has a model, the user's formula is solved with the plan of that model. If the formula
//! has no model with that plan, the formula is incomplete. Otherwise the witness is at fault, and
//! is *repaired* by adding resolvents. (The *resolvent* of the clauses `A ∨ x` and `B ∨ ¬x` is
//! `A ∨ B`, which follows from them.) The queries are made in *rounds*, until a round needs no
//! repair. The repairs add only clauses that are new, and there are finitely many clauses, so the
//! rounds end.
//!
//! These refinements affect only the speed:
//!
//! - The first round makes no repair, and stops at the first failure. The witness is then built
//!   again, with two changes. A variable that one day's position determines gets its value from a
//!   table (`tables/mod.rs`). A variable that has few resolvents is eliminated, which replaces its
//!   clauses with those resolvents (`witness/eliminate.rs`). These two steps remove most of the
//!   need for repairs.
//! - Each query goes first to the clauses of the days near its own day (`nearby.rs`).
//! - A resolvent always follows from the user's clauses, even if it was found from values that are
//!   not a legal plan. So only the first repair in a round needs a whole legal plan. Each further
//!   repair in that round may use values that satisfy only the clauses of a few days.
//! - A later round repeats only the queries whose answers the repairs may have changed.
//!
//! An audit thus takes time about linear in the days, if the answer to each query depends on a
//! bounded number of days.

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

/// The work allowed for trying random plans. That work is not charged to the audit's budget.
const SAMPLING_WORK: usize = 1 << 24;
const MOST_SAMPLES: usize = 2_000;

#[derive(Debug)]
pub enum Completeness {
    Holds(CompleteBy),
    /// The formula forbids this legal plan.
    Broken(Plan),
}

/// The reason why a formula is complete.
#[derive(Debug, PartialEq, Eq)]
pub enum CompleteBy {
    /// There is no legal plan to forbid.
    NoPlans,
    /// The formula has only the variables that say where the cloud is, and each clause follows from
    /// the rules.
    EachClause,
    /// A witness gives a model for each legal plan.
    Witness { resolvents: usize },
}

/// Decides whether the `audited` formula is complete. `simplified` is that formula after unit
/// propagation. `progress` is called with the day of each query.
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
    // Most formulas need no repair, so the first round runs without tables and without elimination.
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

/// The result of one round of queries.
enum Round {
    /// The witness gives a model for every legal plan.
    Passed,
    /// The witness falsified a clause under a legal plan, but the formula has a model with that
    /// plan.
    Failed,
    /// The formula has no model with this legal plan.
    Lost(Plan),
}

struct Search<'a> {
    statement: &'a Statement<'a>,
    audited: &'a Renumbered,
    margin: usize,
    /// Whether a plan is first tried on the user's formula one block of days at a time (see
    /// `by_blocks.rs`). It becomes false once that search has left a plan undecided.
    are_blocks_of_use: bool,
    budget: &'a Budget,
    limits: Limits,
}

impl Search<'_> {
    /// Makes a query for each clause that the witness may falsify.
    ///
    /// If `may_repair` is false, the round stops at the first failure. Otherwise the round repairs
    /// the witness and goes on, so that one round repairs all the days. The later queries of the
    /// round still use the clauses that described the witness at the start of the round.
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
            // A model of the clauses of a few days need not extend to a legal plan, so it does not
            // prove that the witness fails. Any repair makes another round necessary. So such a
            // model is used for a repair only after a whole legal plan has shown that another round
            // is needed anyway.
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

    /// Returns a model of the user's formula that has `plan`, or `None` if the formula forbids the
    /// plan. The search uses only the user's own clauses, so a bug in the witness cannot make a
    /// plan seem lost.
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
        // Add the plan as unit clauses. Assumptions would have to be assigned again after each
        // backjump.
        let mut formula = Formula::default();
        plan.into_iter().for_each(|lit| formula.push(&[lit]));
        self.audited.formula.clauses().for_each(|clause| formula.push(clause));
        let mut solver = self.budget.load(&formula, self.limits)?;
        let has_a_model = self.budget.solve(&mut solver, &[])?;
        Ok(has_a_model.then(|| solver.model(self.audited.theirs.len())))
    }
}

/// Returns the day of each clause of `circuit`, followed by the day of each clause of `queries`.
/// `circuit` has the rules and the clauses that compute the witness (see
/// [`Witness::write_circuit`]). `queries` has the clauses that the witness must satisfy.
///
/// The days are computed for both formulas together. If the witness gives a variable a constant
/// value, the circuit does not show which day that variable is about. The variable's day can then
/// be found only from the `queries`.
fn days_together(
    circuit: &Formula,
    queries: &Formula,
    position_vars: &PositionVariables,
) -> Vec<Day> {
    let mut together = circuit.clone();
    queries.clauses().for_each(|clause| together.push(clause));
    days_of_clauses(&together, position_vars)
}

/// Tries random legal plans, and returns the first plan that `formula` forbids. If the formula
/// allows them all, nothing is proved and the result is `OutOfWork`. `has_sampled` is set to true
/// as soon as the formula has allowed one plan.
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
