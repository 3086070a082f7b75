//! Checks the line breaks in a calendar file. If they were ignored, a file that lacks one number
//! could be read as a different valid input, because all the later numbers would shift by one
//! place.

use super::error::Cause;
use super::number::{day_count, is_flag, is_flags};
use super::partial_data_set::PartialDataSet;
use crate::problem::text::{Line, Word};
use crate::problem::{Rules, printable};

/// A mistake in a line, and the word at which the mistake is.
pub struct LineError<'a> {
    pub cause: Cause,
    pub word: Word<'a>,
    /// The number of flags between the reader's current place and `word`. It is used to work out
    /// the day that the error message names.
    pub flags_before: usize,
}

/// Checks that a line of flags holds either whole days or one row of the grid. This is required
/// only in a data set whose day count was alone on its line.
pub fn check_flag_line<'a>(line: Line<'a>, set: &PartialDataSet) -> Result<(), LineError<'a>> {
    let rules = set.calendar.rules();
    let villages = rules.village_count();
    let columns = rules.grid().1;
    let error = |cause, word| Err(LineError { cause, word, flags_before: 0 });

    let stray = line.words().find(|&word| !is_flags(word));
    let flags = line.words().take_while(|&word| is_flags(word)).map(|word| word.text.len()).sum();
    let days_left = set.days - set.days_read;

    if stray.is_none() && (flags == columns || flags == villages && set.flags_read == 0) {
        Ok(())
    } else if is_lone_count(line) {
        error(Cause::CutShort { days: set.days }, line.first_word())
    } else if let Some(word) = stray {
        Err(LineError { cause: Cause::BadFlag(printable(word.text)), word, flags_before: flags })
    } else if !flags.is_multiple_of(villages) {
        error(Cause::RaggedLine { flags, villages, columns }, line.end())
    } else if set.flags_read > 0 {
        error(Cause::MissingRow { rows: set.flags_read / columns }, line.first_word())
    } else if flags / villages > days_left {
        error(Cause::PastLastDay, line.first_word())
    } else {
        Ok(())
    }
}

/// Returns whether `line` consists of separate flags, and holds exactly one day or one row of the
/// grid.
pub fn is_day_or_row(line: Line, rules: &Rules) -> bool {
    separate_flag_count(line)
        .is_some_and(|flags| flags == rules.village_count() || flags == rules.grid().1)
}

/// Returns whether `lines`, which should start with a day count, look like a data set whose day
/// count is missing. They do if they start with lines that hold whole days or grid rows, and the
/// line after those holds only a day count or the closing `0`.
///
/// A valid file may have a line break after every N numbers, where N is the number of villages. Its
/// lines then look like days too. But its first line includes the day count, so all the later
/// numbers are shifted by one place, and a line normally does not end where a data set ends. So
/// this function normally returns false for such a file.
pub fn day_count_is_missing<'a>(lines: impl Iterator<Item = Line<'a>>, rules: &Rules) -> bool {
    let villages = rules.village_count();
    // A valid line may hold several data sets that each have one day. Their day counts are 1, so
    // the line looks like a line of flags. Such a line has `villages + 1` numbers per data set. So
    // a line is not treated as whole days if its count of numbers is a multiple of `villages + 1`.
    let whole_days =
        |flags: usize| flags.is_multiple_of(villages) && !flags.is_multiple_of(villages + 1);
    let is_days_or_row =
        |line| is_day_or_row(line, rules) || separate_flag_count(line).is_some_and(whole_days);
    let mut others = lines.enumerate().filter(|&(_, line)| !is_days_or_row(line));
    others.next().is_some_and(|(index, line)| index > 0 && is_lone_count(line))
}

/// Returns the number of flags in the line, if the line has two or more words and each word is a
/// single flag. Otherwise it returns `None`.
fn separate_flag_count(line: Line) -> Option<usize> {
    let flags = line.words().try_fold(0, |flags, word| is_flag(word).then_some(flags + 1));
    flags.filter(|&flags| flags > 1)
}

/// Returns whether the line holds only a day count, or only the closing `0`.
fn is_lone_count(line: Line) -> bool {
    line.lone_word().is_some_and(|word| day_count(word).is_ok())
}
