//! Finds legal plans with the SAT solver: either any plan, or a random plan.

use super::budget::Budget;
use super::statement::Statement;
use crate::cnf::Lit;
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Day, Plan, Verdict};
use crate::solver::{self, Engine, SolveError, Tactic};

/// The work allowed to confirm that there is no legal plan.
const WORK_TO_CONFIRM_INFEASIBILITY: usize = 1 << 22;

/// Returns a legal plan, or `None` if the calendar is infeasible.
///
/// The search of `windgod solve` is the fastest way to find a plan. But if that search finds no
/// plan, the result is only as reliable as the built-in encoding. So the audit's own formula is
/// then solved too. That second search has a budget. Under some rules the cloud has barely enough
/// days to reach every village, and the formula is then a pigeonhole problem: it says that n + 1
/// things fit into n places. Refuting such a formula is very hard for a SAT solver. If the budget
/// runs out, the result of the first search is returned.
pub fn any(statement: &Statement, limits: Limits) -> Result<Option<Plan>, SolveError> {
    let tactic = Tactic::default_for(statement.calendar.rules());
    if let Verdict::Feasible(plan) = solver::decide(statement.calendar, tactic, limits)? {
        return Ok(Some(plan));
    }
    let mut legal =
        Engine::holding(&statement.formula, limits.with_work(WORK_TO_CONFIRM_INFEASIBILITY))?;
    match legal.solve(&[]) {
        Ok(true) => statement.plan_in(&legal.model(statement.position_vars.count())).map(Some),
        Ok(false) | Err(SolveError::OutOfWork) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Returns a random legal plan. Random positions are assumed, and assumptions are dropped until a
/// plan exists. `engine` must hold the formula of `statement`, and the calendar must be feasible.
pub fn sample(
    statement: &Statement,
    engine: &mut Engine,
    budget: &Budget,
    random: &mut Random,
) -> Result<Plan, SolveError> {
    let days = statement.calendar.day_count();
    let mut assumptions: Vec<Lit> = Vec::new();
    // Only about half as many positions as days are assumed. If every day had an assumption, most
    // of the assumptions would conflict with those of the neighbouring days, and would be dropped.
    for _ in 0..days.div_ceil(2) {
        let day = Day::from_index(random.below(days));
        let options: Vec<_> = statement.position_vars.on(day).map(|(_, at)| at).collect();
        assumptions.push(random.pick(&options));
    }
    // Each iteration drops an assumption, and a plan exists when no assumption is left. So the loop
    // ends.
    while !budget.solve(engine, &assumptions)? {
        budget.spend(assumptions.len())?;
        let core = engine.core()?;
        let dropped = *core.first().ok_or(SolveError::Inconsistent)?;
        assumptions.retain(|&assumption| assumption != dropped);
    }
    statement.plan_in(&engine.model(statement.position_vars.count()))
}
