//! Lists the legal plans, or samples them.

use super::statement::{Statement, negated};
use crate::cnf::Lit;
use crate::generate::Random;
use crate::problem::{Day, Plan};
use crate::solver::{Deadline, Engine, SolveError};

const MOST_TO_LIST: usize = 20_000;

/// All the legal plans, unless there are too many. `known` is one of them.
pub fn list(
    statement: &Statement,
    known: &Plan,
    deadline: Deadline,
) -> Result<Option<Vec<Plan>>, SolveError> {
    let days = statement.calendar.day_count();
    let known = statement.literals(known);
    // A long calendar mostly has too many plans that differ in their last weeks alone, and those
    // are far quicker to count.
    let mut free_days = 32;
    loop {
        let (fixed, free) = known.split_at(days.saturating_sub(free_days) * (known.len() / days));
        let mut engine = statement.engine(deadline)?;
        fixed.iter().try_for_each(|&lit| engine.add(&[lit]))?;

        let (mut plans, mut count) = (Vec::new(), 0);
        while engine.solve(&[])? {
            count += 1;
            if count > MOST_TO_LIST {
                return Ok(None);
            }
            let model = engine.model(known.len());
            let taken: Vec<_> = free
                .iter()
                .map(|lit| lit.var().is(true))
                .filter(|&there| model.holds(there))
                .collect();
            if fixed.is_empty() {
                plans.push(statement.plan_in(&model)?);
            }
            engine.add(&negated(&taken))?;
        }
        if fixed.is_empty() {
            return Ok(Some(plans));
        }
        free_days *= 4;
    }
}

/// A legal plan that passes through as many random places as it easily can.
/// `engine` holds the statement, which must have a plan.
pub fn sample(
    statement: &Statement,
    engine: &mut Engine,
    random: &mut Random,
) -> Result<Plan, SolveError> {
    let days = statement.calendar.day_count();
    let mut wishes: Vec<Lit> = Vec::new();
    for _ in 0..days.div_ceil(2) {
        let options: Vec<_> = statement.places.on(Day::from_index(random.below(days))).collect();
        wishes.push(random.pick(&options).1);
    }
    while !engine.solve(&wishes)? {
        let core = engine.core()?;
        let dropped = *core.first().ok_or(SolveError::Inconsistent)?;
        wishes.retain(|&wish| wish != dropped);
    }
    statement.plan_in(&engine.model(statement.places.count()))
}
