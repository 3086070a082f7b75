//! What a drawing of a calendar shows, be it in text or in SVG.

use crate::problem::{Calendar, Day, Festival, Plan};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub calendar: &'a Calendar,
    pub plan: Option<&'a Plan>,
    pub first_impossible_day: Option<Day>,
    /// In order.
    pub clash: &'a [Festival],
    /// In order.
    pub cancel: &'a [Festival],
}

/// What there is to see of a village on a day.
#[derive(Clone, Copy, Default)]
pub struct Square {
    pub rain: bool,
    pub festival: bool,
    pub clashes: bool,
    pub cancelled: bool,
}

impl<'a> Scene<'a> {
    pub fn new(calendar: &'a Calendar, plan: Option<&'a Plan>) -> Self {
        Scene { calendar, plan, first_impossible_day: None, clash: &[], cancel: &[] }
    }

    /// Indexed by village.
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
