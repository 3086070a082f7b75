//! A condition that a plan must meet in addition to the rules.

use super::{Day, Days, Position};

/// The condition that the cloud is at `position` on `day`. If `is_there` is false, the condition is
/// that the cloud is not there.
#[derive(Clone, Copy, Debug)]
pub struct Assumption {
    pub day: Day,
    pub position: Position,
    pub is_there: bool,
}

impl Assumption {
    /// Returns whether this assumption allows the cloud to be at `position` on `day`.
    pub fn allows(self, day: Day, position: Position) -> bool {
        day != self.day || (position == self.position) == self.is_there
    }

    /// Returns the assumptions whose day is in `days`. The slice `sorted` must be sorted by day.
    pub fn on(days: Days, sorted: &[Assumption]) -> &[Assumption] {
        let start = sorted.partition_point(|it| it.day < days.first);
        let end = sorted.partition_point(|it| it.day <= days.last);
        &sorted[start..end]
    }
}
