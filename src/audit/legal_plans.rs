//! Has the solver find a legal plan: any one, or a random one.

use super::budget::Budget;
use super::statement::Statement;
use crate::cnf::Lit;
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Day, Plan, Verdict};
use crate::solver::{self, Engine, SolveError, Tactic};

/// The work allowed to confirm that there is no legal plan.
const WORK_TO_CONFIRM_INFEASIBILITY: usize = 1 << 22;

/// The default path finds a plan fastest. If it finds none, that depends on an encoding. So the
/// audit's own formula is solved too, under a budget: tight rules make it a pigeonhole problem.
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

/// A legal plan that passes through as many random positions as it easily can.
/// `engine` holds the statement, which must have a plan.
pub fn sample(
    statement: &Statement,
    engine: &mut Engine,
    budget: &Budget,
    random: &mut Random,
) -> Result<Plan, SolveError> {
    let days = statement.calendar.day_count();
    let mut assumptions: Vec<Lit> = Vec::new();
    // With an assumption for every day, most would conflict with their neighbours and be dropped.
    for _ in 0..days.div_ceil(2) {
        let day = Day::from_index(random.below(days));
        let options: Vec<_> = statement.position_vars.on(day).map(|(_, at)| at).collect();
        assumptions.push(random.pick(&options));
    }
    // Each round drops an assumption, and with none left there is a plan.
    while !budget.solve(engine, &assumptions)? {
        budget.spend(assumptions.len())?;
        let core = engine.core()?;
        let dropped = *core.first().ok_or(SolveError::Inconsistent)?;
        assumptions.retain(|&assumption| assumption != dropped);
    }
    statement.plan_in(&engine.model(statement.position_vars.count()))
}
