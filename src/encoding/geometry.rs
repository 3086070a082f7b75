//! Lookup tables that the encodings use: the cloud's positions, its legal moves, and the positions
//! that cover each village.
//!
//! The tables are computed from the numbers in the rules. They deliberately do not use the plan
//! checker's functions `Rules::allows_move`, `Rules::under` and `Rules::is_inside`. So a mistake in
//! a table or in one of those functions shows up as a disagreement between the solver and the
//! checker.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use crate::problem::{Position, Rules, Village};

/// The lookup tables for one set of rules.
pub struct Geometry {
    positions: Vec<Position>,
    /// Each position's rank, which is its index in `positions`. This list is indexed by the
    /// position's top-left village.
    ranks: Vec<usize>,
    /// The positions that are one legal move away from each position. This list is indexed by rank.
    moves: Vec<Vec<Position>>,
    /// The positions that rain on each village. This list is indexed by village.
    covering: Vec<Vec<Position>>,
    key_villages: Vec<Village>,
    spaced_villages: Vec<Village>,
}

impl Geometry {
    pub fn new(rules: &Rules) -> Geometry {
        let (down, across) = Axis::both(rules);

        let positions = rectangle(rules, down.places(), across.places());
        let mut ranks = vec![0; down.side * across.side];
        for (rank, position) in positions.iter().enumerate() {
            ranks[position.top_left().index()] = rank;
        }

        let mut moves = Vec::new();
        for position in &positions {
            let (top, left) = rules.row_and_column(position.top_left());
            let north_or_south = rectangle(rules, down.in_reach_of(top), left..=left);
            let east_or_west = rectangle(rules, top..=top, across.in_reach_of(left));
            // Both lists contain the current position, so `dedup` removes the second copy.
            moves.push(north_or_south.into_iter().merge(east_or_west).dedup().collect());
        }

        let mut covering = Vec::new();
        for (row, column) in iproduct!(0..down.side, 0..across.side) {
            covering.push(rectangle(rules, down.covering(row), across.covering(column)));
        }

        let spaced = iproduct!(down.spaced_lines(), across.spaced_lines());
        let spaced_villages = spaced.map(|(row, column)| rules.village_at(row, column)).collect();
        let key_villages = key_villages(&covering);
        Geometry { positions, ranks, moves, covering, key_villages, spaced_villages }
    }

    /// Returns every position, row by row.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Returns the *rank* of `position`, which is its index in [`Self::positions`].
    pub fn rank(&self, position: Position) -> usize {
        self.ranks[position.top_left().index()]
    }

    /// Returns the positions where the cloud can be on the day after it is at `position`. Every
    /// move can be reversed, so these are also the positions where it can be on the day before.
    pub fn moves(&self, position: Position) -> &[Position] {
        &self.moves[self.rank(position)]
    }

    /// Returns the positions that rain on `village`.
    pub fn covering(&self, village: Village) -> &[Position] {
        &self.covering[village.index()]
    }

    /// Returns the *key villages*. If all the key villages get rain within a range of days, then
    /// all the other villages also get rain within that range. So only the key villages need
    /// clauses that limit their dry spells. Under the contest's rules they are the four corners.
    pub fn key_villages(&self) -> &[Village] {
        &self.key_villages
    }

    /// Returns the *spaced villages*: a largest set of villages such that no position rains on two
    /// of them.
    pub fn spaced_villages(&self) -> &[Village] {
        &self.spaced_villages
    }
}

/// The rules along one axis of the grid, either vertical or horizontal. A *line* is a row or a
/// column, numbered from 0. The cloud's *place* on the axis is the first line that it covers.
struct Axis {
    /// The number of lines in the grid.
    side: usize,
    /// The number of lines that the cloud covers.
    cloud: usize,
    max_step: usize,
    /// The cloud's place on day 1.
    start: usize,
}

impl Axis {
    /// Returns the vertical axis and the horizontal axis.
    fn both(rules: &Rules) -> (Axis, Axis) {
        let (rows, columns) = rules.grid();
        let (height, width) = rules.cloud();
        let (top, left) = rules.row_and_column(rules.start().top_left());
        let max_step = rules.max_step();
        let down = Axis { side: rows, cloud: height, max_step, start: top };
        let across = Axis { side: columns, cloud: width, max_step, start: left };
        (down, across)
    }

    fn last_place(&self) -> usize {
        self.side - self.cloud
    }

    fn places(&self) -> RangeInclusive<usize> {
        0..=self.last_place()
    }

    /// Returns the places that the cloud can reach from `place` in one move along this axis.
    fn in_reach_of(&self, place: usize) -> RangeInclusive<usize> {
        let lowest = place.saturating_sub(self.max_step);
        let highest = place.saturating_add(self.max_step).min(self.last_place());
        lowest..=highest
    }

    /// Returns the places from which the cloud covers `line`.
    fn covering(&self, line: usize) -> RangeInclusive<usize> {
        let ending_on_it = (line + 1).saturating_sub(self.cloud);
        let starting_on_it = line.min(self.last_place());
        ending_on_it..=starting_on_it
    }

    /// Returns the lines on which the spaced villages lie. The distance between two of these lines
    /// is at least the cloud's size, so the cloud never covers two of them.
    ///
    /// The returned lines form two groups. One group starts at line 0, and the other group ends at
    /// the last line of the grid. Within a group, the lines are exactly the cloud's size apart. The
    /// gap between the two groups can be wider than that.
    ///
    /// The gap is put as close as possible to the cloud's place on day 1, so that the cloud may
    /// cover no spaced village on that day. This helps the solver in the `slack` encoding, which
    /// limits the number of days on which no new spaced village gets rain. If day 1 is such a day,
    /// fewer of the following days may be, so the solver has fewer choices to try.
    fn spaced_lines(&self) -> Vec<usize> {
        let count = self.side.div_ceil(self.cloud);
        let near_count = self.start.div_ceil(self.cloud).clamp(1, count);
        let from_the_near_edge = (0..near_count).map(|steps| steps * self.cloud);
        let from_the_far_edge =
            (0..count - near_count).map(|steps| self.side - 1 - steps * self.cloud);
        from_the_near_edge.chain(from_the_far_edge.rev()).collect()
    }
}

/// Returns the positions whose top row is in `tops` and whose left column is in `lefts`, row by
/// row.
fn rectangle(
    rules: &Rules,
    tops: RangeInclusive<usize>,
    lefts: RangeInclusive<usize>,
) -> Vec<Position> {
    iproduct!(tops, lefts).map(|(top, left)| Position::new(rules.village_at(top, left))).collect()
}

/// Returns the villages that need rain clauses of their own. A village is dropped if it gets rain
/// whenever some other village does, because the other village's clauses then imply its clauses.
fn key_villages(covering: &[Vec<Position>]) -> Vec<Village> {
    let villages = || (0..covering.len()).map(Village::from_index);
    let implies_rain_on = |one: Village, other: Village| {
        covering[one.index()].iter().all(|position| covering[other.index()].contains(position))
    };
    // If two villages always get rain together, they must not both be dropped. So only the one with
    // the lower number can replace the other.
    let replaces = |one: Village, other: Village| {
        implies_rain_on(one, other) && (one < other || !implies_rain_on(other, one))
    };
    villages().filter(|&village| !villages().any(|other| replaces(other, village))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::RulesBuilder;

    fn keys(grid: (usize, usize), cloud: (usize, usize)) -> Vec<usize> {
        let rules = Rules::builder().grid(grid.0, grid.1).cloud(cloud.0, cloud.1).build().unwrap();
        Geometry::new(&rules).key_villages().iter().map(|village| village.number()).collect()
    }

    #[test]
    fn spaced_villages_leave_their_gap_at_the_start() {
        let spaced = |rules: RulesBuilder| -> Vec<usize> {
            let geometry = Geometry::new(&rules.build().unwrap());
            geometry.spaced_villages().iter().map(|village| village.number()).collect()
        };
        assert_eq!(spaced(Rules::builder()), [1, 4, 13, 16]);
        assert_eq!(spaced(Rules::builder().grid(2, 8)), [1, 3, 6, 8]);
        assert_eq!(spaced(Rules::builder().grid(2, 8).start(1)), [1, 4, 6, 8]);
        assert_eq!(spaced(Rules::builder().grid(2, 8).start(7)), [1, 3, 5, 8]);
    }

    #[test]
    fn key_villages_follow_from_the_rules() {
        assert_eq!(keys((4, 4), (2, 2)), [1, 4, 13, 16]);
        assert_eq!(keys((5, 5), (2, 2)), [1, 3, 5, 11, 13, 15, 21, 23, 25]);
        assert_eq!(keys((2, 2), (1, 1)), [1, 2, 3, 4]);
        assert_eq!(keys((2, 4), (2, 2)), [1, 4]);
        assert_eq!(keys((3, 3), (3, 3)), [1]);
    }
}
