//! Functions that give the tests their expected results, computed by the reference DP.

use std::collections::HashMap;

use super::{Cloud, State, longest_plan};
use crate::limits::Limits;
use crate::problem::{Calendar, Day};

/// Returns the first day that no legal plan reaches, or `None` if the calendar is feasible.
pub fn first_impossible_day(calendar: &Calendar) -> Option<Day> {
    calendar.days().iter().nth(longest_plan(calendar, Limits::NONE).unwrap().positions().len())
}

pub fn is_feasible(calendar: &Calendar) -> bool {
    first_impossible_day(calendar).is_none()
}

/// Returns the smallest number of festivals that must be cancelled to make the calendar feasible,
/// or `None` if it is infeasible even with no festivals. For each state, this DP keeps the smallest
/// number of wet festivals with which the state can be reached.
pub fn fewest_cancellations(calendar: &Calendar) -> Option<usize> {
    let mut next = State::on_day_zero(calendar);
    let mut costs = HashMap::from([(next.clone(), 0)]);
    for day in calendar.days().iter() {
        for (state, cost) in std::mem::take(&mut costs) {
            for position in calendar.rules().positions() {
                if state.step(calendar, day, &Cloud::at(position, calendar), &mut next) {
                    let least = costs.entry(next.clone()).or_insert(usize::MAX);
                    *least = (*least).min(cost + calendar.festivals_under(day, position).count());
                }
            }
        }
    }
    costs.into_values().min()
}
