//! The lengths, days and villages that are worth trying under some rules.

use std::time::Duration;

use itertools::Itertools;

use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Festival, Position, Rules, Village};

const WEEK: usize = 7;
/// The contest's longest calendar.
const YEAR: usize = 365;
/// On a large grid a year is cut to about this many literals, so that its audit takes seconds.
const LITERALS_OF_THE_LONGEST: usize = 3_000_000;
/// The work allowed to a search for a calendar, in bytes of proof. Past it, that one is left out.
const WORK_TO_FIND_A_CALENDAR: usize = 1 << 22;

pub struct Parameters {
    pub rules: Rules,
    /// The days of one window, or a week where a year has no window.
    pub window: usize,
    pub longest: usize,
    /// The time allowed for each search for a calendar.
    timeout: Option<Duration>,
}

/// Villages by how many of the grid's sides they touch.
pub struct VillageKinds {
    pub corners: Vec<Village>,
    pub edges: Vec<Village>,
    pub inner: Vec<Village>,
}

impl Parameters {
    pub fn new(rules: Rules, timeout: Option<Duration>) -> Parameters {
        let window = if rules.max_dry() < YEAR { rules.max_dry() + 1 } else { WEEK };
        let positions = rules.positions().count();
        let (height, width) = rules.cloud();
        // A textbook encoder has each position in pairs and moves, and in the windows under it.
        let literals_per_day = positions * (2 * positions + window * height * width);
        let longest =
            (LITERALS_OF_THE_LONGEST / literals_per_day).max(four_windows(window)).min(YEAR);
        Parameters { rules, window, longest, timeout }
    }

    /// The limits for one search for a calendar. The clock starts at this call.
    pub fn limits(&self) -> Limits {
        Limits::after(self.timeout).with_work(WORK_TO_FIND_A_CALENDAR)
    }

    pub fn empty(&self, days: usize) -> Calendar {
        Calendar::empty(self.rules, Day::from_index(days.clamp(1, self.longest) - 1))
    }

    /// Enough days for a first window, a last one, and one between that shares no end with either.
    pub fn two_windows(&self) -> usize {
        // After the journey come a middle day and a last, each with a day before it to move from.
        let three_days_apart = self.days_to_reach_any_position() + 4;
        (2 * self.window + 1).max(three_days_apart).min(self.longest)
    }

    /// How many days the cloud needs to get anywhere: day 1, and two straight runs.
    pub fn days_to_reach_any_position(&self) -> usize {
        let (rows, columns) = self.rules.grid();
        let (height, width) = self.rules.cloud();
        let moves = |squares: usize| squares.div_ceil(self.rules.max_step().max(1));
        1 + moves(rows - height) + moves(columns - width)
    }

    /// An early day on which the cloud can be anywhere, a middle one, and the last.
    pub fn early_middle_last(&self, calendar: &Calendar) -> [Day; 3] {
        let last = calendar.days().last;
        let early = Day::from_index(self.days_to_reach_any_position() - 1).min(last);
        [early, Day::from_index(early.index().midpoint(last.index())), last]
    }

    pub fn village_kinds(&self) -> VillageKinds {
        let (rows, columns) = self.rules.grid();
        let mut kinds = VillageKinds { corners: Vec::new(), edges: Vec::new(), inner: Vec::new() };
        for village in self.rules.villages() {
            let (row, column) = self.rules.row_and_column(village);
            let is_in_an_outer_row = row == 0 || row == rows - 1;
            let is_in_an_outer_column = column == 0 || column == columns - 1;
            match (is_in_an_outer_row, is_in_an_outer_column) {
                (true, true) => kinds.corners.push(village),
                (false, false) => kinds.inner.push(village),
                _ => kinds.edges.push(village),
            }
        }
        kinds
    }

    pub fn positions_over(&self, village: Village) -> impl Iterator<Item = Position> {
        self.rules.positions().filter(move |&at| self.rules.under(at).contains(&village))
    }

    /// The festivals that leave the cloud no position on `day` but this one.
    pub fn festivals_that_force(
        &self,
        day: Day,
        position: Position,
    ) -> impl Iterator<Item = Festival> {
        let is_dry = move |village: &Village| !self.rules.under(position).contains(village);
        self.rules.villages().filter(is_dry).map(move |village| Festival { day, village })
    }
}

impl VillageKinds {
    /// A village of each kind that the grid has. Each `turn` picks others.
    pub fn one_of_each(&self, turn: usize) -> Vec<Village> {
        let kinds = [&self.corners, &self.edges, &self.inner];
        // Strides of three reach all four sides.
        let pick = |kind: &Vec<Village>| kind[3 * turn % kind.len()];
        kinds.into_iter().filter(|kind| !kind.is_empty()).map(pick).collect()
    }
}

/// A festival in `village` on each of the days.
pub fn festivals_in_a_row(village: Village, days: Days) -> impl Iterator<Item = Festival> {
    days.iter().map(move |day| Festival { day, village })
}

/// A middling length, which is no multiple of a window: a month, under the contest's rules.
pub fn four_windows(window: usize) -> usize {
    4 * window + 2
}
