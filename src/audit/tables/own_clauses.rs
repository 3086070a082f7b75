//! Finds each day's *own* clauses: the clauses whose variables all belong to that day.
//!
//! A position variable belongs to its day. An auxiliary variable gets its day by a breadth-first
//! search from the position variables, which visits each clause once. The search looks at the
//! clause's variables that already have a day. If they all have the same day, the clause's other
//! variables get that day too. If they have different days, as is usual in a clause for a move or a
//! dry spell, the clause gives no variable a day. If the days are chosen badly, a table may be
//! missed, but no result is wrong.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::cnf::{Formula, Var};
use crate::problem::Day;
use crate::source::PositionVariables;

/// Returns the indices of each day's own clauses.
pub fn own_clauses(formula: &Formula, position_vars: &PositionVariables) -> Vec<Vec<usize>> {
    let day_of = days_of_variables(formula, position_vars);
    let mut by_day = vec![Vec::new(); position_vars.days.count()];
    for (index, clause) in formula.clauses().enumerate() {
        if let Ok(Some(day)) = clause.iter().map(|lit| day_of[lit.var().index()]).all_equal_value()
        {
            by_day[day.index()].push(index);
        }
    }
    by_day
}

/// Returns the day of each variable, indexed by variable. A variable that the breadth-first search
/// does not reach has no day.
fn days_of_variables(formula: &Formula, position_vars: &PositionVariables) -> Vec<Option<Day>> {
    let variables = formula.variables().max(position_vars.count());
    let mut clauses_with = vec![Vec::new(); variables];
    for (index, clause) in formula.clauses().enumerate() {
        clause.iter().for_each(|lit| clauses_with[lit.var().index()].push(index));
    }
    let day_if_a_position = |index| Some(position_vars.day_and_rank(Var::from_index(index))?.0);
    let mut day_of = (0..variables).map(day_if_a_position).collect_vec();

    let mut is_visited = vec![false; formula.clause_count()];
    let mut queue: VecDeque<Var> = position_vars.variables().collect();
    while let Some(var) = queue.pop_front() {
        for &index in &clauses_with[var.index()] {
            if is_visited[index] {
                continue;
            }
            is_visited[index] = true;
            let in_clause = formula.clause(index).iter().map(|lit| lit.var());
            let known_days = in_clause.clone().filter_map(|var| day_of[var.index()]);
            let Ok(day) = { known_days }.all_equal_value() else { continue };
            for other in in_clause {
                if day_of[other.index()].is_none() {
                    day_of[other.index()] = Some(day);
                    queue.push_back(other);
                }
            }
        }
    }
    day_of
}
