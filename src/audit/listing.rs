//! Lists the legal plans, by a depth-first search with the plan checker's tests.
//!
//! The search extends a prefix by each position in turn that breaks no rule that day, so it
//! meets every legal plan once. What can follow a prefix depends only on its [`SearchState`]. So a
//! state from which no plan went on is never entered again.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan, Position};
use crate::solver::SolveError;

/// The work allowed, in villages looked at.
const WORK: usize = 100_000_000;

/// The state at the end of a prefix of a plan.
#[derive(Clone, PartialEq, Eq, Hash)]
struct SearchState {
    day: Day,
    position: Position,
    /// For each village: the number of its latest day of rain.
    last_rain: Vec<u32>,
}

/// A day of the prefix that the search is on.
struct Branch {
    state: SearchState,
    untried: Vec<Position>,
    leads_to_a_plan: bool,
}

/// How many legal plans there are; `None` if over `most`, or if to count them is too much work.
pub fn count(
    calendar: &Calendar,
    known: &Plan,
    most: usize,
    limits: Limits,
) -> Result<Option<usize>, SolveError> {
    let mut count = 0;
    let searched = search(calendar, known, limits, |_| {
        count += 1;
        Ok(if count > most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    match searched {
        Ok(ControlFlow::Continue(())) => Ok(Some(count)),
        Ok(ControlFlow::Break(())) | Err(SolveError::OutOfWork) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The first legal plan that `is_wanted`.
pub fn find(
    calendar: &Calendar,
    known: &Plan,
    limits: Limits,
    mut is_wanted: impl FnMut(&Plan) -> Result<bool, SolveError>,
) -> Result<Option<Plan>, SolveError> {
    let searched = search(calendar, known, limits, |path| {
        let plan = Plan::new(path.iter().map(|branch| branch.state.position).collect());
        Ok(if is_wanted(&plan)? { ControlFlow::Break(plan) } else { ControlFlow::Continue(()) })
    });
    Ok(searched?.break_value())
}

/// It starts along `known`, a legal plan, so the plans that differ only near the end come first.
fn search<T>(
    calendar: &Calendar,
    known: &Plan,
    limits: Limits,
    mut visit: impl FnMut(&[Branch]) -> Result<ControlFlow<T>, SolveError>,
) -> Result<ControlFlow<T>, SolveError> {
    let rules = calendar.rules();
    let branch = |state: SearchState| {
        let tomorrow = known.on(state.day.next());
        let mut untried = Vec::new();
        if let Some(as_known) = tomorrow {
            untried.extend(rules.positions().filter(|&to| rules.allows_move(state.position, to)));
            // They are taken from the back.
            untried.sort_by_key(|&to| to == as_known);
        }
        Branch { state, untried, leads_to_a_plan: false }
    };
    let day_zero = vec![0; rules.village_count()];
    let day_one = after(calendar, Day::FIRST, rules.start(), &day_zero);
    let mut path = Vec::from_iter(day_one.map(branch));
    let mut dead_ends = FxHashSet::default();
    let mut budget = limits.with_work(WORK);

    while let Some(latest) = path.last_mut() {
        budget.spend(rules.village_count())?;
        if let Some(position) = latest.untried.pop() {
            let SearchState { day, last_rain, .. } = &latest.state;
            if let Some(longer) = after(calendar, day.next(), position, last_rain)
                && !dead_ends.contains(&longer)
            {
                path.push(branch(longer));
            }
            continue;
        }
        if latest.state.day == calendar.days().last {
            latest.leads_to_a_plan = true;
            if let ControlFlow::Break(found) = visit(&path)? {
                return Ok(ControlFlow::Break(found));
            }
        }

        limits.check_time()?;
        let Some(finished) = path.pop() else { break };
        if !finished.leads_to_a_plan {
            dead_ends.insert(finished.state);
        } else if let Some(earlier) = path.last_mut() {
            earlier.leads_to_a_plan = true;
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The state after a day at `position`, unless that wets a festival or leaves a village too dry.
fn after(
    calendar: &Calendar,
    day: Day,
    position: Position,
    last_rain: &[u32],
) -> Option<SearchState> {
    let rules = calendar.rules();
    if calendar.festivals_under(day, position).next().is_some() {
        return None;
    }
    let mut last_rain = last_rain.to_vec();
    for village in rules.under(position) {
        last_rain[village.index()] = day.number() as u32;
    }
    let is_too_dry = |&rain: &u32| day.number() - rain as usize > rules.max_dry();
    (!last_rain.iter().any(is_too_dry)).then_some(SearchState { day, position, last_rain })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::contest;

    #[test]
    fn the_empty_calendars_have_their_known_counts() {
        for (days, plans) in [(1, 1), (2, 5), (6, 3125), (7, 240), (10, 17_456)] {
            let calendar = contest(days, &[]);
            let verdict = crate::reference::solve(&calendar, Limits::NONE).unwrap();
            let count = |most| count(&calendar, verdict.plan().unwrap(), most, Limits::NONE);
            assert_eq!((count(plans), count(plans - 1)), (Ok(Some(plans)), Ok(None)));
        }
    }
}
