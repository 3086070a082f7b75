//! A single day, and a range of consecutive days.

use std::fmt;
use std::ops::Range;

/// A day of a calendar, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day(u32);

impl Day {
    /// Day 1.
    pub const FIRST: Day = Day(0);

    /// Returns the day with this number, or `None` if the number is 0 or does not fit in a `u32`.
    pub fn new(number: usize) -> Option<Day> {
        let number = u32::try_from(number).ok()?;
        number.checked_sub(1).map(Day)
    }

    /// Returns the day's number. The first day has the number 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn from_index(index: usize) -> Day {
        Day(index as u32)
    }

    /// Returns the day's index, which counts from 0. It is one less than the day's number.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn next(self) -> Day {
        Day(self.0 + 1)
    }

    /// Returns the day that is `count` days earlier, or `None` if that would be before day 1.
    pub(crate) fn back(self, count: usize) -> Option<Day> {
        self.index().checked_sub(count).map(Day::from_index)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A range of one or more consecutive days. It includes both `first` and `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Days {
    pub first: Day,
    pub last: Day,
}

impl Days {
    pub fn new(first: Day, last: Day) -> Days {
        Days { first, last }
    }

    pub fn only(day: Day) -> Days {
        Days::new(day, day)
    }

    /// Returns the `count` days that end on `last`. The range always includes `last`, even if
    /// `count` is 0. It is shortened if it would start before day 1.
    pub fn ending(last: Day, count: usize) -> Days {
        Days::new(last.back(count.saturating_sub(1)).unwrap_or(Day::FIRST), last)
    }

    /// Returns the days with these indices. The range of indices must not be empty.
    pub fn at_indices(indices: Range<usize>) -> Days {
        Days::new(Day::from_index(indices.start), Day::from_index(indices.end - 1))
    }

    /// Returns the range from the earliest of `days` to the latest, or `None` if `days` is empty.
    pub fn covering(days: impl Iterator<Item = Day>) -> Option<Days> {
        let widen = |run: Days, other: Days| {
            Days::new(run.first.min(other.first), run.last.max(other.last))
        };
        days.map(Days::only).reduce(widen)
    }

    pub fn count(self) -> usize {
        self.last.number() - self.first.index()
    }

    pub fn contains(self, day: Day) -> bool {
        self.first <= day && day <= self.last
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Day> + Clone {
        (self.first.0..self.last.0 + 1).map(Day)
    }
}

impl fmt::Display for Days {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            write!(f, "day {}", self.first)
        } else {
            write!(f, "days {}–{}", self.first, self.last)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_count_both_of_their_ends() {
        let days = Days::new(Day::from_index(2), Day::from_index(6));
        assert_eq!((days.count(), days.iter().count()), (5, 5));
    }
}
