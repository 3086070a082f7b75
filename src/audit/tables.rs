//! Finds the auxiliary variables whose values follow from one day's position, by probing.
//!
//! The bits of a position's number are such variables. Their clauses need not define them one after
//! another, as a witness does, but a table of their values does.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::budget::Budget;
use crate::cnf::{Formula, Lit, Propagator, Var};
use crate::limits::{LimitReached, Limits};
use crate::source::PositionVariables;

/// Clauses `at(d,p) → literal` for each variable that unit propagation assigns at every position of
/// a day, leaving out those where it finds a conflict. They hold in every model that is a plan.
pub fn tables(
    formula: &Formula,
    position_vars: &PositionVariables,
    budget: &Budget,
    limits: Limits,
) -> Result<Formula, LimitReached> {
    let variables = formula.variables().max(position_vars.count());
    let mut propagator = Propagator::new(formula, variables, limits)?;
    let mut by_variable = BTreeMap::<Var, Vec<[Lit; 2]>>::new();
    for day in position_vars.days.iter() {
        limits.check_time()?;
        let today = position_vars.on(day).map(|(_, at)| at).collect_vec();
        let (mut rows, mut open_positions) = (Vec::new(), 0);
        for &at in &today {
            let only_there = today.iter().map(|&other| if other == at { at } else { !other });
            let Some(forced) = propagator.suppose(only_there) else { continue };
            budget.spend(forced.len())?;
            open_positions += 1;
            let auxiliaries = forced.into_iter().filter(|it| position_vars.is_auxiliary(it.var()));
            rows.extend(auxiliaries.map(|lit| (lit.var(), [!at, lit])));
        }
        for (var, table) in rows.into_iter().into_group_map() {
            // Tables from two days could contradict each other, and so hide a lost plan.
            if table.len() == open_positions {
                by_variable.entry(var).or_insert(table);
            }
        }
    }
    let mut tables = Formula::default();
    by_variable.values().flatten().for_each(|row| tables.push(row));
    Ok(tables)
}
