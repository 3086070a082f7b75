//! Explains why a calendar is infeasible. `docs/explain.md` describes the method. An explanation
//! has three parts:
//!
//! - The *first impossible day* is the first day that no legal plan reaches.
//! - The *clash* is a minimal set of festivals that makes that day impossible. *Minimal* means that
//!   no festival can be removed from the set, although a different set may be smaller.
//! - The *repair* is a smallest set of festivals to cancel, so that the calendar becomes feasible.
//!
//! The field [`Explanation::conflict`] and the JSON key `conflict` hold the clash. The rest of this
//! module calls that set a clash, because in SAT solving a conflict is a clause whose literals are
//! all false.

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

/// The result of [`explain`](crate::explain()). If `stopped` is set, the search ended early, and
/// `None` in a field may then mean that the search stopped before it found the value.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the calendar has a legal plan.
    pub feasible: Option<bool>,
    /// The first day that no legal plan reaches. It is `None` for a feasible calendar.
    pub first_impossible_day: Option<Day>,
    /// A minimal set of festivals that makes the first impossible day impossible: these festivals
    /// are enough, and without any one of them a plan reaches that day. The set is empty if the
    /// calendar is feasible, or if that day is impossible even with no festivals.
    pub conflict: Option<Vec<Festival>>,
    /// The first day of the calendar that is impossible even with no festivals, if there is one.
    pub rules_fail_on: Option<Day>,
    /// A set of festivals to cancel, and a plan that then works. The set is a smallest one, unless
    /// the search stopped early: see [`Repair::is_smallest`]. For a feasible calendar it cancels
    /// nothing. It is `None` if `rules_fail_on` is set, because cancelling cannot help then.
    pub repair: Option<Repair>,
    /// A window (a run of `max_dry + 1` days) that has too few usable days to give rain to every
    /// village, as `count.rs` explains. Only one window is tested: normally the window that ends on
    /// the first impossible day. So this field may be `None` although another window has too few
    /// days.
    pub(crate) shortfall: Option<count::Shortfall>,
    /// The error that ended the search early, such as a time-out. It is `None` if the search
    /// finished.
    pub stopped: Option<SolveError>,
}

/// Explains the calendar. `progress` is called with the number of days that the current search has
/// planned. That number starts again from the beginning when the search for the repair starts.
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

/// Like [`explain`], but it has no time limit, and does not search for festivals to cancel.
pub fn explain_verdict(calendar: &Calendar, tactic: Tactic) -> Explanation {
    let mut known = Explanation::default();
    let mut planner = Planner::new(calendar.rules(), tactic, Limits::NONE);
    known.stopped = fill_verdict(&mut known, calendar, &mut planner, &|_| ()).err();
    known
}

/// Fills in the whole explanation. Each result is stored in `known` as soon as it is found, so that
/// a later error does not lose it.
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
    // Any plan that is legal without the festivals gives a first repair: cancel the festivals that
    // it rains on. The calendar is infeasible, so the first lower bound is 1.
    let ignoring_festivals = checked_plan(blank_plan, &calendar.with_only([]))?;
    let repair = known.repair.insert(Repair::by(ignoring_festivals, calendar, 1));
    repair.minimise(calendar, planner, limits, progress)
}

/// Fills in everything except the repair of an infeasible calendar. For an infeasible calendar, it
/// returns a plan that ignores the festivals and covers as many days as the other rules allow. For
/// a feasible calendar, it returns an empty list.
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

/// Finds the clash. `plan` must be legal, and must end on the day before the first impossible day.
///
/// Each trial keeps only some of the festivals, and asks whether that day is still impossible.
/// `plan` stays legal when festivals are dropped, so a trial starts from it, and usually has to
/// change only its last days.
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
