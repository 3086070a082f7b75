//! Gives each clause of a user's formula a day, as our encodings do for theirs.
//!
//! A clause's day is the latest that it mentions. One with auxiliary variables alone takes the day
//! of the nearest clause that has one, where clauses that share an auxiliary variable are
//! neighbours. That is a breadth-first search, which passes through each auxiliary variable once.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::PositionVariables;
use crate::cnf::Formula;
use crate::problem::Day;

/// By clause, of a formula in our numbering. One that no position leads to goes with day 1.
pub fn days_of_clauses(formula: &Formula, position_vars: &PositionVariables) -> Vec<Day> {
    let mut queue = VecDeque::new();
    // By auxiliary variable: the clauses with no day that have it.
    let mut waiting_on = vec![Vec::new(); formula.variables()];
    for (index, clause) in formula.clauses().enumerate() {
        let latest_place =
            clause.iter().filter_map(|lit| position_vars.day_and_rank(lit.var())).max();
        if let Some((day, _)) = latest_place {
            queue.push_back((index, day));
        } else {
            for lit in clause {
                waiting_on[lit.var().index()].push(index);
            }
        }
    }

    // Of equally near clauses, the latest comes first.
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
