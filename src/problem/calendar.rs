//! A calendar: one data set's festivals.

use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::{Day, Days, Position, Rules, Village};

/// The most days in a calendar.
pub const MAX_DAYS: usize = 1_000_000;

/// A village that must get no rain on a day. Festivals sort by day, then by village.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Festival {
    /// When it is held.
    pub day: Day,
    /// Where it is held.
    pub village: Village,
}

impl fmt::Display for Festival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "village {} on day {}", self.village, self.day)
    }
}

/// One data set's festivals, with the rules that give them their grid.
///
/// It displays as a data set in the judge's format.
#[derive(Clone, PartialEq, Eq)]
pub struct Calendar {
    rules: Rules,
    /// The judge's flags, in the judge's order.
    flags: FixedBitSet,
}

impl Calendar {
    /// A calendar of `days` days with these festivals.
    ///
    /// # Errors
    ///
    /// There are no days or over a million, or a festival lies outside the days or the grid.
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

    /// The rules that this calendar is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many days it has.
    pub fn day_count(&self) -> usize {
        self.flags.len() / self.rules.village_count()
    }

    /// Its festivals, in order.
    pub fn festivals(&self) -> impl DoubleEndedIterator<Item = Festival> {
        let villages = self.rules.village_count();
        self.flags.ones().map(move |flag| Festival {
            day: Day::from_index(flag / villages),
            village: Village::from_index(flag % villages),
        })
    }

    pub(crate) fn empty(rules: Rules, last: Day) -> Calendar {
        Calendar { rules, flags: FixedBitSet::with_capacity(last.number() * rules.village_count()) }
    }

    /// The same days with other festivals.
    pub(crate) fn with_only(&self, festivals: impl IntoIterator<Item = Festival>) -> Calendar {
        let mut calendar = Calendar::empty(self.rules, self.days().last);
        festivals.into_iter().for_each(|festival| calendar.add(festival));
        calendar
    }

    /// The calendar cut off after `last`.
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

    /// The villages that hold a festival on `day`.
    pub(crate) fn festive(&self, day: Day) -> impl Iterator<Item = Village> {
        let first = day.index() * self.rules.village_count();
        let end = first + self.rules.village_count();
        let mut from = first;
        std::iter::from_fn(move || {
            let flag = self.first_raised(from..end)?;
            from = flag + 1;
            Some(Village::from_index(flag - first))
        })
    }

    /// The first of these flags that is 1. It looks at a word of flags at a time, since a test of
    /// each would often be mispredicted, and the bit set has no such search within a range.
    fn first_raised(&self, flags: Range<usize>) -> Option<usize> {
        const FLAGS_A_WORD: usize = usize::BITS as usize;
        let words = self.flags.as_slice();
        let mut from = flags.start;
        while from < flags.end {
            let rest_of_the_word = words[from / FLAGS_A_WORD] >> (from % FLAGS_A_WORD);
            if rest_of_the_word != 0 {
                let raised = from + rest_of_the_word.trailing_zeros() as usize;
                return (raised < flags.end).then_some(raised);
            }
            from = (from + 1).next_multiple_of(FLAGS_A_WORD);
        }
        None
    }

    /// The festivals that get wet if the cloud is at `position` on `day`.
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

/// Why a calendar cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CalendarError {
    /// There are no days, or too many.
    #[error("a calendar has 1 to {MAX_DAYS} days, not {0}")]
    Days(usize),
    /// A festival lies outside the days or the grid.
    #[error("the calendar has no {0}")]
    Festival(Festival),
}
