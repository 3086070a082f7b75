//! Writes an explanation as text for people. `mod.rs` explains the terms *clash* and *repair*.

use std::io::{self, Write};

use itertools::Itertools;

use super::count::Shortfall;
use super::{Explanation, Repair};
use crate::problem::{Calendar, Day, Days, Festival};
use crate::render::{Scene, grids, phrases};
use crate::text::counted;

/// The largest number of days whose grids are drawn to show a clash.
const MOST_DAYS_AROUND: usize = 28;
/// The drawing normally includes at least this many days before the impossible day, or `max_dry`
/// days if that is fewer. With the impossible day itself, they fill one row of grids.
const DAYS_BEFORE: usize = 6;
const VILLAGES_PER_LINE: usize = 20;
/// A plan with more days than this is not shown, because it would make the report too long.
const LONGEST_PLAN: usize = 366;

/// Writes the report for one calendar. The caller has already written the start of the first line,
/// such as `data set 3: `.
pub fn write(calendar: &Calendar, known: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let length = counted(calendar.day_count(), "day");
    let Some(day) = known.first_impossible_day else {
        return match known.feasible {
            Some(_) => writeln!(out, "feasible ({length})"),
            None => writeln!(out, "? ({length})"),
        };
    };
    writeln!(out, "infeasible ({length})")?;
    writeln!(out, "  The first impossible day is day {day}.")?;

    let clash = known.conflict.as_deref().unwrap_or_default();
    if !clash.is_empty() {
        let count = counted(clash.len(), "festival");
        writeln!(
            out,
            "  The clash is a set of {count} that makes that day impossible. Every festival in the set is needed for that."
        )?;
        phrases::festivals(clash, out)?;
    }
    if let Some(day) = known.rules_fail_on {
        writeln!(
            out,
            "  Even with no festivals, no legal plan reaches day {day}, so cancelling festivals cannot help."
        )?;
    }
    if let Some(shortfall) = &known.shortfall {
        write_shortfall(shortfall, out)?;
    }
    if let Some(repair) = &known.repair {
        write_repair(repair, out)?;
    }
    if known.stopped.is_some() {
        writeln!(out, "  The search stopped early, so this explanation is not complete.")?;
    }
    if !clash.is_empty() {
        writeln!(out)?;
        let scene = Scene { clash, ..Scene::new(calendar, None) };
        grids::write(&scene, &days_around(clash, day, calendar), out)?;
    }
    writeln!(out)
}

/// Writes the counting argument of `count.rs`, which shows that a calendar is infeasible.
pub fn write_shortfall(shortfall: &Shortfall, out: &mut impl Write) -> io::Result<()> {
    let Shortfall { villages, window, usable_days } = shortfall;
    if let [village] = villages[..] {
        return writeln!(
            out,
            "  Village {village} needs rain at least once during {window}, but no allowed position covers it in this period."
        );
    }
    let (count, days) = (counted(villages.len(), "village"), counted(*usable_days, "day"));
    writeln!(
        out,
        "  Counting the days shows that there is no plan. The cloud cannot rain on two of these {count} at once:"
    )?;
    let lines = villages.chunks(VILLAGES_PER_LINE).map(|line| line.iter().join(" "));
    writeln!(out, "    {}.", lines.format("\n    "))?;
    let shortage = if *usable_days == 0 {
        "rain on these villages is possible on no day of this period".into()
    } else if *usable_days < window.count() {
        format!("rain on these villages is possible on only {days} of this period")
    } else {
        format!("this period has only {days}")
    };
    writeln!(out, "  Each of them needs rain at least once during {window}.")?;
    writeln!(out, "  That takes {} different days, but {shortage}.", villages.len())
}

fn write_repair(repair: &Repair, out: &mut impl Write) -> io::Result<()> {
    let count = counted(repair.cancel.len(), "festival");
    if repair.is_smallest() {
        writeln!(
            out,
            "  A smallest repair is to cancel {count}. It is proved that no repair cancels fewer."
        )?;
    } else {
        let at_least = repair.at_least;
        writeln!(
            out,
            "  One repair is to cancel {count}. A smaller repair may exist, but every repair cancels at least {at_least}."
        )?;
    }
    phrases::festivals(&repair.cancel, out)?;
    if repair.plan.positions().len() > LONGEST_PLAN {
        return writeln!(
            out,
            "  The plan for the repaired calendar is too long to show; it is in the JSON output."
        );
    }
    writeln!(out, "  After the repair, this plan is legal:")?;
    phrases::plan(repair.plan.positions(), out)
}

/// Chooses the days to draw, where `last` is the first impossible day. Normally the days run from
/// the clash's first festival to `last`, but they start earlier if that gives too few days (see
/// [`DAYS_BEFORE`]). If there would be more than [`MOST_DAYS_AROUND`] days, only `last` and the
/// latest days that have a festival of the clash are drawn.
fn days_around(clash: &[Festival], last: Day, calendar: &Calendar) -> Vec<Day> {
    let clash_days = clash.iter().map(|festival| festival.day).chain([last]).dedup();
    let lead_in = last.back(calendar.rules().max_dry().min(DAYS_BEFORE)).unwrap_or(Day::FIRST);
    let all = Days::new(clash_days.clone().fold(lead_in, Day::min), last);
    if all.count() <= MOST_DAYS_AROUND {
        all.iter().collect()
    } else {
        clash_days.tail(MOST_DAYS_AROUND).collect()
    }
}

/// Returns the things to draw in a picture of the explanation.
pub fn scene<'a>(calendar: &'a Calendar, explanation: &'a Explanation) -> Scene<'a> {
    let repair = explanation.repair.as_ref();
    Scene {
        calendar,
        plan: repair.map(|repair| &repair.plan),
        first_impossible_day: explanation.first_impossible_day,
        clash: explanation.conflict.as_deref().unwrap_or_default(),
        cancel: repair.map_or(&[], |repair| &repair.cancel),
    }
}
