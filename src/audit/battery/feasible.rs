//! Fixed calendars that are meant to have a legal plan. They test both soundness and completeness.

use itertools::Itertools;

use super::parameters::{Parameters, festivals_in_a_row};
use crate::generate::{GenerateError, Generator};
use crate::problem::{Calendar, Day, Days, Festival};
use crate::solver::SolveError;

/// The length of a short run of festivals in one village. It is more than one day, and well below
/// the contest's dry limit.
const SHORT_RUN: usize = 3;
/// One of the longest calendars has only a few festivals (see [`years`]). Those festivals are this
/// many days apart, so they do not all fall on the same day of the week.
const DAYS_APART: usize = 5;

/// Returns empty calendars of the lengths at which a loop over days or windows may be off by one.
pub fn empty_calendars(parameters: &Parameters) -> Vec<Calendar> {
    let window = parameters.window;
    let around_one = window - 1..=window + 3;
    let around_two = 2 * window - 1..=2 * window + 1;
    (1..=3).chain(around_one).chain(around_two).map(|days| parameters.empty(days)).collect()
}

/// Returns calendars that test single festivals. The first calendar has a festival on day 1 in
/// every village that is not under the start position. The other calendars have few festivals, so
/// that, if an encoder ignores a festival, no other festival hides the mistake by ruling out the
/// same plans.
pub fn few_festivals(parameters: &Parameters) -> Vec<Calendar> {
    let two_days = parameters.empty(2);
    let mut calendars = vec![
        two_days.with_only(parameters.festivals_that_force(Day::FIRST, parameters.rules.start())),
    ];

    let short = parameters.empty(parameters.days_to_reach_any_position().min(parameters.window));
    let day = short.days().last;
    for village in parameters.rules.villages() {
        calendars.push(short.with_only([Festival { day, village }]));
    }

    let longer = parameters.empty(parameters.rule_test_length());
    for village in parameters.village_kinds().one_of_each(1) {
        let days = parameters.early_middle_last(&longer);
        calendars.push(longer.with_only(days.map(|day| Festival { day, village })));
    }
    calendars
}

/// Returns calendars that end with festivals on several days in a row in one village. For each
/// corner, a calendar has as many such days as the dry limit allows. Further calendars have
/// [`SHORT_RUN`] such days, for one village in a corner, one on an edge and one inside the grid.
pub fn runs(parameters: &Parameters) -> Vec<Calendar> {
    let empty = parameters.empty(parameters.rule_test_length());
    let kinds = parameters.village_kinds();
    let last = empty.days().last;
    let mut calendars = Vec::new();
    for &corner in &kinds.corners {
        calendars.push(
            empty.with_only(festivals_in_a_row(corner, Days::ending(last, parameters.window - 1))),
        );
    }
    for village in kinds.one_of_each(2) {
        calendars.push(empty.with_only(festivals_in_a_row(village, Days::ending(last, SHORT_RUN))));
    }
    calendars
}

/// Chooses a legal plan of `days` days, and returns a calendar for it. On each day, every village
/// that the plan leaves dry on that day holds a festival. Returns `None` if no plan of that length
/// is found.
pub fn filled_around_a_plan(
    parameters: &Parameters,
    days: usize,
) -> Result<Option<Calendar>, SolveError> {
    let last = parameters.empty(days).days().last;
    let (seed, density) = (0, 1.0);
    match Generator::new(parameters.rules, seed).planted(last, density, parameters.limits()) {
        Ok(calendar) => Ok(Some(calendar)),
        Err(GenerateError::Solve(error)) if error != SolveError::OutOfWork => Err(error),
        Err(_) => Ok(None),
    }
}

/// Returns three calendars of the greatest length: one with a few festivals near the end, one with
/// a festival on each day, and one with as many festivals as a plan allows. Returns no calendars if
/// no plan of that length is found.
pub fn years(parameters: &Parameters) -> Result<Vec<Calendar>, SolveError> {
    let Some(full) = filled_around_a_plan(parameters, parameters.longest)? else {
        return Ok(Vec::new());
    };
    // The calendar `full` is feasible, so a calendar with only some of its festivals is feasible
    // too.
    let one_on = |day: Day| {
        let villages = full.festival_villages(day).collect_vec();
        let village = *villages.get(day.index() % villages.len().max(1))?;
        Some(Festival { day, village })
    };
    let last_quarter = full.days().iter().rev().take(parameters.longest / 4);
    let late = full.with_only(last_quarter.step_by(DAYS_APART).filter_map(one_on));
    let daily = full.with_only(full.days().iter().filter_map(one_on));
    Ok(vec![late, daily, full])
}
