//! What line ends say. As a bare stream of numbers, a file with one too few can be another file.

use super::error::Cause;
use super::number::{day_count, is_flag, is_flags};
use super::open_set::OpenSet;
use crate::problem::text::{Line, Word};
use crate::problem::{Rules, printable};

/// What is wrong with a line, and where.
pub struct LineError<'a> {
    pub cause: Cause,
    pub word: Word<'a>,
    /// How many of the line's flags come before it.
    pub ahead: usize,
}

/// For a data set whose count stood alone: each line must be whole days, or one grid row.
pub fn check_flag_line<'a>(line: Line<'a>, set: &OpenSet) -> Result<(), LineError<'a>> {
    let rules = set.calendar.rules();
    let villages = rules.village_count();
    let columns = rules.grid().1;
    let error = |cause, word| Err(LineError { cause, word, ahead: 0 });

    let stray = line.words().find(|&word| !is_flags(word));
    let flags = line.words().take_while(|&word| is_flags(word)).map(|word| word.text.len()).sum();
    let days_left = set.days - set.days_read;

    if stray.is_none() && (flags == columns || flags == villages && set.flags_read == 0) {
        Ok(())
    } else if is_lone_count(line) {
        error(Cause::CutShort { days: set.days }, line.first_word())
    } else if let Some(word) = stray {
        Err(LineError { cause: Cause::BadFlag(printable(word.text)), word, ahead: flags })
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

/// Whether `line` is just one day or one grid row.
pub fn is_day_or_row(line: Line, rules: &Rules) -> bool {
    spaced_flags(line)
        .is_some_and(|flags| flags == rules.village_count() || flags == rules.grid().1)
}

/// Whether `lines`, which should start with a day count, are laid out as a data set that has lost
/// it: lines of days or rows, and then the next count on a line of its own. A file that is merely
/// folded at that width does not end its lines so.
pub fn lack_their_count<'a>(lines: impl Iterator<Item = Line<'a>>, rules: &Rules) -> bool {
    let villages = rules.village_count();
    // Data sets of one day, each with its count, are all 0s and 1s too.
    let whole_days =
        |flags: usize| flags.is_multiple_of(villages) && !flags.is_multiple_of(villages + 1);
    let is_laid_out =
        |line| is_day_or_row(line, rules) || spaced_flags(line).is_some_and(whole_days);
    let mut others = lines.enumerate().filter(|&(_, line)| !is_laid_out(line));
    others.next().is_some_and(|(index, line)| index > 0 && is_lone_count(line))
}

/// How many flags the line has, if it is two or more single flags and nothing else.
fn spaced_flags(line: Line) -> Option<usize> {
    let flags = line.words().try_fold(0, |flags, word| is_flag(word).then_some(flags + 1));
    flags.filter(|&flags| flags > 1)
}

fn is_lone_count(line: Line) -> bool {
    line.lone_word().is_some_and(|word| day_count(word).is_ok())
}
