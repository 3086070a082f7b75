//! Places on the grid: villages, and positions of the cloud.

use std::fmt;

/// A village, numbered row by row from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Village(u8);

impl Village {
    /// How many the largest grid has.
    pub(crate) const MOST: usize = 256;

    /// The village with this number, if the largest grid has one.
    pub fn new(number: usize) -> Option<Village> {
        u8::try_from(number.checked_sub(1)?).ok().map(Village)
    }

    /// The village's number, from 1.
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
    /// The position whose top-left village this is.
    pub fn new(top_left: Village) -> Position {
        Position(top_left)
    }

    /// The village under the cloud's top-left corner.
    pub fn top_left(self) -> Village {
        self.0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
