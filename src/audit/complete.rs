//! Does every legal plan extend to a model?

use super::audited::Audited;
use super::legal_plans;
use super::statement::{Statement, negated};
use crate::generate::Random;
use crate::problem::Plan;
use crate::solver::{Deadline, SolveError};

/// Short calendars get the most samples, and long ones as many as make this many days.
const SAMPLED_DAYS: usize = 50_000;
const SAMPLES: std::ops::RangeInclusive<usize> = 10..=2_000;

#[derive(Debug)]
pub enum Completeness {
    Held(Evidence),
    /// A legal plan, and the indices of the clauses that forbid it.
    Broken {
        plan: Plan,
        clauses: Vec<usize>,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Evidence {
    /// There is no legal plan to forbid.
    NoPlans,
    /// There are no helpers, and each clause follows from the rules.
    EachClause,
    /// Each of the legal plans, this many, extends to a model.
    EachPlan(usize),
    /// This many random legal plans extend to a model, which proves nothing about the rest.
    Sampled(usize),
}

pub fn check(
    statement: &Statement,
    audited: &mut Audited,
    deadline: Deadline,
) -> Result<Completeness, SolveError> {
    let mut legal = statement.engine(deadline)?;
    if !legal.solve(&[])? {
        return Ok(Completeness::Held(Evidence::NoPlans));
    }
    let known = statement.plan(&legal)?;
    let broken = |plan, audited: &Audited| {
        let clauses = audited.forbidding(&statement.literals(&plan))?;
        Ok(Completeness::Broken { plan, clauses })
    };

    // A clause with no helper can be decided exactly, whatever the other clauses are like.
    for clause in audited.formula.clauses() {
        if clause.iter().all(|lit| lit.var().index() < statement.variables())
            && legal.solve(&negated(clause))?
        {
            return broken(statement.plan(&legal)?, audited);
        }
    }
    if audited.formula.variables() <= statement.variables() {
        return Ok(Completeness::Held(Evidence::EachClause));
    }

    let (evidence, plans) = match legal_plans::list(statement, &known, deadline)? {
        Some(plans) => (Evidence::EachPlan(plans.len()), plans),
        None => {
            let count = (SAMPLED_DAYS / statement.calendar.day_count())
                .clamp(*SAMPLES.start(), *SAMPLES.end());
            let (mut legal, mut random) = (statement.engine(deadline)?, Random::new(0));
            let plans = (0..count).map(|_| legal_plans::sample(statement, &mut legal, &mut random));
            (Evidence::Sampled(count), plans.collect::<Result<_, _>>()?)
        }
    };
    for plan in plans {
        if !audited.engine.solve(&statement.literals(&plan))? {
            return broken(plan, audited);
        }
    }
    Ok(Completeness::Held(evidence))
}
