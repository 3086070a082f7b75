//! The rules as the tables that clause code reads.
//!
//! They are worked out here from the sizes alone, and not with the plan checker's tests, so that
//! a mistake in either one shows up as a disagreement.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use crate::problem::{Position, Rules, Village};

pub struct Geometry {
    positions: Vec<Position>,
    /// For each top-left village: the position's place in `positions`.
    ranks: Vec<usize>,
    /// Indexed by rank.
    moves: Vec<Vec<Position>>,
    /// Indexed by village.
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
            // To stay is in both.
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

    /// Every position, row by row.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The place of `position` in [`Self::positions`].
    pub fn rank(&self, position: Position) -> usize {
        self.ranks[position.top_left().index()]
    }

    /// Where the cloud can be a day after `position`, and so also a day before.
    pub fn moves(&self, position: Position) -> &[Position] {
        &self.moves[self.rank(position)]
    }

    /// The positions that rain on `village`.
    pub fn covering(&self, village: Village) -> &[Position] {
        &self.covering[village.index()]
    }

    /// The villages whose rain brings rain to all the others: in the contest, the corners.
    pub fn key_villages(&self) -> &[Village] {
        &self.key_villages
    }

    /// As many villages as can be so far apart that no position rains on two of them.
    pub fn spaced_villages(&self) -> &[Village] {
        &self.spaced_villages
    }
}

/// The rules in one direction, down or across. A *line* is a row or a column, from 0, and the
/// cloud's *place* is the first line that it covers.
struct Axis {
    /// The grid's lines.
    side: usize,
    /// The cloud's lines.
    cloud: usize,
    max_step: usize,
    start: usize,
}

impl Axis {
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

    fn in_reach_of(&self, place: usize) -> RangeInclusive<usize> {
        let nearest = place.saturating_sub(self.max_step);
        let furthest = place.saturating_add(self.max_step).min(self.last_place());
        nearest..=furthest
    }

    /// The places from which the cloud covers `line`.
    fn covering(&self, line: usize) -> RangeInclusive<usize> {
        let ending_on_it = (line + 1).saturating_sub(self.cloud);
        let starting_on_it = line.min(self.last_place());
        ending_on_it..=starting_on_it
    }

    /// Lines that are a cloud's size apart. They are counted in from both edges, and what room is
    /// left lies where the cloud starts, so that the count sees a wasted first day.
    fn spaced_lines(&self) -> Vec<usize> {
        let count = self.side.div_ceil(self.cloud);
        let near_count = self.start.div_ceil(self.cloud).clamp(1, count);
        let from_the_near_edge = (0..near_count).map(|steps| steps * self.cloud);
        let from_the_far_edge =
            (0..count - near_count).map(|steps| self.side - 1 - steps * self.cloud);
        from_the_near_edge.chain(from_the_far_edge.rev()).collect()
    }
}

/// The positions with these top rows and left columns, row by row.
fn rectangle(
    rules: &Rules,
    tops: RangeInclusive<usize>,
    lefts: RangeInclusive<usize>,
) -> Vec<Position> {
    iproduct!(tops, lefts).map(|(top, left)| Position::new(rules.village_at(top, left))).collect()
}

/// A village needs no windows of its own if it gets rain whenever some other village does.
fn key_villages(covering: &[Vec<Position>]) -> Vec<Village> {
    let villages = || (0..covering.len()).map(Village::from_index);
    let brings_rain_to = |one: Village, other: Village| {
        covering[one.index()].iter().all(|position| covering[other.index()].contains(position))
    };
    // Two villages that always get rain together must not both be dropped, so the first stays.
    let stands_in_for = |one: Village, other: Village| {
        brings_rain_to(one, other) && (one < other || !brings_rain_to(other, one))
    };
    villages().filter(|&village| !villages().any(|other| stands_in_for(other, village))).collect()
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
