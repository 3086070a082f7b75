//! A plan, which gives the cloud's position on each day.

use super::{Calendar, Day, Festival, Position};

/// A position of the cloud for each day. [`Plan::check`] says whether it is legal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan(Vec<Position>);

impl Plan {
    /// Makes a plan from the positions for day 1, day 2, and so on.
    pub fn new(positions: Vec<Position>) -> Plan {
        Plan(positions)
    }

    /// Returns the positions for day 1, day 2, and so on.
    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    /// Returns the position on `day`, or `None` if the plan ends before that day.
    pub(crate) fn on(&self, day: Day) -> Option<Position> {
        self.0.get(day.index()).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Day, Position)> {
        (0..).map(Day::from_index).zip(self.0.iter().copied())
    }

    /// Returns the festivals that the plan rains on, ordered by day and then by village.
    pub(crate) fn rains_on(&self, calendar: &Calendar) -> impl Iterator<Item = Festival> {
        self.iter().flat_map(|(day, position)| calendar.festivals_under(day, position))
    }
}
