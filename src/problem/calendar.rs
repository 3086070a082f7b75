//! A calendar, which says which villages hold a festival on which days.

use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::{Day, Days, Position, Rules, Village};

/// The largest number of days that a calendar may have.
pub const MAX_DAYS: usize = 1_000_000;

/// A festival in one village on one day. The village must get no rain on that day. Festivals are
/// ordered by day, and then by village.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Festival {
    /// The day on which the festival is held.
    pub day: Day,
    /// The village in which the festival is held.
    pub village: Village,
}

impl fmt::Display for Festival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "village {} on day {}", self.village, self.day)
    }
}

/// One instance of the problem: a number of days, the festivals on those days, and the rules. In an
/// input file, each calendar is called a *data set*.
///
/// `Display` writes the calendar as one data set in the contest's input format.
#[derive(Clone, PartialEq, Eq)]
pub struct Calendar {
    rules: Rules,
    /// One bit, or *flag*, for each day and village. It is set if that village holds a festival on
    /// that day. The order is the same as in an input file: all the villages of day 1, then all the
    /// villages of day 2, and so on.
    flags: FixedBitSet,
}

impl Calendar {
    /// Makes a calendar of `days` days with these festivals.
    ///
    /// # Errors
    ///
    /// Fails if `days` is 0 or more than a million, or if a festival is after the last day or
    /// outside the grid.
    pub fn new(
        rules: Rules,
        days: usize,
        festivals: impl IntoIterator<Item = Festival>,
    ) -> Result<Calendar, CalendarError> {
        if !(1..=MAX_DAYS).contains(&days) {
            return Err(CalendarError::Days(days));
        }
        let mut calendar = Calendar::empty(rules, Day::from_index(days - 1));
        for festival in festivals {
            if festival.day.number() > days || festival.village.number() > rules.village_count() {
                return Err(CalendarError::Festival(festival));
            }
            calendar.add(festival);
        }
        Ok(calendar)
    }

    /// Returns the calendar's rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Returns the number of days.
    pub fn day_count(&self) -> usize {
        self.flags.len() / self.rules.village_count()
    }

    /// Returns the festivals, ordered by day and then by village.
    pub fn festivals(&self) -> impl DoubleEndedIterator<Item = Festival> {
        let villages = self.rules.village_count();
        self.flags.ones().map(move |flag| Festival {
            day: Day::from_index(flag / villages),
            village: Village::from_index(flag % villages),
        })
    }

    /// Returns a calendar that has no festivals and ends on day `last`.
    pub(crate) fn empty(rules: Rules, last: Day) -> Calendar {
        Calendar { rules, flags: FixedBitSet::with_capacity(last.number() * rules.village_count()) }
    }

    /// Returns a calendar with the same rules and days, in which only these festivals are held.
    pub(crate) fn with_only(&self, festivals: impl IntoIterator<Item = Festival>) -> Calendar {
        let mut calendar = Calendar::empty(self.rules, self.days().last);
        festivals.into_iter().for_each(|festival| calendar.add(festival));
        calendar
    }

    /// Returns a copy of the calendar that ends on day `last`.
    pub(crate) fn until(&self, last: Day) -> Calendar {
        Calendar::empty(self.rules, last)
            .with_only(self.festivals().take_while(|festival| festival.day <= last))
    }

    pub(crate) fn days(&self) -> Days {
        Days::new(Day::FIRST, Day::from_index(self.day_count() - 1))
    }

    pub(crate) fn add(&mut self, festival: Festival) {
        self.flags.insert(self.flag(festival));
    }

    pub(crate) fn cancel(&mut self, festival: Festival) {
        self.flags.remove(self.flag(festival));
    }

    #[inline]
    pub(crate) fn set(&mut self, festival: Festival, is_held: bool) {
        self.flags.set(self.flag(festival), is_held);
    }

    pub(crate) fn has(&self, festival: Festival) -> bool {
        self.flags.contains(self.flag(festival))
    }

    /// Returns the villages that hold a festival on `day`.
    pub(crate) fn festival_villages(&self, day: Day) -> impl Iterator<Item = Village> {
        let first = day.index() * self.rules.village_count();
        let end = first + self.rules.village_count();
        let mut from = first;
        std::iter::from_fn(move || {
            let flag = self.first_set_flag(from..end)?;
            from = flag + 1;
            Some(Village::from_index(flag - first))
        })
    }

    /// Returns the index of the first flag in this range that is set.
    ///
    /// It tests a whole machine word of flags at a time. Testing the flags one by one is slower,
    /// because each test is a branch whose result the processor cannot predict. `FixedBitSet` has
    /// no method for such a search within a range.
    fn first_set_flag(&self, flags: Range<usize>) -> Option<usize> {
        const FLAGS_PER_WORD: usize = usize::BITS as usize;
        let words = self.flags.as_slice();
        let mut from = flags.start;
        while from < flags.end {
            let rest_of_the_word = words[from / FLAGS_PER_WORD] >> (from % FLAGS_PER_WORD);
            if rest_of_the_word != 0 {
                let found = from + rest_of_the_word.trailing_zeros() as usize;
                return (found < flags.end).then_some(found);
            }
            from = (from + 1).next_multiple_of(FLAGS_PER_WORD);
        }
        None
    }

    /// Returns the festivals that get wet if the cloud is at `position` on `day`.
    pub(crate) fn festivals_under(
        &self,
        day: Day,
        position: Position,
    ) -> impl Iterator<Item = Festival> {
        self.rules
            .under(position)
            .map(move |village| Festival { day, village })
            .filter(|&festival| self.has(festival))
    }

    /// Returns the index of the festival's bit in `flags`.
    fn flag(&self, Festival { day, village }: Festival) -> usize {
        day.index() * self.rules.village_count() + village.index()
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.day_count())?;
        let mut line = String::new();
        for day in self.days().iter() {
            line.clear();
            for village in self.rules.villages() {
                line += if self.has(Festival { day, village }) { "1 " } else { "0 " };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{self}", self.rules)
    }
}

/// The reason why [`Calendar::new`] refused its arguments.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CalendarError {
    /// The number of days is 0, or more than a million.
    #[error("a calendar has 1 to {MAX_DAYS} days, not {0}")]
    Days(usize),
    /// This festival is after the last day, or outside the grid.
    #[error("the festival of {0} is outside the calendar's days or outside the grid")]
    Festival(Festival),
}
