//! Works out from the rules which lengths, days and villages the test calendars should use.

use std::time::Duration;

use itertools::Itertools;

use crate::limits::Limits;
use crate::problem::{Calendar, Day, Days, Festival, Position, Rules, Village};

const WEEK: usize = 7;
/// The number of days in the contest's longest calendar.
const YEAR: usize = 365;
/// On a large grid, the longest calendar is shortened until its formula has about this many
/// literals. Its audit then takes only seconds. But it is never shortened below [`four_windows`].
const LITERALS_OF_THE_LONGEST: usize = 3_000_000;
/// The work allowed for one search for a calendar, in the units that `audit/budget.rs` explains. If
/// the work runs out, a fixed calendar is left out of the test calendars, and a random calendar is
/// replaced by a calendar with no festivals. This limit does not apply to `Generator::any_kind`,
/// which has only the time limit.
const WORK_TO_FIND_A_CALENDAR: usize = 1 << 22;

/// The rules, and the lengths and limits that the battery derives from them.
pub struct Parameters {
    pub rules: Rules,
    /// The number of days in a window, which is `max_dry + 1`. If a window would be longer than a
    /// year, this is 7, so that the calendars still have a variety of lengths.
    pub window: usize,
    /// The number of days in the longest test calendar.
    pub longest: usize,
    /// The time allowed for each search for a calendar.
    timeout: Option<Duration>,
}

/// The villages, grouped by whether they are in a corner, on an edge or inside the grid.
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
        // This estimates the literals per day of a simple encoder. Each position occurs in
        // at-most-one clauses and in move clauses with the other positions. It also occurs in the
        // rain clauses of each village under it, once for each window that includes the day.
        let literals_per_day = positions * (2 * positions + window * height * width);
        let longest =
            (LITERALS_OF_THE_LONGEST / literals_per_day).max(four_windows(window)).min(YEAR);
        Parameters { rules, window, longest, timeout }
    }

    /// The limits for one search for a calendar. The clock starts at this call.
    pub fn limits(&self) -> Limits {
        Limits::after(self.timeout).with_work(WORK_TO_FIND_A_CALENDAR)
    }

    /// Returns a calendar with no festivals. Its length is `days`, but at least 1 and at most
    /// `longest`.
    pub fn empty(&self, days: usize) -> Calendar {
        Calendar::empty(self.rules, Day::from_index(days.clamp(1, self.longest) - 1))
    }

    /// Returns the length of the calendars that each test one rule. That length has room for a
    /// first window, a last window, and a middle window that differs from both.
    pub fn rule_test_length(&self) -> usize {
        // The calendar also needs an early, a middle and a last day on which the cloud can be
        // anywhere. The middle day and the last day each need a day before them, from which the
        // cloud moves.
        let three_days_apart = self.days_to_reach_any_position() + 4;
        (2 * self.window + 1).max(three_days_apart).min(self.longest)
    }

    /// Returns a number of days in which the cloud can get from any position to any other. The
    /// number is the sum of one day at the first position, the days for moving along a column, and
    /// the days for moving along a row.
    pub fn days_to_reach_any_position(&self) -> usize {
        let (rows, columns) = self.rules.grid();
        let (height, width) = self.rules.cloud();
        let moves = |squares: usize| squares.div_ceil(self.rules.max_step().max(1));
        1 + moves(rows - height) + moves(columns - width)
    }

    /// Returns three days of `calendar`: an early day by which the cloud can reach any position, a
    /// day in the middle, and the last day.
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

    /// Returns the positions that rain on `village`.
    pub fn positions_over(&self, village: Village) -> impl Iterator<Item = Position> {
        self.rules.positions().filter(move |&at| self.rules.under(at).contains(&village))
    }

    /// Returns festivals on `day` that rule out every position except `position`.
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
    /// Returns one village of each kind that the grid has. Different values of `turn` usually pick
    /// different villages.
    pub fn one_of_each(&self, turn: usize) -> Vec<Village> {
        let kinds = [&self.corners, &self.edges, &self.inner];
        // The villages are listed row by row, so a stride of three spreads the picks over the grid.
        let pick = |kind: &Vec<Village>| kind[3 * turn % kind.len()];
        kinds.into_iter().filter(|kind| !kind.is_empty()).map(pick).collect()
    }
}

/// Returns a festival in `village` for each of the `days`.
pub fn festivals_in_a_row(village: Village, days: Days) -> impl Iterator<Item = Festival> {
    days.iter().map(move |day| Festival { day, village })
}

/// Returns a medium length: four windows and two days, which is 30 days under the contest's rules.
pub fn four_windows(window: usize) -> usize {
    4 * window + 2
}
