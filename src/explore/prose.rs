//! What the page says of the puzzle and of each encoding. Its script has no such text.

use itertools::Itertools;

use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Recipe, Span, slack};
use crate::explain::{self, Shortfall};
use crate::text::counted;

/// The goal and the rules, with this calendar's numbers.
pub fn puzzle(span: &Span) -> String {
    let rules = span.rules();
    let (rows, columns) = rules.grid();
    let (height, width) = rules.cloud();
    let (days, start) = (counted(span.days.count(), "day"), rules.start());
    let moves = match rules.max_step() {
        0 => "It never moves".into(),
        step => format!(
            "Each later day it stays, or moves up to {} north, south, east or west",
            counted(step.min(rows.max(columns)), "square")
        ),
    };
    let dry = match span.window_ending(span.days.last) {
        Some(_) => {
            format!(", or go more than {} in a row without rain", counted(rules.max_dry(), "day"))
        }
        None => format!(
            ". A village may stay dry for {}, so here none is dry for too long",
            counted(rules.max_dry(), "day")
        ),
    };
    format!(
        "Steer a {height}×{width} rain cloud over {rows}×{columns} villages for {days}, or show that it cannot be done. \
         On day 1 its top-left corner is over village {start}. {moves}. \
         No village may get rain on the day of its festival (★){dry}."
    )
}

/// A few paragraphs that define the words and the auxiliary variables of a formula's reasons.
pub fn note(span: &Span, recipe: Option<Recipe>) -> Vec<String> {
    let variables = "at(d,p) says that on day d the cloud's top-left corner is over village p.";
    let Some(Recipe { encoding, amo }) = recipe else {
        let user = "This formula is your own. Its other variables have the names in its variable map; variable 10 with no name is aux(10). A \
                   clause's reason is its line and the comment above it.";
        return vec![user.into(), variables.into()];
    };
    let window = counted(span.rules().max_dry().saturating_add(1), "day");
    let key_villages = span.geometry.key_villages();
    let watched = if key_villages.len() < span.rules().villages().count() {
        let listed = key_villages.iter().join(", ");
        format!(
            " Only villages {listed} must be watched: if they get rain in every {window} in a row, so do all."
        )
    } else {
        String::new()
    };
    let tight = format!(
        "states each move in both directions of time, so that more follows from a guess. A position that \
         would wet a festival is left out of the other clauses.{watched}"
    );
    let about = match encoding {
        Encoding::Direct => format!(
            "direct states each rule as it stands: the start, the festivals, one position a day, the moves, \
             and rain on each village in every {window} in a row."
        ),
        Encoding::Tight => format!("tight {tight}"),
        Encoding::Counter => format!(
            "counter {tight} It keeps count with auxiliary variables: dry(d,v,k) says that by day d village v \
             has been dry for k days or more."
        ),
        Encoding::Slack => format!("slack {tight} {}", slack_counting_note(span)),
    };
    let auxiliaries = match amo {
        AtMostOne::Pairwise => None,
        AtMostOne::Sequential => Some(
            "To keep the cloud in one place, upto(d,p) says that day d's position is p or has a lower number.",
        ),
        AtMostOne::Product => Some(
            "To keep the cloud in one place, day d's positions are written in a table, which is not the grid. \
             row(d,i) says that the cloud's position is in row i of that table, and column(d,j) that it is in column j. \
             At most one row and one column may be chosen.",
        ),
    };
    let spaced_count = span.geometry.spaced_villages().len();
    let counts_idle_days = encoding == Encoding::Slack
        && counted_window_length(span).is_some_and(|days| days >= spaced_count);
    let of_wet_villages = auxiliaries.filter(|_| counts_idle_days).map(|_| {
        "With wet3 in place of the day, such a variable says the same of the spaced village that gets rain on day 3."
    });
    let of_the_amo = auxiliaries.into_iter().chain(of_wet_villages).map(String::from);
    [variables.into(), about].into_iter().chain(of_the_amo).collect()
}

fn slack_counting_note(span: &Span) -> String {
    let Some(days) = counted_window_length(span) else {
        return "It can also count days, but here that would not help, so it does not.".into();
    };
    let spaced = span.geometry.spaced_villages();
    let (count, list) = (spaced.len(), spaced.iter().join(", "));
    let bound = match days.checked_sub(count) {
        Some(spare) => format!(
            "That takes {count} of the {days} days, so at most {spare} can be idle: water no spaced village that is \
             still dry in that window. wet(d,v) says that v gets rain on day d; idle(d,k), that day d is idle in the \
             window that starts k days earlier; count(a,i,j), that j or more of the i days from day a are idle."
        ),
        None => format!(
            "That would take {count} days, and watered(a) says that the window from day a manages it."
        ),
    };
    format!(
        "It also counts. The spaced villages, {list}, are so far apart that the cloud never rains on two at once, \
         and each needs rain in every window of {days} days in a row. {bound}"
    )
}

/// The days of a window, where `slack` counts them.
fn counted_window_length(span: &Span) -> Option<usize> {
    let window = span.window_ending(span.days.last)?;
    slack::is_worth_counting(span.rules(), &span.geometry).then(|| window.count())
}

/// The counting argument that a slow run is missing, where `slack` would count.
pub fn counting_argument(span: &Span, shortfall: Option<&Shortfall>) -> Option<String> {
    let days = counted_window_length(span)?;
    let Some(shortfall) = shortfall else {
        let villages = counted(span.geometry.spaced_villages().len(), "village");
        return Some(format!(
            "The cloud cannot rain on two of some {villages} at once, and each must get rain in any {days} days."
        ));
    };
    let mut words = Vec::new();
    explain::report::write_shortfall(shortfall, &mut words).ok()?;
    Some(String::from_utf8_lossy(&words).split_whitespace().join(" "))
}
