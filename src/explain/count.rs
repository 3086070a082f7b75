//! The pigeonhole argument: there are more spaced villages than days to water them on.
//! It is used only to explain a calendar that the solver has found infeasible.

use crate::encoding::Span;
use crate::problem::{Calendar, Day, Days, Village};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// No position rains on two of them.
    pub villages: Vec<Village>,
    pub window: Days,
    /// On how many of the window's days one of them can get rain at all.
    pub useful_days: usize,
}

/// Of the window that ends on the first impossible day, or else of the first window.
pub fn shortfall(calendar: &Calendar, impossible: Day) -> Option<Shortfall> {
    let span = Span::whole(calendar);
    let window =
        span.days.iter().skip(impossible.index()).find_map(|day| span.window_ending(day))?;
    let villages = span.geometry.spaced_villages();

    let is_useful = |&day: &Day| {
        let costs = span.costs(day);
        let mut over_one = villages.iter().flat_map(|&village| span.geometry.covering(village));
        over_one.any(|&position| {
            let in_reach = day != Day::FIRST || position == span.rules().start();
            in_reach && costs[span.geometry.rank(position)] == 0
        })
    };
    let useful_days = window.iter().filter(is_useful).count();
    (useful_days < villages.len()).then(|| Shortfall {
        villages: villages.into(),
        window,
        useful_days,
    })
}
