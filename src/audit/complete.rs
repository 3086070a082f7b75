//! Does every legal plan extend to a model?
//!
//! "For every plan there is a model" is no question for a SAT solver, which takes one quantifier.
//! So the auxiliary variables are eliminated, and what is left to ask is whether some legal plan
//! falsifies some clause. Where that takes too much work, the legal plans are tried one by one; and
//! where they are too many for that, a sample is, which proves nothing.

use super::effort::Effort;
use super::eliminate::{NegatedClause, eliminate};
use super::nearby::Nearby;
use super::statement::Statement;
use super::{legal_plans, listing};
use crate::generate::Random;
use crate::limits::Limits;
use crate::problem::{Day, Plan};
use crate::solver::{Engine, SolveError};
use crate::source::Renumbered;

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
    /// With the auxiliary variables taken out, each clause follows from the rules.
    Eliminated,
    /// Each of the legal plans, this many, extends to a model.
    EachPlan(usize),
    /// This many random legal plans extend to a model, which proves nothing about the rest.
    Sampled(usize),
}

/// `known` is one legal plan.
pub fn check(
    statement: &Statement,
    audited: &Renumbered,
    known: &Plan,
    effort: Effort,
    limits: Limits,
    progress: &dyn Fn(Day),
) -> Result<Completeness, SolveError> {
    let broken = |plan| {
        // The elimination alone is not trusted to fail a formula.
        let values = statement.places.values_under(&plan);
        if Engine::holding(&audited.formula, limits)?.solve(&values)? {
            return Err(SolveError::Inconsistent);
        }
        Ok(Completeness::Broken(plan))
    };

    // A legal plan that falsifies one of these clauses is lost, be they whole or not.
    let rules = statement.formula(limits)?;
    let places = &statement.places;
    let mut legal = Nearby::new(&rules, places, effort.margin, limits);
    let eliminated = eliminate(&audited.formula, places, limits.with_work(effort.resolving))?;
    for NegatedClause { latest_day, literals } in eliminated.negated_clauses(places) {
        progress(latest_day);
        if let Some(model) = legal.model(latest_day, &literals)? {
            return broken(statement.plan_in(&model)?);
        }
    }
    if eliminated.is_whole {
        let evidence =
            if audited.has_auxiliaries { CompleteBy::Eliminated } else { CompleteBy::EachClause };
        return Ok(Completeness::Holds(evidence));
    }

    let mut formula = Engine::holding(&audited.formula, limits)?;
    let mut is_lost = |plan: &Plan| Ok(!formula.solve(&statement.places.values_under(plan))?);
    let calendar = statement.calendar;
    if let Some(count) = listing::count(calendar, known, effort.most_to_list, limits)? {
        return match listing::find(calendar, known, limits, is_lost)? {
            Some(plan) => broken(plan),
            None => Ok(Completeness::Holds(CompleteBy::EachPlan(count))),
        };
    }

    let mut legal = Engine::holding(&rules, limits)?;
    let mut random = Random::new(0);
    for _ in 0..effort.samples {
        let plan = legal_plans::sample(statement, &mut legal, &mut random)?;
        if is_lost(&plan)? {
            return broken(plan);
        }
    }
    Ok(Completeness::Holds(CompleteBy::Sampled(effort.samples)))
}
