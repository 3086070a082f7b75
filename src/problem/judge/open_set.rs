//! A data set that is being read.

use super::error::Cause;
use super::number::is_flags;
use crate::problem::text::{Line, Word};
use crate::problem::{Calendar, Day, Festival, Rules, Village, printable};

/// A calendar that still lacks flags, and whose flag comes next.
pub struct OpenSet {
    pub calendar: Calendar,
    pub days: usize,
    /// How many days are complete.
    pub days_read: usize,
    /// How many flags of the next day have been read.
    pub flags_read: usize,
}

impl OpenSet {
    pub fn new(rules: Rules, last: Day) -> OpenSet {
        let calendar = Calendar::empty(rules, last);
        OpenSet { calendar, days: last.number(), days_read: 0, flags_read: 0 }
    }

    pub fn is_complete(&self) -> bool {
        self.days_read == self.days
    }

    /// The day of the flag that is `ahead` of the next one.
    pub fn day_of(&self, ahead: usize) -> Day {
        let day = self.days_read + (self.flags_read + ahead) / self.villages();
        Day::from_index(day.min(self.days - 1))
    }

    /// Takes one flag, or a whole day as one run of digits.
    pub fn take_word(&mut self, word: Word) -> Result<(), Cause> {
        let (flags, villages) = (word.text.len(), self.villages());
        if !is_flags(word) {
            return Err(Cause::BadFlag(printable(word.text)));
        }
        if flags > 1 && (flags != villages || self.flags_read > 0) {
            return Err(Cause::BadRun { flags, villages });
        }
        self.take_flags(word.text.as_bytes());
        Ok(())
    }

    /// A short cut for nearly every line: one whole day, as single flags between spaces.
    /// False, with nothing taken, for any other line.
    pub fn take_plain_day(&mut self, line: Line) -> bool {
        let bytes = line.text.as_bytes();
        // `&` and `|`, since branches on random flags would be mispredicted.
        let (mut flags, mut plain, mut after_space) = (0, true, true);
        for &byte in bytes {
            let (is_flag, is_space) = (byte | 1 == b'1', byte == b' ');
            plain &= is_space | is_flag & after_space;
            flags += usize::from(is_flag);
            after_space = is_space;
        }
        let is_a_day = plain && flags == self.villages() && self.flags_read == 0;
        if is_a_day {
            self.take_flags(bytes);
        }
        is_a_day
    }

    /// `text` holds flags and spaces only, and no more flags than the day lacks.
    fn take_flags(&mut self, text: &[u8]) {
        let (day, mut village) = (Day::from_index(self.days_read), self.flags_read);
        for &byte in text {
            if byte == b'1' {
                self.calendar.add(Festival { day, village: Village::from_index(village) });
            }
            village += usize::from(byte != b' ');
        }
        self.days_read += usize::from(village == self.villages());
        self.flags_read = if village == self.villages() { 0 } else { village };
    }

    fn villages(&self) -> usize {
        self.calendar.rules().village_count()
    }
}
