//! Lists different plans, by adding blocking clauses.
//!
//! After each model, a new *blocking clause* says that on at least one day the cloud is not where
//! that model put it. The clause has only position variables. So it forbids every model that
//! describes the same plan, and no model that describes another plan.

use super::{Engine, SolveError, Tactic};
use crate::cnf::Lit;
use crate::encoding::Span;
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::Plan;

/// Finds legal plans that satisfy the span's side constraints, and adds them to `plans`. It stops
/// when `plans` has `most` entries, or when no other plan exists. After an error, `plans` still has
/// the plans that were found.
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
        // If the tactic has switched to another encoding, this closure runs again with a new
        // solver. That solver must not find the earlier plans again.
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
