//! Puts the counting argument of the encoding `slack` into words. The output prints it under the
//! label `count`.
//!
//! The *spaced villages* are so far apart that the cloud never covers two of them. Each of them
//! needs rain in every *window*, which is any `max_dry + 1` days in a row. So each spaced village
//! gets its first rain of the window on a different day. The window's other days are *idle*. There
//! can be at most as many idle days as the window's length minus the number of spaced villages, and
//! `slack` has clauses that say so. The reason for those clauses is not obvious, so a report
//! explains it once, before the steps.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::Argument;
use crate::encoding::{ClauseKind, Encoding, Notes, Span};
use crate::problem::Days;
use crate::text::counted;

/// The counting argument that a proof uses. It is also the value of the JSON key `count`.
#[derive(Serialize)]
pub struct CountingArgument {
    /// The name of the encoding whose formula the steps refer to, which is always `slack`.
    encoding: &'static str,
    /// The numbers of the spaced villages.
    villages: Vec<usize>,
    /// The first and the last day of each window whose limit on idle days the proof uses.
    windows: Vec<[usize; 2]>,
    /// How many of a window's days may be idle. A negative number means that a window has fewer
    /// days than there are spaced villages.
    spare_days: isize,
    /// The counting argument as text.
    pub says: String,
    /// The numbers of the steps whose clauses limit the idle days.
    pub steps: Vec<usize>,
}

impl CountingArgument {
    /// Describes the counting that `argument` uses. Returns `None` if it uses no clause that limits
    /// idle days.
    pub fn of(span: &Span, argument: &Argument, notes: &Notes) -> Option<CountingArgument> {
        let mut windows = BTreeMap::new();
        let mut steps = Vec::new();
        for step in argument.proof.steps() {
            let Some(index) = argument.rule_index(step) else { continue };
            let topic = notes.reasons[&index].topic;
            if let ClauseKind::IdleBound { window: first } = topic.kind {
                let window = Days::new(first, topic.day);
                windows.insert(window.first, window);
                steps.push(step.number());
            }
        }

        let windows = windows.into_values().collect_vec();
        let villages = span.geometry.spaced_villages().iter().map(|it| it.number()).collect_vec();
        let spare_days = windows.first()?.count().cast_signed() - villages.len().cast_signed();
        let says = in_words(&villages, &windows, spare_days);
        let windows =
            windows.iter().map(|days| [days.first.number(), days.last.number()]).collect();
        Some(CountingArgument {
            encoding: Encoding::Slack.name(),
            villages,
            windows,
            spare_days,
            says,
            steps,
        })
    }
}

fn in_words(villages: &[usize], windows: &[Days], spare_days: isize) -> String {
    let (spaced, length) = (villages.len(), counted(windows[0].count(), "day"));
    let apart =
        format!("no position rains on two of the {spaced} villages {}", villages.iter().join(" "));
    let windows = windows.iter().join(", and during ");
    let conclusion = match usize::try_from(spare_days) {
        Err(_) => {
            format!("That takes {spaced} different days, but such a period has only {length}")
        }
        Ok(spare) => format!(
            "That takes {spaced} of the {length}. So at most {spare} of the days can be idle. A day is idle if none of those villages gets its first rain of the period on that day"
        ),
    };
    format!("{apart}. Each of them must get rain at least once during {windows}. {conclusion}")
}
