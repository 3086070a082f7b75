//! Places on the grid: villages, and positions of the cloud.

use std::fmt;

/// A village, numbered row by row from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Village(u8);

impl Village {
    /// The number of villages in the largest grid, which is 16×16.
    pub(crate) const MAX_COUNT: usize = 256;

    /// Returns the village with this number, or `None` if the number is not between 1 and 256. The
    /// largest grid has 256 villages.
    pub fn new(number: usize) -> Option<Village> {
        u8::try_from(number.checked_sub(1)?).ok().map(Village)
    }

    /// Returns the village's number. The top-left village of the grid has the number 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    pub(crate) fn from_index(index: usize) -> Village {
        Village(index as u8)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Village {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A position of the cloud, named by the village under its top-left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(Village);

impl Position {
    /// Returns the position at which the cloud's top-left corner is over this village.
    pub fn new(top_left: Village) -> Position {
        Position(top_left)
    }

    /// Returns the village under the cloud's top-left corner.
    pub fn top_left(self) -> Village {
        self.0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
