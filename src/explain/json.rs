//! The JSON form of an explanation. Users' scripts depend on these keys, so new keys may be added,
//! but existing keys must not change.

use serde::Serialize;

use super::Explanation;
use crate::problem::{Calendar, Day, Festival};
use crate::render::json::villages;

#[derive(Serialize)]
struct ExplanationJson {
    days: usize,
    feasible: Option<bool>,
    first_impossible_day: Option<usize>,
    conflict: Option<Vec<FestivalJson>>,
    cancel: Option<Vec<FestivalJson>>,
    smallest: bool,
    plan: Option<Vec<usize>>,
    cancel_at_least: Option<usize>,
    rules_fail_on_day: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<CountJson>,
}

#[derive(Serialize)]
struct CountJson {
    villages: Vec<usize>,
    first_day: usize,
    last_day: usize,
    useful_days: usize,
}

#[derive(Serialize)]
struct FestivalJson {
    day: usize,
    village: usize,
}

pub fn of(calendar: &Calendar, known: &Explanation) -> impl Serialize + use<> {
    let repair = known.repair.as_ref();
    ExplanationJson {
        days: calendar.day_count(),
        feasible: known.feasible,
        first_impossible_day: known.first_impossible_day.map(Day::number),
        conflict: known.conflict.as_deref().map(festivals),
        cancel: repair.map(|repair| festivals(&repair.cancel)),
        smallest: repair.is_some_and(|repair| repair.is_smallest()),
        plan: repair.map(|repair| villages(&repair.plan)),
        cancel_at_least: repair.map(|repair| repair.at_least),
        rules_fail_on_day: known.rules_fail_on.map(Day::number),
        count: known.shortfall.as_ref().map(|short| CountJson {
            villages: short.villages.iter().map(|village| village.number()).collect(),
            first_day: short.window.first.number(),
            last_day: short.window.last.number(),
            useful_days: short.usable_days,
        }),
    }
}

fn festivals(festivals: &[Festival]) -> Vec<FestivalJson> {
    festivals
        .iter()
        .map(|festival| FestivalJson {
            day: festival.day.number(),
            village: festival.village.number(),
        })
        .collect()
}
