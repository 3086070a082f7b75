//! Reads a calendar file as a stream of numbers. If a data set's day count is alone on its line,
//! the reader also checks that each line of that data set holds whole days or one row of the grid.
//! `mod.rs` describes the format, and `title.rs` describes the *titles*, which are the lines that
//! the reader skips.

use super::MAX_DATA_SETS;
use super::error::{Cause, InputError, InputWarning};
use super::layout::{self, LineError};
use super::number::{day_count, is_flags};
use super::partial_data_set::PartialDataSet;
use super::title::{self, is_title};
use crate::problem::text::{self, Line, Word};
use crate::problem::{Calendar, Day, Rules};

/// The contents of a calendar file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// One calendar for each data set, in the order of the file.
    pub calendars: Vec<Calendar>,
    /// Warnings about lines that were skipped, or about a missing closing `0`.
    pub warnings: Vec<InputWarning>,
    /// The number of data sets in the file, including any that were not kept.
    pub(crate) sets_read: usize,
}

/// Reads calendars in the judge's format, which is the input format of the contest problem.
///
/// The text has any number of data sets, and then a closing `0`. A data set is a number of days,
/// and then one flag for each day and village. The flag is 1 for a festival, and 0 otherwise. The
/// reader also accepts common variations, such as commas between the numbers, `#` comments, and
/// headings above or below the data.
///
/// # Errors
///
/// Fails at the first mistake in the text, or if there are more than a million data sets. No
/// calendars are returned in that case, because a mistake may mean that the earlier data sets were
/// misread too.
pub fn read_calendars(text: &str, rules: Rules) -> Result<Input, InputError> {
    read_some_calendars(text, rules, None)
}

/// Like [`read_calendars`]. If `only` is given, the whole text is still checked, but only the data
/// set with that number is kept. Data sets are numbered from 1.
pub fn read_some_calendars(
    text: &str,
    rules: Rules,
    only: Option<usize>,
) -> Result<Input, InputError> {
    let input = Input::default();
    let mut reader =
        Reader { rules, only, input, current: None, closed: false, checks_line_breaks: false };
    let mut lines = text::lines(text).peekable();

    let title = std::iter::from_fn(|| lines.next_if(|&line| is_title(line, &rules))).last();
    reader.input.warnings.extend(title.map(|line| InputWarning::TitlesAbove(line.number)));
    if lines.peek().is_none() {
        let cause = if title.is_some() { Cause::OnlyTitles } else { Cause::Empty };
        return Err(reader.refuse(title.unwrap_or_default(), cause));
    }

    let mut last = Line::default();
    while let Some(line) = lines.next() {
        if reader.current.is_none() {
            let from_here = std::iter::once(line).chain(lines.clone());
            if let Some(title) = reader.closing_title(line, from_here.clone())? {
                reader.input.warnings.push(InputWarning::TitleBelow(title));
                break;
            }
            reader.expect_a_count(line, from_here)?;
        }
        reader.read_line(line)?;
        last = line;
    }
    reader.finish(last)
}

struct Reader {
    rules: Rules,
    only: Option<usize>,
    input: Input,
    /// The data set that is being read, or `None` between data sets.
    current: Option<PartialDataSet>,
    /// Whether the closing `0` has been read.
    closed: bool,
    /// Whether the latest day count was alone on its line. If it was, the line breaks of its data
    /// set are checked.
    checks_line_breaks: bool,
}

impl Reader {
    /// Checks whether the data ends before `line`, and if so, returns the line number of the title
    /// that ends it. That title is either `line` itself, or a `#` comment above `line` that is
    /// really a Markdown heading. Fails if skipping the rest of the file could lose a data set.
    ///
    /// It is called only between data sets. `from_here` has `line` and all later lines.
    fn closing_title<'a>(
        &self,
        line: Line,
        from_here: impl Iterator<Item = Line<'a>> + Clone,
    ) -> Result<Option<usize>, InputError> {
        if is_title(line, &self.rules) {
            if !self.closed && title::may_hide_a_day(from_here, &self.rules) {
                return Err(self.refuse(line, Cause::TitleForCount));
            }
            return Ok(Some(line.number));
        }
        let sets = self.input.sets_read;
        // If exactly one data set has been read, a `0` has two possible meanings. It may be the
        // closing `0`, or it may be that data set's expected output, which the user has pasted
        // below the data. The reader treats it as the closing `0`.
        let is_closing_zero = !self.closed && sets == 1 && line.first_word().text == "0";
        let is_heading =
            |_: &usize| !is_closing_zero && title::are_the_answers(from_here, sets, &self.rules);
        Ok(line.comment_above.filter(is_heading))
    }

    /// Fails if `line` should start with a day count, but holds flags. Without this check, the
    /// first flag would be read as a day count. It is called only between data sets.
    fn expect_a_count<'a>(
        &self,
        line: Line,
        from_here: impl Iterator<Item = Line<'a>>,
    ) -> Result<(), InputError> {
        if self.closed {
            Ok(())
        } else if self.checks_line_breaks && layout::is_day_or_row(line, &self.rules) {
            Err(self.refuse(line, Cause::FlagsForCount))
        } else if layout::day_count_is_missing(from_here, &self.rules) {
            Err(self.refuse(line, Cause::NoCount))
        } else {
            Ok(())
        }
    }

    fn read_line(&mut self, line: Line) -> Result<(), InputError> {
        if self.current.as_mut().is_some_and(|set| set.take_plain_day(line)) {
            self.close_if_complete();
            return Ok(());
        }
        if let Some(set) = self.current.as_ref().filter(|_| self.checks_line_breaks) {
            layout::check_flag_line(line, set).map_err(|error| self.error(line, error))?;
        }
        for word in line.words() {
            let taken = match &mut self.current {
                Some(set) => set.take_word(word),
                None => self.take_count(line, word),
            };
            taken.map_err(|cause| self.error(line, LineError { cause, word, flags_before: 0 }))?;
            self.close_if_complete();
        }
        Ok(())
    }

    /// Reads a day count and starts its data set, or reads the closing `0`.
    fn take_count(&mut self, line: Line, count: Word) -> Result<(), Cause> {
        if self.closed {
            return Err(Cause::AfterClosingZero);
        }
        let digits = count.text.len();
        let is_a_day = digits > 1 && digits == self.rules.village_count() && is_flags(count);
        let days = day_count(count)
            .map_err(|cause| if is_a_day { Cause::FlagsForCount } else { cause })?;
        if days > 0 && self.input.calendars.len() == MAX_DATA_SETS {
            return Err(Cause::TooManySets);
        }
        self.current = Day::new(days).map(|last| PartialDataSet::new(self.rules, last));
        self.closed = days == 0;
        self.checks_line_breaks = line.lone_word().is_some();
        Ok(())
    }

    fn close_if_complete(&mut self) {
        let Some(complete) = self.current.take_if(|set| set.is_complete()) else { return };
        self.input.sets_read += 1;
        if self.only.is_none_or(|only| only == self.input.sets_read) {
            self.input.calendars.push(complete.calendar);
        }
    }

    fn finish(mut self, last: Line) -> Result<Input, InputError> {
        if let Some(set) = &self.current {
            let cause = Cause::CutShort { days: set.days };
            return Err(self.error(last, LineError { cause, word: last.end(), flags_before: 0 }));
        }
        if !self.closed {
            self.input.warnings.push(InputWarning::NoClosingZero);
        }
        Ok(self.input)
    }

    fn refuse(&self, line: Line, cause: Cause) -> InputError {
        self.error(line, LineError { cause, word: line.first_word(), flags_before: 0 })
    }

    fn error(&self, line: Line, LineError { cause, word, flags_before }: LineError) -> InputError {
        let day = self.current.as_ref().map(|set| set.day_of(flags_before));
        InputError::new(line, word, self.input.sets_read + 1, day, cause)
    }
}
