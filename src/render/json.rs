//! One JSON object a line. Keys may be added, never changed.

use std::io::{self, Write};

use serde::Serialize;

use crate::explain::Explanation;
use crate::problem::{Calendar, Day, Festival, Plan};
use crate::solver::Verdict;

#[derive(Serialize)]
struct Solved {
    set: usize,
    days: usize,
    feasible: Option<bool>,
    plan: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Explained {
    set: usize,
    days: usize,
    feasible: Option<bool>,
    first_impossible_day: Option<usize>,
    conflict: Option<Vec<Held>>,
    cancel: Option<Vec<Held>>,
    smallest: bool,
    plan: Option<Vec<usize>>,
    cancel_at_least: Option<usize>,
    rules_fail_on_day: Option<usize>,
}

#[derive(Serialize)]
struct Held {
    day: usize,
    village: usize,
}

pub fn verdict(
    set: usize,
    calendar: &Calendar,
    verdict: Option<&Verdict>,
    out: &mut impl Write,
) -> io::Result<()> {
    let feasible = verdict.map(|verdict| verdict.plan().is_some());
    let plan = verdict.and_then(Verdict::plan).map(villages);
    line(&Solved { set, days: calendar.day_count(), feasible, plan }, out)
}

pub fn explanation(
    set: usize,
    calendar: &Calendar,
    known: &Explanation,
    out: &mut impl Write,
) -> io::Result<()> {
    let repair = known.repair.as_ref();
    let object = Explained {
        set,
        days: calendar.day_count(),
        feasible: known.feasible,
        first_impossible_day: known.first_impossible_day.map(Day::number),
        conflict: known.conflict.as_deref().map(festivals),
        cancel: repair.map(|repair| festivals(&repair.cancel)),
        smallest: repair.is_some_and(|repair| repair.is_smallest()),
        plan: repair.map(|repair| villages(&repair.plan)),
        cancel_at_least: repair.map(|repair| repair.at_least),
        rules_fail_on_day: known.rules_fail_on.map(Day::number),
    };
    line(&object, out)
}

fn villages(plan: &Plan) -> Vec<usize> {
    plan.positions().iter().map(|position| position.top_left().number()).collect()
}

fn festivals(festivals: &[Festival]) -> Vec<Held> {
    festivals
        .iter()
        .map(|held| Held { day: held.day.number(), village: held.village.number() })
        .collect()
}

fn line(object: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
