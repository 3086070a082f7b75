//! Counts the legal plans.
//!
//! Each plan is in exactly one state on each day, and all the plans in a state have the same legal
//! continuations. So the number of plans that reach a state is the sum of the numbers of plans in
//! the previous day's states that lead to it. `mod.rs` explains what a state is.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Cloud, DpError, MAX_DAYS_COUNTED, MAX_STATES_PER_DAY, State};
use crate::limits::Limits;
use crate::problem::{Assumption, Calendar};

/// Returns the number of legal plans that satisfy all the `assumptions`. After each day, `progress`
/// is called with the number of days that are done.
pub fn count(
    calendar: &Calendar,
    assumptions: &[Assumption],
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<BigUint, DpError> {
    if calendar.day_count() > MAX_DAYS_COUNTED {
        return Err(DpError::TooManyDays);
    }
    let mut next = State::on_day_zero(calendar);
    let mut plans_in = FxHashMap::from_iter([(next.clone(), BigUint::from(1u8))]);

    for day in calendar.days().iter() {
        let mut reached = FxHashMap::<State, BigUint>::default();
        for position in calendar.rules().positions() {
            limits.check_time().map_err(|_| DpError::TimedOut)?;
            let is_barred = calendar.festivals_under(day, position).next().is_some();
            if is_barred || !assumptions.iter().all(|assumed| assumed.allows(day, position)) {
                continue;
            }
            let cloud = Cloud::at(position, calendar);
            for (state, plans) in &plans_in {
                if !state.step(calendar, day, &cloud, &mut next) {
                    continue;
                }
                if let Some(sum) = reached.get_mut(&next) {
                    *sum += plans;
                } else if reached.len() == MAX_STATES_PER_DAY {
                    return Err(DpError::TooManyStates);
                } else {
                    reached.insert(next.clone(), plans.clone());
                }
            }
        }
        plans_in = reached;
        progress(day.number());
    }
    Ok(plans_in.into_values().sum())
}
