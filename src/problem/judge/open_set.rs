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
        for flag in word.text.bytes() {
            if flag == b'1' {
                self.hold(self.flags_read);
            }
            self.flags_read += 1;
        }
        if self.flags_read == villages {
            (self.days_read, self.flags_read) = (self.days_read + 1, 0);
        }
        Ok(())
    }

    /// A short cut for nearly every line: one whole day, as single flags between spaces.
    /// False, with nothing taken, for any other line.
    pub fn take_plain_day(&mut self, line: Line) -> bool {
        // `&` and `|`, since branches on random flags would be mispredicted.
        let (mut flags, mut festive, mut plain, mut after_space) = (0, 0u64, true, true);
        for byte in line.text.bytes() {
            let (is_flag, is_space) = (byte | 1 == b'1', byte == b' ');
            plain &= is_space | is_flag & after_space;
            festive |= u64::from(byte == b'1') << (flags % 64);
            flags += usize::from(is_flag);
            after_space = is_space;
        }
        if !plain || flags != self.villages() || flags > 64 || self.flags_read > 0 {
            return false;
        }
        while festive != 0 {
            self.hold(festive.trailing_zeros() as usize);
            festive &= festive - 1;
        }
        self.days_read += 1;
        true
    }

    fn hold(&mut self, village: usize) {
        let (day, village) = (Day::from_index(self.days_read), Village::from_index(village));
        self.calendar.add(Festival { day, village });
    }

    fn villages(&self) -> usize {
        self.calendar.rules().village_count()
    }
}
