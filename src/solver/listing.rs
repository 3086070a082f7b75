//! Lists different plans, by blocking clauses.
//!
//! After each model, a clause says that the cloud is elsewhere on some day. It is over the position
//! variables alone, so it blocks every model of that plan, and no model of another.

use super::{Engine, SolveError, Tactic};
use crate::cnf::Lit;
use crate::encoding::Span;
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::Plan;

/// Adds legal plans that satisfy the span's constraints to `plans`, until it has `most` or there
/// are no more. After an error it keeps those that were found.
pub fn list_plans(
    span: &Span,
    most: usize,
    mut tactic: Tactic,
    limits: Limits,
    plans: &mut Vec<Plan>,
) -> Result<(), SolveError> {
    let blocking = |plan: &Plan| -> Vec<Lit> {
        plan.iter().map(|(day, position)| !span.at(day, position)).collect()
    };

    tactic.attempt(limits, |recipe, limits| {
        let mut solver = Engine::load(span, recipe, limits)?;
        // After a switch of encoding, some plans are already listed.
        plans.iter().try_for_each(|plan| solver.add(&blocking(plan)))?;

        while plans.len() < most && solver.solve(&[])? {
            if plans.len() * span.days.count() > MAX_LITERALS {
                return Err(SolveError::TooLarge);
            }
            let plan = span.checked_plan(&solver.model(span.position_variables()))?;
            solver.add(&blocking(&plan))?;
            plans.push(plan);
        }
        Ok(())
    })
}
