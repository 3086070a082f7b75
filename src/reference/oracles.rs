//! What the tests ask of the DP.

use std::collections::HashMap;

use super::{Cloud, State, longest_plan};
use crate::limits::Limits;
use crate::problem::{Calendar, Day};

pub fn first_impossible_day(calendar: &Calendar) -> Option<Day> {
    calendar.days().iter().nth(longest_plan(calendar, Limits::NONE).unwrap().positions().len())
}

pub fn is_feasible(calendar: &Calendar) -> bool {
    first_impossible_day(calendar).is_none()
}

/// The minimum-cost DP, in which a wet festival costs 1.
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
