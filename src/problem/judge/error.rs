//! The errors and warnings for a calendar file. An error quotes the faulty line, and marks the
//! place in it.

use std::fmt;

use super::MAX_DATA_SETS;
use crate::problem::text::{Line, Word};
use crate::problem::{Day, MAX_DAYS};

/// A harmless irregularity in a calendar file. All the calendars were still read completely.
///
/// A *title* is a line that is not data, such as `Sample Input`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputWarning {
    /// The titles above the first data set were skipped. The number is the last title's line
    /// number.
    TitlesAbove(usize),
    /// A title after the last data set was skipped, and so was everything below it. The number is
    /// the title's line.
    TitleBelow(usize),
    /// The last data set is complete, but the `0` that should end the input is missing.
    NoClosingZero,
}

impl fmt::Display for InputWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TitlesAbove(line) => write!(f, "skipped the title that ends on line {line}"),
            Self::TitleBelow(line) => {
                write!(f, "skipped the title on line {line} and all the lines below it")
            }
            Self::NoClosingZero => write!(f, "no closing 0 after the last data set"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the input is empty: expected a day count")]
    Empty,
    #[error(
        "found no data: every line has a letter or has no digit, so every line was skipped as a title"
    )]
    OnlyTitles,
    #[error("these bytes are not text; save the file as UTF-8")]
    NotText,
    #[error("`{0}` is not a day count: expected a whole number with no leading zero")]
    BadCount(String),
    #[error("the day count {0} exceeds the limit of {MAX_DAYS} days")]
    TooManyDays(String),
    #[error("the file exceeds the limit of {MAX_DATA_SETS} data sets")]
    TooManySets,
    #[error(
        "expected a day count, but found flags; does the data set above have more days than its day count says?"
    )]
    FlagsForCount,
    #[error(
        "the day count is missing above these flags; note that a line such as `7 days` is skipped as a title"
    )]
    NoCount,
    #[error(
        "expected a day count, but found a title with more data below it; remove this line, or start it with #"
    )]
    TitleForCount,
    #[error("`{0}` is not a flag: expected 0 or 1")]
    BadFlag(String),
    #[error(
        "flags with no separator between them must be one whole day, from village 1 to village {villages}; this word has {flags} flags"
    )]
    BadRun { flags: usize, villages: usize },
    #[error("the data set ends too early: its day count is {days}")]
    CutShort { days: usize },
    #[error(
        "a line must hold whole days of {villages} flags or one grid row of {columns}, but this line holds {flags}"
    )]
    RaggedLine { flags: usize, villages: usize, columns: usize },
    #[error("expected the day's next grid row after row {rows}, but this line holds whole days")]
    MissingRow { rows: usize },
    #[error("this line holds days after the last day of the data set")]
    PastLastDay,
    #[error("more input follows the 0 that ends the file; is a day count missing, or too small?")]
    AfterClosingZero,
}

/// The reason why a calendar file was refused. Its message quotes the faulty line, and marks the
/// place in it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    line: usize,
    set: usize,
    day: Option<Day>,
    cause: Cause,
    excerpt: String,
}

impl InputError {
    pub(super) fn new(line: Line, word: Word, set: usize, day: Option<Day>, cause: Cause) -> Self {
        let cause = if word.text.contains(['\0', '\u{fffd}']) { Cause::NotText } else { cause };
        InputError { line: line.number.max(1), set, day, cause, excerpt: excerpt(line, word) }
    }

    /// Formats the error message. If the error may come from reading the file with the wrong grid
    /// size, `advice` is added after the cause.
    pub(crate) fn message_with_grid_advice(&self, advice: &str) -> String {
        let of_grid = matches!(self.cause, Cause::BadRun { .. } | Cause::RaggedLine { .. });
        let day = self.day.map(|day| format!(", day {day}")).unwrap_or_default();
        let InputError { line, set, cause, excerpt, .. } = self;
        format!(
            "line {line}, data set {set}{day}: {cause}{}{excerpt}",
            if of_grid { advice } else { "" }
        )
    }

    /// Returns the number of the faulty line. The first line has the number 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message_with_grid_advice(""))
    }
}

/// Returns two lines to append to an error message. The first quotes the text around `word`, and
/// the second has `^` marks under the word.
fn excerpt(line: Line, word: Word) -> String {
    const CHARACTERS_EACH_SIDE: usize = 34;
    if line.text.is_empty() {
        return String::new();
    }
    let shown = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let (before, after) = line.text.split_at(word.offset);
    let hidden = before.chars().count().saturating_sub(CHARACTERS_EACH_SIDE);
    let mut text = String::from(if hidden > 0 { "…" } else { "" });
    text.extend(before.chars().skip(hidden).map(shown));
    let indent = " ".repeat(text.chars().count());
    text.extend(after.chars().take(CHARACTERS_EACH_SIDE).map(shown));
    text.extend(after.chars().nth(CHARACTERS_EACH_SIDE).map(|_| '…'));
    let carets = "^".repeat(word.text.chars().count().clamp(1, CHARACTERS_EACH_SIDE));
    format!("\n  | {}\n  | {indent}{carets}", text.trim_end())
}
