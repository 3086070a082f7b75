//! The content of a drawing of a calendar. The text grids and the SVG picture both draw a
//! [`Scene`].

use crate::problem::{Calendar, Day, Festival, Plan};

/// A calendar, with the plan and the marks to draw on it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub calendar: &'a Calendar,
    pub plan: Option<&'a Plan>,
    pub first_impossible_day: Option<Day>,
    /// The festivals that cannot all be held. The legend calls each of them a "festival of the
    /// clash". The list must be sorted.
    pub clash: &'a [Festival],
    /// The festivals that are cancelled so that `plan` is legal. They must be sorted.
    pub cancel: &'a [Festival],
}

/// What a drawing shows for one village on one day.
#[derive(Clone, Copy, Default)]
pub struct Square {
    pub rain: bool,
    pub festival: bool,
    /// Whether the festival here is in [`Scene::clash`].
    pub clashes: bool,
    pub cancelled: bool,
}

impl<'a> Scene<'a> {
    pub fn new(calendar: &'a Calendar, plan: Option<&'a Plan>) -> Self {
        Scene { calendar, plan, first_impossible_day: None, clash: &[], cancel: &[] }
    }

    /// Returns the squares of `day`, indexed by village.
    pub fn squares(&self, day: Day) -> Vec<Square> {
        let rules = self.calendar.rules();
        let square = |festival| Square {
            rain: false,
            festival: self.calendar.has(festival),
            clashes: self.clash.binary_search(&festival).is_ok(),
            cancelled: self.cancel.binary_search(&festival).is_ok(),
        };
        let mut squares: Vec<_> =
            rules.villages().map(|village| square(Festival { day, village })).collect();
        if let Some(position) = self.plan.and_then(|plan| plan.on(day)) {
            rules.under(position).for_each(|village| squares[village.index()].rain = true);
        }
        squares
    }
}
