//! A plan: a position of the cloud for each day.

use super::{Calendar, Day, Festival, Position};

/// A position of the cloud for each day. [`Plan::check`] says whether it is legal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plan(Vec<Position>);

impl Plan {
    /// The plan with these positions, day 1 first.
    pub fn new(positions: Vec<Position>) -> Plan {
        Plan(positions)
    }

    /// The positions, day 1 first.
    pub fn positions(&self) -> &[Position] {
        &self.0
    }

    pub(crate) fn on(&self, day: Day) -> Option<Position> {
        self.0.get(day.index()).copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Day, Position)> {
        (0..).map(Day::from_index).zip(self.0.iter().copied())
    }

    /// The festivals that the plan rains on, in order.
    pub(crate) fn rains_on(&self, calendar: &Calendar) -> impl Iterator<Item = Festival> {
        self.iter().flat_map(|(day, position)| calendar.festivals_under(day, position))
    }
}
