//! Explains a 0: when it goes wrong, which festivals clash, and the fewest to cancel.

mod cores;
#[cfg(feature = "cli")]
pub mod json;
mod repair;
#[cfg(feature = "cli")]
pub mod report;
#[cfg(test)]
mod tests;

pub use repair::Repair;

use crate::encoding::Recipe;
use crate::problem::{Calendar, Day, Festival};
use crate::solver::{Deadline, Planner, SolveError, irreducible};

/// What is known of a calendar. All of it is known unless `stopped` says why not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it has a legal plan.
    pub feasible: Option<bool>,
    /// The last day of its shortest beginning that has no plan.
    pub first_impossible_day: Option<Day>,
    /// Festivals that alone make that day impossible, and from which none can be dropped.
    pub conflict: Option<Vec<Festival>>,
    /// The first of the calendar's days that is impossible even with no festival.
    pub rules_fail_on: Option<Day>,
    /// The fewest festivals to cancel. There is no repair where the rules fail.
    pub repair: Option<Repair>,
    /// Why the search ended early.
    pub stopped: Option<SolveError>,
}

pub fn explain(calendar: &Calendar, recipe: Recipe, deadline: Deadline) -> Explanation {
    let mut known = Explanation::default();
    known.stopped = fill(&mut known, calendar, recipe, deadline, true).err();
    known
}

/// As [`explain`], but with no search for festivals to cancel.
pub fn explain_verdict(calendar: &Calendar, recipe: Recipe) -> Explanation {
    let mut known = Explanation::default();
    known.stopped = fill(&mut known, calendar, recipe, Deadline::NEVER, false).err();
    known
}

fn fill(
    known: &mut Explanation,
    calendar: &Calendar,
    recipe: Recipe,
    deadline: Deadline,
    with_repair: bool,
) -> Result<(), SolveError> {
    let mut planner = Planner::new(calendar.rules(), recipe, deadline);
    known.first_impossible_day = planner.first_impossible_day(calendar, &|_| ())?;
    let Some(day) = known.first_impossible_day else {
        known.repair = Some(Repair::by(planner.finish(calendar)?, calendar, 0));
        (known.feasible, known.conflict) = (Some(true), Some(Vec::new()));
        return Ok(());
    };
    known.feasible = Some(false);
    known.conflict = Some(conflict(calendar, day, planner)?);

    let empty = calendar.with_only([]);
    let mut planner = Planner::new(calendar.rules(), recipe, deadline);
    known.rules_fail_on = planner.first_impossible_day(&empty, &|_| ())?;
    if known.rules_fail_on.is_none() && with_repair {
        let repair = known.repair.insert(Repair::by(planner.finish(&empty)?, calendar, 1));
        repair.minimise(calendar, recipe, deadline)?;
    }
    Ok(())
}

/// `planner` has a plan up to the day before `day`. That plan stays legal when festivals are
/// dropped, so each trial only has to look as far back as the trouble goes.
fn conflict(
    calendar: &Calendar,
    day: Day,
    mut planner: Planner,
) -> Result<Vec<Festival>, SolveError> {
    let latest_first: Vec<_> =
        calendar.festivals().rev().filter(|festival| festival.day <= day).collect();
    let clash = |held: &[Festival]| {
        planner.can_go_on(&calendar.with_only(held.iter().copied())).map(|can| !can)
    };
    let mut conflict = irreducible(&latest_first, clash)?;
    conflict.sort();
    Ok(conflict)
}
