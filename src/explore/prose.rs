//! Writes the page's descriptions of the puzzle and of each encoding. They are written here because
//! the page's script does not know the rules.
//!
//! A *window* is a run of days in which every village needs rain. The *spaced villages* are so far
//! apart that the cloud can rain on only one of them each day. `encodings/slack.md` explains how
//! the encoding `slack` counts the days that they need.

use itertools::Itertools;

use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Recipe, Span, slack};
use crate::explain::{self, Shortfall};
use crate::text::counted;

/// Returns the goal and the rules, with this calendar's numbers.
pub fn puzzle(span: &Span) -> String {
    let rules = span.rules();
    let (rows, columns) = rules.grid();
    let (height, width) = rules.cloud();
    let (days, start) = (counted(span.days.count(), "day"), rules.start());
    let moves = match rules.max_step() {
        0 => "It never moves".into(),
        step => format!(
            "On each later day it stays, or moves up to {} north, south, east or west",
            counted(step.min(rows.max(columns)), "square")
        ),
    };
    let dry = match span.window_ending(span.days.last) {
        Some(_) => {
            format!(", or stay dry for more than {} in a row", counted(rules.max_dry(), "day"))
        }
        None => format!(
            ". A village may stay dry for {}, so this calendar is too short to break that rule",
            counted(rules.max_dry(), "day")
        ),
    };
    format!(
        "Steer a {height}×{width} rain cloud over {rows}×{columns} villages for {days}, or show that it cannot be done. \
         On day 1 its top-left corner is over village {start}. {moves}. \
         No village may get rain on the day of its festival (★){dry}."
    )
}

/// Returns paragraphs that describe an encoding and its variables. `recipe` is `None` for a user's
/// formula.
pub fn note(span: &Span, recipe: Option<Recipe>) -> Vec<String> {
    let variables = "at(d,p) says that on day d the cloud's top-left corner is over village p.";
    let Some(Recipe { encoding, amo }) = recipe else {
        let user = "This formula is your own. Its auxiliary variables have the names that its variable map gives them. \
                    A variable with no name is shown by its number, as in aux(10). \
                    The reason shown for a clause is its line number in your file, and the comment above that line.";
        return vec![user.into(), variables.into()];
    };
    let window = counted(span.rules().max_dry().saturating_add(1), "day");
    let key_villages = span.geometry.key_villages();
    let key_villages_note = if key_villages.len() < span.rules().villages().count() {
        let listed = key_villages.iter().join(", ");
        format!(
            " The rule about rain is written only for villages {listed}: if each of them gets rain in every window of {window}, then so does every other village."
        )
    } else {
        String::new()
    };
    let tight = format!(
        "has clauses that say where the cloud can be on the next day, and clauses that say where it can be on \
         the day before. With both kinds, propagation finds more conclusions. If the cloud would rain on a festival \
         at some position, one clause rules that position out, and the other clauses do not mention it.{key_villages_note}"
    );
    let about = match encoding {
        Encoding::Direct => format!(
            "The encoding direct translates each rule into clauses in the simplest way. The rules are: the cloud has a fixed start, \
             no festival gets rain, the cloud has one position per day, each move is legal, \
             and each village gets rain in every window of {window}."
        ),
        Encoding::Tight => format!("The encoding tight {tight}"),
        Encoding::Counter => format!(
            "The encoding counter {tight} Auxiliary variables count the dry days: dry(d,v,k) says that village v \
             is dry on each of the k days that end with day d."
        ),
        Encoding::Slack => format!("The encoding slack {tight} {}", slack_counting_note(span)),
    };
    let auxiliaries = match amo {
        AtMostOne::Pairwise => None,
        AtMostOne::Sequential => Some(
            "Auxiliary variables ensure that the cloud has at most one position per day. \
             upto(d,p) says that the position on day d is p or has a lower number.",
        ),
        AtMostOne::Product => Some(
            "Auxiliary variables ensure that the cloud has at most one position per day. \
             The positions of day d are arranged in a table, which is different from the grid of villages. \
             row(d,i) says that the cloud's position is in row i of that table, and column(d,j) says that it is in column j. \
             At most one row and one column may be chosen.",
        ),
    };
    let spaced_count = span.geometry.spaced_villages().len();
    let counts_idle_days = encoding == Encoding::Slack
        && counted_window_length(span).is_some_and(|days| days >= spaced_count);
    let of_wet_villages = auxiliaries.filter(|_| counts_idle_days).map(|_| {
        "The same kind of variable also ensures that at most one spaced village gets rain on a day. \
         For day 3, the names of those variables have wet3 in place of the 3. They describe which spaced village gets rain on that day."
    });
    let of_the_amo = auxiliaries.into_iter().chain(of_wet_villages).map(String::from);
    [variables.into(), about].into_iter().chain(of_the_amo).collect()
}

/// Describes the clauses and variables that `slack` adds to `tight`.
fn slack_counting_note(span: &Span) -> String {
    let Some(days) = counted_window_length(span) else {
        return "For some puzzles, the encoding slack adds clauses that count days, but they would not help with this puzzle.".into();
    };
    let spaced = span.geometry.spaced_villages();
    let (count, list) = (spaced.len(), spaced.iter().join(", "));
    let bound = match days.checked_sub(count) {
        Some(spare) => format!(
            "A day of a window is idle if no spaced village gets its first rain of that window on that day. \
             The spaced villages need {count} of the {days} days, so at most {spare} can be idle. \
             wet(d,v) says that village v gets rain on day d. \
             idle(d,k) says that day d is idle in the window that starts k days before day d. \
             count(a,i,j) is about the i days in a row that start with day a. It says that at least j of them are idle."
        ),
        None => format!(
            "The spaced villages would need {count} days, so a window is too short. \
             watered(a) says that all the spaced villages get rain in the window that starts on day a."
        ),
    };
    format!(
        "The encoding also has clauses that count days. Villages {list} are called the spaced villages: they are so far \
         apart that the cloud never rains on two of them at once. Each of them needs rain in every window of {days} days in a row. {bound}"
    )
}

/// Returns the number of days in a window, or `None` if `slack` adds no counting clauses for this
/// calendar.
fn counted_window_length(span: &Span) -> Option<usize> {
    let window = span.window_ending(span.days.last)?;
    slack::adds_its_constraint(span.rules(), &span.geometry).then(|| window.count())
}

/// Returns a text that explains why it helps to count the days of rain that the spaced villages
/// need, as `slack` does. Returns `None` if `slack` adds no counting clauses for this calendar. The
/// page shows the text when a search in another encoding has many conflicts.
pub fn counting_argument(span: &Span, shortfall: Option<&Shortfall>) -> Option<String> {
    let days = counted_window_length(span)?;
    let Some(shortfall) = shortfall else {
        let villages = counted(span.geometry.spaced_villages().len(), "village");
        return Some(format!(
            "There are {villages} so far apart that the cloud never rains on two of them at once, \
             and each of them needs rain at least once in any {days} days in a row."
        ));
    };
    let mut words = Vec::new();
    explain::report::write_shortfall(shortfall, &mut words).ok()?;
    Some(String::from_utf8_lossy(&words).split_whitespace().join(" "))
}
