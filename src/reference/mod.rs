//! The reference DP: an independent check, which shares no logic with the encodings.
//!
//! It keeps every state that a legal plan can reach by each day: the cloud's position, and the dry
//! spell of every village. The rules ask nothing else of the past, so two plans in one state go on
//! in the same ways, and one of them is enough. There is a plan just if the last day has a state.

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

// These bound the memory: a day's states are held whole, and of the others eight bytes each.
const MAX_STATES_A_DAY: usize = 500_000;
const MAX_STATES: usize = 50_000_000;
/// A count has digits in proportion to the days, so the time to count grows as their square.
const MAX_DAYS_COUNTED: usize = 10_000;

/// Why the reference DP has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DpError {
    /// The calendar has more states than the DP may store.
    #[error(
        "the DP stopped at its limit of {MAX_STATES_A_DAY} states on one day, or {MAX_STATES} in all"
    )]
    TooManyStates,
    /// The calendar has more days than the DP counts.
    #[error("plans are counted for at most {MAX_DAYS_COUNTED} days")]
    TooManyDays,
    /// The time ran out.
    #[error("the DP ran out of time")]
    TimedOut,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// `None` on day 0.
    position: Option<Position>,
    /// Indexed by village.
    dry_spells: Vec<u32>,
}

/// A position with the villages under it, which are worked out once for all the states.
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

    /// Makes `next` the state after a day with this `cloud`. False if that breaks a rule other than
    /// the festivals'. Most tries fail or repeat a state, so `next` is used again, not made anew.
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

        // A spell that cannot grow too long before the calendar ends is as good as none.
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

/// How a state was first reached.
#[derive(Clone, Copy)]
struct Arrival {
    position: Position,
    /// The index of the state that it came from, among those of the day before.
    parent: u32,
}

pub fn solve(calendar: &Calendar, limits: Limits) -> Result<Verdict, DpError> {
    let plan = longest_plan(calendar, limits)?;
    let is_whole = plan.positions().len() == calendar.day_count();
    Ok(if is_whole { Verdict::Feasible(plan) } else { Verdict::Infeasible })
}

/// A plan for as many of the first days as any plan can reach.
fn longest_plan(calendar: &Calendar, limits: Limits) -> Result<Plan, DpError> {
    let mut next = State::on_day_zero(calendar);
    let mut states = vec![next.clone()];
    // By day, and by state.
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
                if reached.len() == MAX_STATES_A_DAY || total > MAX_STATES {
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

/// The plan that leads to the first state of the last day.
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
