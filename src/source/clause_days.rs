//! Assigns a day to each clause of a user's formula, because the code that receives clauses (any
//! [`Sink`](crate::cnf::Sink)) needs a day for each clause.
//!
//! A clause's day is the latest day of its position variables. A clause that has only auxiliary
//! variables gets the day of the nearest clause that has a position variable. Two clauses are
//! neighbours if they share an auxiliary variable. The nearest clause is found by a breadth-first
//! search, which visits each auxiliary variable once.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::PositionVariables;
use crate::cnf::Formula;
use crate::problem::Day;

/// Returns the day of each clause of a formula in windgod's numbering. A clause that is not
/// connected to any position variable gets day 1.
pub fn days_of_clauses(formula: &Formula, position_vars: &PositionVariables) -> Vec<Day> {
    let mut queue = VecDeque::new();
    // For each auxiliary variable, this lists the clauses that contain it and have no day yet.
    let mut waiting_on = vec![Vec::new(); formula.variables()];
    for (index, clause) in formula.clauses().enumerate() {
        let latest_position =
            clause.iter().filter_map(|lit| position_vars.day_and_rank(lit.var())).max();
        if let Some((day, _)) = latest_position {
            queue.push_back((index, day));
        } else {
            for lit in clause {
                waiting_on[lit.var().index()].push(index);
            }
        }
    }

    // Start with the latest days, so that the latest day wins if several clauses are equally near.
    queue.make_contiguous().sort_by_key(|&(_, day)| Reverse(day));
    let mut days = vec![None; formula.clause_count()];
    while let Some((index, day)) = queue.pop_front() {
        if days[index].is_some() {
            continue;
        }
        days[index] = Some(day);
        for lit in formula.clause(index) {
            for neighbour in waiting_on[lit.var().index()].drain(..) {
                queue.push_back((neighbour, day));
            }
        }
    }
    days.into_iter().map(|day| day.unwrap_or(Day::FIRST)).collect()
}
