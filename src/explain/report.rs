//! An explanation as text for people.

use std::io::{self, Write};

use itertools::Itertools;

use super::count::Shortfall;
use super::{Explanation, Repair};
use crate::problem::{Calendar, Day, Days, Festival};
use crate::render::{Scene, grids, phrases};
use crate::text::counted;

/// The most days that are drawn around a clash.
const MOST_DAYS_AROUND: usize = 28;
/// So many days before the impossible one are always drawn, if its window has them: a row in all.
const DAYS_BEFORE: usize = 6;
const VILLAGES_A_LINE: usize = 20;
/// A longer plan would make the report too long.
const LONGEST_PLAN: usize = 366;

/// It goes on from a heading, on the same line.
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
            "  The conflict is {count}: enough to make that day impossible, with none to spare."
        )?;
        phrases::festivals(clash, out)?;
    }
    if let Some(day) = known.rules_fail_on {
        writeln!(
            out,
            "  The rules are impossible from day {day} even with no festival, so cancelling cannot help."
        )?;
    }
    if let Some(shortfall) = &known.shortfall {
        write_shortfall(shortfall, out)?;
    }
    if let Some(repair) = &known.repair {
        write_repair(repair, out)?;
    }
    if known.stopped.is_some() {
        writeln!(out, "  The search stopped here; the rest is not known.")?;
    }
    if !clash.is_empty() {
        writeln!(out)?;
        let scene = Scene { clash, ..Scene::new(calendar, None) };
        grids::write(&scene, &days_around(clash, day, calendar), out)?;
    }
    writeln!(out)
}

pub fn write_shortfall(shortfall: &Shortfall, out: &mut impl Write) -> io::Result<()> {
    let Shortfall { villages, window, useful_days } = shortfall;
    let (count, days) = (counted(villages.len(), "village"), counted(*useful_days, "day"));
    writeln!(
        out,
        "  A count alone rules it out. The cloud cannot rain on two of these {count} at once:"
    )?;
    let lines = villages.chunks(VILLAGES_A_LINE).map(|line| line.iter().join(" "));
    writeln!(out, "    {}.", lines.format("\n    "))?;
    let of_use = if *useful_days < window.count() { " on which any of them can" } else { "" };
    writeln!(out, "  Each must get rain on {window}, and that is only {days}{of_use}.")
}

fn write_repair(repair: &Repair, out: &mut impl Write) -> io::Result<()> {
    let count = counted(repair.cancel.len(), "festival");
    if repair.is_smallest() {
        writeln!(out, "  The repair is to cancel {count}, which is proved smallest.")?;
    } else {
        let at_least = repair.at_least;
        writeln!(
            out,
            "  One repair is to cancel {count}, not proved smallest: at least {at_least} must go."
        )?;
    }
    phrases::festivals(&repair.cancel, out)?;
    if repair.plan.positions().len() > LONGEST_PLAN {
        return writeln!(
            out,
            "  The plan that then works is too long to show; the JSON form has it."
        );
    }
    writeln!(out, "  This plan then works:")?;
    phrases::plan(repair.plan.positions(), out)
}

/// The window that ends on `last` and all days since the clash began or, where those are too
/// many, the latest of the clash's own days.
fn days_around(clash: &[Festival], last: Day, calendar: &Calendar) -> Vec<Day> {
    let own = clash.iter().map(|festival| festival.day).chain([last]).dedup();
    let window = last.back(calendar.rules().max_dry().min(DAYS_BEFORE)).unwrap_or(Day::FIRST);
    let all = Days::new(own.clone().fold(window, Day::min), last);
    if all.count() <= MOST_DAYS_AROUND {
        all.iter().collect()
    } else {
        own.tail(MOST_DAYS_AROUND).collect()
    }
}

/// What a picture of the explanation shows.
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
