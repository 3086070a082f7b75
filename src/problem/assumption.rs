//! A condition on plans, beside the rules.

use super::{Day, Days, Position};

/// That the cloud is at a position on a day, or that it is not.
#[derive(Clone, Copy, Debug)]
pub struct Assumption {
    pub day: Day,
    pub position: Position,
    pub is_there: bool,
}

impl Assumption {
    /// Whether a plan that agrees with it may be at `position` on `day`.
    pub fn allows(self, day: Day, position: Position) -> bool {
        day != self.day || (position == self.position) == self.is_there
    }

    /// Those of `sorted`, which are in the order of their days, that are about these `days`.
    pub fn on(days: Days, sorted: &[Assumption]) -> &[Assumption] {
        let start = sorted.partition_point(|it| it.day < days.first);
        let end = sorted.partition_point(|it| it.day <= days.last);
        &sorted[start..end]
    }
}
