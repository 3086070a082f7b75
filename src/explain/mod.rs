//! Explains an infeasible calendar: when it goes wrong, which festivals clash, and the fewest to
//! cancel.
//!
//! Those festivals are the *clash*. The public field and the output call it `conflict`; elsewhere
//! in the source that word means a clause that is false.

mod cost_counter;
mod count;
#[cfg(feature = "cli")]
pub mod json;
mod lower_bound;
mod repair;
#[cfg(feature = "cli")]
pub mod report;
#[cfg(test)]
mod tests;

pub use count::{Shortfall, shortfall};
pub use repair::Repair;

use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival, Position};
use crate::solver::{Planner, SolveError, Tactic, checked_plan, irreducible};

/// What is known of a calendar. All of it is known unless `stopped` says why not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it has a legal plan.
    pub feasible: Option<bool>,
    /// The last day of its shortest prefix that has no plan.
    pub first_impossible_day: Option<Day>,
    /// Festivals that alone make that day impossible, and from which none can be dropped.
    pub conflict: Option<Vec<Festival>>,
    /// The first of the calendar's days that is impossible even with no festival.
    pub rules_fail_on: Option<Day>,
    /// The fewest festivals to cancel. There is no repair where the rules fail.
    pub repair: Option<Repair>,
    /// Where a count alone rules the calendar out.
    pub(crate) shortfall: Option<count::Shortfall>,
    /// Why the search ended early.
    pub stopped: Option<SolveError>,
}

/// `progress` is called with the number of days decided, first of the verdict and then of the
/// repair.
pub fn explain(
    calendar: &Calendar,
    tactic: Tactic,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Explanation {
    let mut known = Explanation::default();
    let mut planner = Planner::new(calendar.rules(), tactic, limits);
    known.stopped = fill_all(&mut known, calendar, &mut planner, limits, progress).err();
    known
}

/// As [`explain`], but with no search for festivals to cancel.
pub fn explain_verdict(calendar: &Calendar, tactic: Tactic) -> Explanation {
    let mut known = Explanation::default();
    let mut planner = Planner::new(calendar.rules(), tactic, Limits::NONE);
    known.stopped = fill_verdict(&mut known, calendar, &mut planner, &|_| ()).err();
    known
}

/// What is found is recorded at once, so that an error loses none of it.
fn fill_all(
    known: &mut Explanation,
    calendar: &Calendar,
    planner: &mut Planner,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<(), SolveError> {
    let blank_plan = fill_verdict(known, calendar, planner, progress)?;
    let cancelling_helps = known.feasible == Some(false) && known.rules_fail_on.is_none();
    if !cancelling_helps {
        return Ok(());
    }
    // Any plan that ignores the festivals gives a first repair. At least one must be cancelled.
    let ignoring_festivals = checked_plan(blank_plan, &calendar.with_only([]))?;
    let repair = known.repair.insert(Repair::by(ignoring_festivals, calendar, 1));
    repair.minimise(calendar, planner, limits, progress)
}

/// For an infeasible calendar, it returns the longest plan for the same days with no festivals.
fn fill_verdict(
    known: &mut Explanation,
    calendar: &Calendar,
    planner: &mut Planner,
    progress: &dyn Fn(usize),
) -> Result<Vec<Position>, SolveError> {
    let mut plan = Vec::new();
    known.first_impossible_day = planner.first_impossible_day(&mut plan, calendar, progress)?;
    let Some(day) = known.first_impossible_day else {
        known.repair = Some(Repair::by(checked_plan(plan, calendar)?, calendar, 0));
        known.feasible = Some(true);
        known.conflict = Some(Vec::new());
        return Ok(Vec::new());
    };
    known.feasible = Some(false);
    known.shortfall = count::shortfall(calendar, day);
    known.conflict = Some(clash(calendar, &plan, planner)?);
    known.rules_fail_on =
        planner.first_impossible_day(&mut plan, &calendar.with_only([]), progress)?;
    Ok(plan)
}

/// `plan` ends on the day before the first impossible day. It stays legal when festivals are
/// dropped, so each trial looks back only as far as it must.
fn clash(
    calendar: &Calendar,
    plan: &[Position],
    planner: &mut Planner,
) -> Result<Vec<Festival>, SolveError> {
    let day = Day::from_index(plan.len());
    let latest_first: Vec<_> =
        calendar.festivals().rev().filter(|festival| festival.day <= day).collect();
    let is_impossible = |held: &[Festival]| {
        let fewer = calendar.with_only(held.iter().copied());
        planner.extend(&mut plan.to_vec(), &fewer, day, &|_| ()).map(|days| days.is_some())
    };
    let mut clash = irreducible(&latest_first, is_impossible)?;
    clash.sort();
    Ok(clash)
}
