//! The rules as the tables that clause code reads.
//!
//! They are worked out here from the sizes alone, and not with the plan checker's tests, so that
//! a slip in either one shows up as a disagreement.

use std::ops::RangeInclusive;

use crate::problem::{Position, Rules, Village};

pub struct Geometry {
    positions: Vec<Position>,
    /// By top-left village: the position's place in `positions`.
    ranks: Vec<usize>,
    /// By rank.
    moves: Vec<Vec<Position>>,
    /// By village.
    covering: Vec<Vec<Position>>,
    key_villages: Vec<Village>,
    spaced_villages: Vec<Village>,
}

impl Geometry {
    pub fn new(rules: &Rules) -> Geometry {
        let ((rows, columns), (height, width)) = (rules.grid(), rules.cloud());
        let (last_top, last_left) = (rows - height, columns - width);
        let block = |tops: RangeInclusive<usize>, lefts: RangeInclusive<usize>| -> Vec<Position> {
            let corners = itertools::iproduct!(tops, lefts);
            corners.map(|(top, left)| Position::new(rules.village_at(top, left))).collect()
        };

        let positions = block(0..=last_top, 0..=last_left);
        let mut ranks = vec![0; rows * columns];
        for (rank, position) in positions.iter().enumerate() {
            ranks[position.top_left().index()] = rank;
        }

        let step = rules.max_step();
        let reach = |at: usize, last| at.saturating_sub(step)..=at.saturating_add(step).min(last);
        let moves = positions.iter().map(|position| {
            let (top, left) = rules.row_and_column(position.top_left());
            let mut moves = block(reach(top, last_top), left..=left);
            moves.extend(block(top..=top, reach(left, last_left)));
            moves.sort();
            moves.dedup();
            moves
        });

        let over = |at: usize, size: usize, last| (at + 1).saturating_sub(size)..=at.min(last);
        let covering: Vec<_> = itertools::iproduct!(0..rows, 0..columns)
            .map(|(row, column)| block(over(row, height, last_top), over(column, width, last_left)))
            .collect();

        let (start_top, start_left) = rules.row_and_column(rules.start().top_left());
        let spaced = itertools::iproduct!(
            spaced_lines(rows, height, start_top),
            spaced_lines(columns, width, start_left)
        );
        let spaced = spaced.map(|(row, column)| rules.village_at(row, column)).collect();

        Geometry {
            spaced_villages: spaced,
            moves: moves.collect(),
            key_villages: key_villages(&covering),
            positions,
            ranks,
            covering,
        }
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

/// Rows, or columns, that are a cloud's `size` apart. They are counted in from both edges, and
/// what room is left lies where the cloud starts, so that the count sees a wasted first day.
fn spaced_lines(side: usize, size: usize, start: usize) -> impl Iterator<Item = usize> + Clone {
    let count = side.div_ceil(size);
    let from_the_near_edge = start.div_ceil(size).max(1);
    (0..count).map(move |line| match line < from_the_near_edge {
        true => line * size,
        false => side - 1 - (count - 1 - line) * size,
    })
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
