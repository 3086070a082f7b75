//! The reference solver, which uses dynamic programming (DP) and no SAT. It shares no logic with
//! the encodings, so it is an independent check of them.
//!
//! A *state* is the cloud's position, together with each village's *dry spell*: the number of days
//! since its last rain. For each day in turn, the DP computes every state that a legal plan can
//! reach. The rules depend on nothing else in the past. So two plans that reach the same state have
//! the same legal continuations, and it is enough to remember one of them. The calendar is feasible
//! exactly when some state is reached on the last day.

mod count;
#[cfg(test)]
pub mod oracles;
#[cfg(test)]
mod tests;

pub use count::count;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::limits::Limits;
use crate::problem::{Calendar, Day, Plan, Position, Verdict, Village};

// These two limits bound the memory. The states of the latest two days are stored in full. For each
// state of an earlier day, only an `Arrival` of eight bytes is kept.
const MAX_STATES_PER_DAY: usize = 500_000;
const MAX_STATES: usize = 50_000_000;
/// The largest number of days for which plans are counted. The number of digits in a count grows in
/// proportion to the days, so the time for counting grows with the square of the days.
const MAX_DAYS_COUNTED: usize = 10_000;

/// The reason why the dynamic program (DP) stopped without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DpError {
    /// The DP reached more states than it may store.
    #[error(
        "the DP stopped at its limit of {MAX_STATES_PER_DAY} states on one day, or {MAX_STATES} in all"
    )]
    TooManyStates,
    /// The calendar is too long for its plans to be counted.
    #[error("plans are counted for at most {MAX_DAYS_COUNTED} days")]
    TooManyDays,
    /// The time ran out.
    #[error("the DP ran out of time")]
    TimedOut,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The cloud's position. It is `None` on day 0, before the calendar starts.
    position: Option<Position>,
    /// The length of each village's dry spell, in days.
    dry_spells: Vec<u32>,
}

/// A position together with the villages under it. The list of villages is computed once, and then
/// used for all of a day's states.
struct Cloud {
    position: Position,
    wet: Vec<Village>,
}

impl Cloud {
    fn at(position: Position, calendar: &Calendar) -> Cloud {
        Cloud { position, wet: calendar.rules().under(position).collect() }
    }
}

impl State {
    fn on_day_zero(calendar: &Calendar) -> State {
        State { position: None, dry_spells: vec![0; calendar.rules().village_count()] }
    }

    /// Computes the state that follows this state if the cloud goes to `cloud` on `day`, and stores
    /// it in `next`. Returns false if the cloud cannot get there, or if a village stays dry for too
    /// long. The caller must check the festivals.
    ///
    /// The result goes into `next` so that its memory can be reused. Most calls fail or give a
    /// state that is already known, so allocating a new state for each call would be wasteful.
    fn step(&self, calendar: &Calendar, day: Day, cloud: &Cloud, next: &mut State) -> bool {
        let rules = calendar.rules();
        let position = cloud.position;
        let can_get_there = match self.position {
            None => position == rules.start(),
            Some(from) => rules.allows_move(from, position),
        };
        if !can_get_there {
            return false;
        }

        next.position = Some(position);
        next.dry_spells.clear();
        next.dry_spells.extend(self.dry_spells.iter().map(|spell| spell + 1));
        cloud.wet.iter().for_each(|village| next.dry_spells[village.index()] = 0);
        if next.dry_spells.iter().any(|&spell| spell as usize > rules.max_dry()) {
            return false;
        }

        // If a dry spell cannot become too long before the calendar ends, its length no longer
        // matters. Resetting it to 0 merges states that differ only in such spells.
        let days_left = calendar.day_count() - day.number();
        if days_left < rules.max_dry() {
            for spell in &mut next.dry_spells {
                if *spell as usize + days_left <= rules.max_dry() {
                    *spell = 0;
                }
            }
        }
        true
    }
}

/// A record of how a state was first reached, from which the plan is rebuilt at the end.
#[derive(Clone, Copy)]
struct Arrival {
    position: Position,
    /// The index of the preceding state in the previous day's list of states.
    parent: u32,
}

/// Decides whether the calendar has a legal plan.
pub fn solve(calendar: &Calendar, limits: Limits) -> Result<Verdict, DpError> {
    let plan = longest_plan(calendar, limits)?;
    let is_whole = plan.positions().len() == calendar.day_count();
    Ok(if is_whole { Verdict::Feasible(plan) } else { Verdict::Infeasible })
}

/// Returns a legal plan for the longest prefix of the calendar that has one.
fn longest_plan(calendar: &Calendar, limits: Limits) -> Result<Plan, DpError> {
    let mut next = State::on_day_zero(calendar);
    let mut states = vec![next.clone()];
    // `history[d][s]` records how the state with index s was reached on the day with index d.
    let mut history: Vec<Vec<Arrival>> = Vec::new();
    let mut total = 0;

    for day in calendar.days().iter() {
        let mut reached = IndexMap::with_hasher(FxBuildHasher);
        for position in calendar.rules().positions() {
            limits.check_time().map_err(|_| DpError::TimedOut)?;
            if calendar.festivals_under(day, position).next().is_some() {
                continue;
            }
            let cloud = Cloud::at(position, calendar);
            for (parent, state) in (0..).zip(&states) {
                let is_legal = state.step(calendar, day, &cloud, &mut next);
                if !is_legal || reached.contains_key(&next) {
                    continue;
                }
                total += 1;
                if reached.len() == MAX_STATES_PER_DAY || total > MAX_STATES {
                    return Err(DpError::TooManyStates);
                }
                reached.insert(next.clone(), Arrival { position, parent });
            }
        }
        if reached.is_empty() {
            break;
        }
        history.push(reached.values().copied().collect());
        states = reached.into_keys().collect();
    }
    Ok(trace_back(&history))
}

/// Follows the `parent` links back from the first state of the last day, and returns the plan that
/// leads to that state.
fn trace_back(history: &[Vec<Arrival>]) -> Plan {
    let mut positions = Vec::new();
    let mut state = 0;
    for arrivals in history.iter().rev() {
        let Arrival { position, parent } = arrivals[state];
        positions.push(position);
        state = parent as usize;
    }
    positions.reverse();
    Plan::new(positions)
}
