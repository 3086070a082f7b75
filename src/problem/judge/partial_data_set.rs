//! Collects the flags of the data set that is being read.

use super::error::Cause;
use super::number::is_flags;
use crate::problem::text::{Line, Word};
use crate::problem::{Calendar, Day, Festival, Rules, Village, printable};

/// A data set that has been read only in part: its calendar so far, and the place of the next flag.
pub struct PartialDataSet {
    pub calendar: Calendar,
    /// The data set's day count.
    pub days: usize,
    /// The number of days that have been read completely.
    pub days_read: usize,
    /// The number of flags that have been read so far for the current day.
    pub flags_read: usize,
}

impl PartialDataSet {
    pub fn new(rules: Rules, last: Day) -> PartialDataSet {
        let calendar = Calendar::empty(rules, last);
        PartialDataSet { calendar, days: last.number(), days_read: 0, flags_read: 0 }
    }

    pub fn is_complete(&self) -> bool {
        self.days_read == self.days
    }

    /// Returns the day of the flag that would be read after skipping `flags_before` flags. The
    /// result is never later than the data set's last day.
    pub fn day_of(&self, flags_before: usize) -> Day {
        let day = self.days_read + (self.flags_read + flags_before) / self.villages();
        Day::from_index(day.min(self.days - 1))
    }

    /// Reads one word, which must be either a single flag, or all the flags of a day with no
    /// separator between them.
    pub fn take_word(&mut self, word: Word) -> Result<(), Cause> {
        let flags = word.text.len();
        let villages = self.villages();
        if !is_flags(word) {
            return Err(Cause::BadFlag(printable(word.text)));
        }
        if flags > 1 && (flags != villages || self.flags_read > 0) {
            return Err(Cause::BadRun { flags, villages });
        }
        for flag in word.text.bytes() {
            self.record(self.flags_read, flag);
            self.flags_read += 1;
        }
        if self.flags_read == villages {
            self.days_read += 1;
            self.flags_read = 0;
        }
        Ok(())
    }

    /// A fast path for the most common kind of line: one whole day, as single flags with spaces
    /// between them. If the line has that form, this reads it and returns true.
    ///
    /// Otherwise it returns false, and the caller must read the line word by word. That overwrites
    /// any flags that were already recorded here.
    pub fn take_plain_day(&mut self, line: Line) -> bool {
        if self.flags_read > 0 {
            return false;
        }
        let villages = self.villages();
        let mut flags = 0;
        for word in line.text.as_bytes().split(|&byte| byte == b' ') {
            match *word {
                [] => continue,
                [flag @ (b'0' | b'1')] if flags < villages => self.record(flags, flag),
                _ => return false,
            }
            flags += 1;
        }
        let is_a_whole_day = flags == villages;
        if is_a_whole_day {
            self.days_read += 1;
        }
        is_a_whole_day
    }

    fn record(&mut self, village: usize, flag: u8) {
        let day = Day::from_index(self.days_read);
        let village = Village::from_index(village);
        self.calendar.set(Festival { day, village }, flag == b'1');
    }

    fn villages(&self) -> usize {
        self.calendar.rules().village_count()
    }
}
