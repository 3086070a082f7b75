//! Looks for a counting argument, based on the pigeonhole principle, that shows that a calendar is
//! infeasible.
//!
//! The *spaced villages* are so far apart that the cloud can rain on only one of them per day. Each
//! of them must get rain in every *window*, which is a run of `max_dry + 1` days. A day is *usable*
//! if some spaced village can get rain on that day without a festival getting wet. So there is no
//! plan if some window has fewer usable days than there are spaced villages. This argument never
//! decides a verdict. It only explains a calendar that the solver has already found infeasible.

use crate::encoding::Span;
use crate::problem::{Calendar, Day, Days, Village};

/// A window that has too few usable days to give rain to all the spaced villages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// The spaced villages. No position rains on two of them.
    pub villages: Vec<Village>,
    pub window: Days,
    /// The number of usable days in the window: the days on which some spaced village can get rain
    /// without a festival getting wet. For day 1, only the start position is considered.
    pub usable_days: usize,
}

/// Tries the argument on the window that ends on the day `impossible`. If that day is too early to
/// be the end of a window, the calendar's first window is used. Returns `None` if the window has
/// enough usable days, or if the calendar is shorter than a window.
pub fn shortfall(calendar: &Calendar, impossible: Day) -> Option<Shortfall> {
    let span = Span::whole(calendar);
    let window =
        span.days.iter().skip(impossible.index()).find_map(|day| span.window_ending(day))?;
    let villages = span.geometry.spaced_villages();

    let is_usable = |&day: &Day| {
        let costs = span.costs(day);
        let mut covering_positions =
            villages.iter().flat_map(|&village| span.geometry.covering(village));
        covering_positions.any(|&position| {
            let in_reach = day != Day::FIRST || position == span.rules().start();
            in_reach && costs[span.geometry.rank(position)] == 0
        })
    };
    let usable_days = window.iter().filter(is_usable).count();
    (usable_days < villages.len()).then(|| Shortfall {
        villages: villages.into(),
        window,
        usable_days,
    })
}
