//! Reads calendars as a stream of numbers, and holds a data set to its lines where it has them.

use super::error::{Cause, InputError, InputWarning};
use crate::problem::text::{self, Line, Word};
use crate::problem::{Calendar, Day, Festival, MAX_DAYS, Rules, Village, printable};

/// What a calendar file holds.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Input {
    /// The data sets, in order.
    pub calendars: Vec<Calendar>,
    /// What was passed over.
    pub warnings: Vec<InputWarning>,
}

/// Reads the judge's format, also as people type, paste and save it.
///
/// # Errors
///
/// The first slip in the text. No calendar is returned, since one slip can change earlier ones.
pub fn read_calendars(text: &str, rules: Rules) -> Result<Input, InputError> {
    let mut reader =
        Reader { rules, input: Input::default(), open: None, closed: false, laid_out: false };
    let mut lines = text::lines(text).peekable();
    let title = std::iter::from_fn(|| lines.next_if(is_title)).last();
    reader.input.warnings.extend(title.map(|line| InputWarning::TitlesAbove(line.number)));
    if lines.peek().is_none() {
        let cause = if title.is_some() { Cause::OnlyTitles } else { Cause::Empty };
        let line = title.unwrap_or_default();
        let word = line.words().find(|word| has_letter(word.text));
        return Err(reader.error(line, word.unwrap_or_default(), cause));
    }

    let mut last = Line::default();
    for line in lines {
        if reader.closed && is_title(&line) {
            reader.input.warnings.push(InputWarning::TitleBelow(line.number));
            break;
        }
        reader.line(line)?;
        last = line;
    }

    if let Some(set) = &reader.open {
        return Err(reader.error(last, end_of(last), set.cut_short()));
    }
    if !reader.closed {
        reader.input.warnings.push(InputWarning::NoClosingZero);
    }
    Ok(reader.input)
}

fn is_title(line: &Line) -> bool {
    has_letter(line.text)
}

fn has_letter(text: &str) -> bool {
    text.chars().any(char::is_alphabetic)
}

fn is_flags(word: Word) -> bool {
    word.text.bytes().all(|digit| matches!(digit, b'0' | b'1'))
}

fn end_of(line: Line) -> Word {
    Word { text: "", offset: line.text.trim_end().len() }
}

struct Reader {
    rules: Rules,
    input: Input,
    open: Option<OpenSet>,
    /// The closing `0` has been read.
    closed: bool,
    /// The latest day count stood alone on its line, so line ends carry meaning.
    laid_out: bool,
}

/// A data set that still lacks flags, and whose flag comes next.
struct OpenSet {
    calendar: Calendar,
    days: usize,
    day: usize,
    village: usize,
}

impl OpenSet {
    /// `text` holds flags and spaces only, and no more flags than the day lacks.
    fn take_flags(&mut self, text: &[u8]) {
        let (day, mut village) = (Day::from_index(self.day), self.village);
        for &byte in text {
            if byte == b'1' {
                self.calendar.add(Festival { day, village: Village::from_index(village) });
            }
            village += usize::from(byte != b' ');
        }
        self.village = village;
    }

    fn cut_short(&self) -> Cause {
        Cause::CutShort { days: self.days }
    }
}

impl Reader {
    fn line(&mut self, line: Line) -> Result<(), InputError> {
        if self.take_plain_day(line) {
            return Ok(());
        }
        if self.laid_out && !self.closed {
            self.check_layout(line)?;
        }
        for word in line.words() {
            self.word(line, word).map_err(|cause| self.error(line, word, cause))?;
        }
        Ok(())
    }

    /// A short cut for nearly every line: one whole day, as single flags between spaces.
    fn take_plain_day(&mut self, line: Line) -> bool {
        let Some(set) = self.open.as_mut().filter(|set| set.village == 0) else {
            return false;
        };
        let bytes = line.text.as_bytes();
        // `&` and `|`, since branches on random flags would be mispredicted.
        let (mut flags, mut plain, mut after_space) = (0, true, true);
        for &byte in bytes {
            let (is_flag, is_space) = (byte | 1 == b'1', byte == b' ');
            plain &= is_space | is_flag & after_space;
            flags += usize::from(is_flag);
            after_space = is_space;
        }
        if !plain || flags != self.rules.village_count() {
            return false;
        }
        set.take_flags(bytes);
        self.close_day();
        true
    }

    /// Refuses a line of the wrong length before it can shift the days after it.
    fn check_layout(&self, line: Line) -> Result<(), InputError> {
        let (villages, columns) = (self.rules.village_count(), self.rules.grid().1);
        let (words, flags, all_flags) =
            line.words().fold((0, 0, true), |(words, flags, all), word| {
                (words + 1, flags + word.text.len(), all && is_flags(word))
            });
        let refuse = |cause| Err(self.error(line, line.words().next().unwrap_or_default(), cause));

        let Some(set) = &self.open else {
            let is_a_day = all_flags && words > 1 && (words == villages || words == columns);
            return if is_a_day { refuse(Cause::FlagsForCount) } else { Ok(()) };
        };
        let is_a_count = words == 1 && line.words().all(|word| day_count(word).is_ok());
        let left = (set.days - set.day) * villages - set.village;
        if all_flags && (flags == columns || flags == villages && set.village == 0) {
            Ok(())
        } else if is_a_count {
            refuse(set.cut_short())
        } else if !all_flags {
            // Reading the words one by one names the culprit.
            self.check_flags(line, set)
        } else if !flags.is_multiple_of(villages) {
            Err(self.error(line, end_of(line), Cause::RaggedLine { flags, villages, columns }))
        } else if set.village > 0 {
            refuse(Cause::MissingRow { rows: set.village / columns })
        } else if flags > left {
            refuse(Cause::PastLastDay)
        } else {
            Ok(())
        }
    }

    /// Names the first word of a line that is no flag, and the day that it falls in.
    fn check_flags(&self, line: Line, set: &OpenSet) -> Result<(), InputError> {
        let mut flags = set.village;
        for word in line.words() {
            if !is_flags(word) {
                let day = (set.day + flags / self.rules.village_count()).min(set.days - 1);
                let cause = Cause::BadFlag(printable(word.text));
                let number = self.input.calendars.len() + 1;
                return Err(InputError::new(line, word, number, Some(Day::from_index(day)), cause));
            }
            flags += word.text.len();
        }
        Ok(())
    }

    fn word(&mut self, line: Line, word: Word) -> Result<(), Cause> {
        let villages = self.rules.village_count();
        let Some(set) = &mut self.open else {
            return self.open_set(line, word);
        };
        let flags = word.text.len();
        if !is_flags(word) {
            return Err(Cause::BadFlag(printable(word.text)));
        }
        if flags > 1 && (flags != villages || set.village > 0) {
            return Err(Cause::BadRun { flags, villages });
        }
        set.take_flags(word.text.as_bytes());
        if set.village == villages {
            self.close_day();
        }
        Ok(())
    }

    fn close_day(&mut self) {
        let complete = self.open.take_if(|set| {
            (set.day, set.village) = (set.day + 1, 0);
            set.day == set.days
        });
        self.input.calendars.extend(complete.map(|set| set.calendar));
    }

    fn open_set(&mut self, line: Line, count: Word) -> Result<(), Cause> {
        if self.closed {
            return Err(Cause::AfterClosingZero);
        }
        let digits = count.text.len();
        let is_a_day = digits > 1 && digits == self.rules.village_count() && is_flags(count);
        let days = day_count(count)
            .map_err(|cause| if is_a_day { Cause::FlagsForCount } else { cause })?;
        match Day::new(days) {
            Some(last) => {
                let calendar = Calendar::empty(self.rules, last);
                self.open = Some(OpenSet { calendar, days, day: 0, village: 0 });
                self.laid_out = line.words().nth(1).is_none();
            }
            None => self.closed = true,
        }
        Ok(())
    }

    fn error(&self, line: Line, word: Word, cause: Cause) -> InputError {
        let day = self.open.as_ref().map(|set| Day::from_index(set.day));
        InputError::new(line, word, self.input.calendars.len() + 1, day, cause)
    }
}

/// A day count, or 0 for the closing `0`.
fn day_count(Word { text, .. }: Word) -> Result<usize, Cause> {
    if !text.bytes().all(|digit| digit.is_ascii_digit()) || text.starts_with('0') && text != "0" {
        return Err(Cause::BadCount(printable(text)));
    }
    let days = text.parse().ok().filter(|&days| days <= MAX_DAYS);
    days.ok_or_else(|| Cause::TooManyDays(printable(text)))
}
