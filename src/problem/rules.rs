//! The rules: the size of the grid and of the cloud, how far the cloud may move, how long a village
//! may stay dry, and where the cloud starts.

use std::fmt;

use super::{Position, Village};

/// The largest number of rows, or of columns, that a grid may have.
const MAX_SIDE: usize = 16;

/// The rules that a plan must obey. The default is the rules of the ICPC contest: a 4×4 grid, a 2×2
/// cloud that starts in the centre, moves of up to 2 squares, and at most 6 dry days in a row.
///
/// `Display` writes the rules as the command-line options that select them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    grid: (u8, u8),
    cloud: (u8, u8),
    max_step: usize,
    max_dry: usize,
    start: Position,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            grid: (4, 4),
            cloud: (2, 2),
            max_step: 2,
            max_dry: 6,
            start: Position::new(Village::from_index(5)),
        }
    }
}

impl Rules {
    /// Returns a builder that starts from the contest's rules, so that you can change some of them.
    pub fn builder() -> RulesBuilder {
        let contest = Rules::default();
        RulesBuilder {
            grid: contest.grid(),
            cloud: contest.cloud(),
            max_step: contest.max_step,
            max_dry: contest.max_dry,
            start: None,
        }
    }

    /// Returns the grid's number of rows and number of columns.
    pub fn grid(&self) -> (usize, usize) {
        (self.grid.0.into(), self.grid.1.into())
    }

    /// Returns the cloud's height and width, in squares.
    pub fn cloud(&self) -> (usize, usize) {
        (self.cloud.0.into(), self.cloud.1.into())
    }

    /// Returns the length of the longest allowed move, in squares.
    pub fn max_step(&self) -> usize {
        self.max_step
    }

    /// Returns the largest number of days in a row for which a village may get no rain.
    pub fn max_dry(&self) -> usize {
        self.max_dry
    }

    /// Returns the cloud's position on day 1.
    pub fn start(&self) -> Position {
        self.start
    }

    pub(crate) fn village_count(&self) -> usize {
        let (rows, columns) = self.grid();
        rows * columns
    }

    pub(crate) fn villages(&self) -> impl Iterator<Item = Village> + Clone + use<> {
        (0..self.village_count()).map(Village::from_index)
    }

    /// Returns the village with this number, or `None` if the grid has no such village.
    pub(crate) fn village(&self, number: usize) -> Option<Village> {
        Village::new(number).filter(|_| number <= self.village_count())
    }

    /// Returns the village in this row and column. Rows and columns are numbered from 0.
    pub(crate) fn village_at(&self, row: usize, column: usize) -> Village {
        let (_, columns) = self.grid();
        Village::from_index(row * columns + column)
    }

    pub(crate) fn row_and_column(&self, village: Village) -> (usize, usize) {
        let (_, columns) = self.grid();
        (village.index() / columns, village.index() % columns)
    }

    /// Returns every position at which the cloud fits inside the grid, row by row. A position's
    /// index in this sequence, counted from 0, is called its *rank*.
    ///
    /// ```
    /// let rules = windgod::Rules::default();
    /// let top_left: Vec<_> = rules.positions().map(|at| at.top_left().number()).collect();
    /// assert_eq!(top_left, [1, 2, 3, 5, 6, 7, 9, 10, 11]);
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        self.villages().map(Position::new).filter(|&position| self.is_inside(position))
    }

    /// Returns whether the whole cloud is inside the grid when it is at `position`.
    pub(crate) fn is_inside(&self, position: Position) -> bool {
        let (top, left) = self.row_and_column(position.top_left());
        let (height, width) = self.cloud();
        let (rows, columns) = self.grid();
        top + height <= rows && left + width <= columns
    }

    /// Returns the villages that get rain when the cloud is at `position`, which must be inside the
    /// grid.
    pub(crate) fn under(&self, position: Position) -> impl Iterator<Item = Village> {
        let (top, left) = self.row_and_column(position.top_left());
        let (height, width) = self.cloud();
        (top..top + height).flat_map(move |row| {
            (left..left + width).map(move |column| self.village_at(row, column))
        })
    }

    /// Returns whether the cloud may go from one position to the other in one day. It may stay
    /// where it is, or move north, south, east or west by up to `max_step` squares.
    pub(crate) fn allows_move(&self, from: Position, to: Position) -> bool {
        let (from_row, from_column) = self.row_and_column(from.top_left());
        let (to_row, to_column) = self.row_and_column(to.top_left());
        let down = from_row.abs_diff(to_row);
        let across = from_column.abs_diff(to_column);
        let is_straight = down == 0 || across == 0;
        is_straight && down + across <= self.max_step
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { grid: (rows, columns), cloud: (height, width), max_step, max_dry, start } =
            self;
        write!(f, "--grid {rows}x{columns} --cloud {height}x{width} ")?;
        write!(f, "--max-step {max_step} --max-dry {max_dry} --start {start}")
    }
}

/// A builder for [`Rules`], which [`Rules::builder`] returns. The values are not checked until
/// [`build`](Self::build) is called.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder {
    grid: (usize, usize),
    cloud: (usize, usize),
    max_step: usize,
    max_dry: usize,
    start: Option<usize>,
}

impl RulesBuilder {
    /// Sets the size of the grid.
    pub fn grid(self, rows: usize, columns: usize) -> Self {
        Self { grid: (rows, columns), ..self }
    }

    /// Sets the size of the cloud.
    pub fn cloud(self, height: usize, width: usize) -> Self {
        Self { cloud: (height, width), ..self }
    }

    /// Sets the length of the longest allowed move, in squares. With 0, the cloud never moves.
    pub fn max_step(self, max_step: usize) -> Self {
        Self { max_step, ..self }
    }

    /// Sets the largest number of days in a row for which a village may get no rain.
    pub fn max_dry(self, max_dry: usize) -> Self {
        Self { max_dry, ..self }
    }

    /// Sets the cloud's position on day 1, as the number of its top-left village. By default the
    /// cloud starts in the centre of the grid.
    pub fn start(self, village: usize) -> Self {
        Self { start: Some(village), ..self }
    }

    /// Checks the values, and returns the rules.
    ///
    /// # Errors
    ///
    /// Fails if the grid or the cloud is empty, if the grid has more than 16 rows or columns, or if
    /// the cloud does not fit inside the grid at its start.
    pub fn build(self) -> Result<Rules, RulesError> {
        let Self { grid: (rows, columns), cloud: (height, width), max_step, max_dry, start } = self;
        if !(1..=MAX_SIDE).contains(&rows) || !(1..=MAX_SIDE).contains(&columns) {
            return Err(RulesError::Grid { rows, columns });
        }
        if !(1..=rows).contains(&height) || !(1..=columns).contains(&width) {
            return Err(RulesError::Cloud { height, width, rows, columns });
        }
        let top_margin = (rows - height) / 2;
        let left_margin = (columns - width) / 2;
        let centre = top_margin * columns + left_margin + 1;
        let village = start.unwrap_or(centre);

        let top_left = Village::new(village).ok_or(RulesError::Start { village })?;
        let rules = Rules {
            grid: (rows as u8, columns as u8),
            cloud: (height as u8, width as u8),
            max_step,
            max_dry,
            start: Position::new(top_left),
        };
        if !rules.is_inside(rules.start) {
            return Err(RulesError::Start { village });
        }
        Ok(rules)
    }
}

/// The reason why [`RulesBuilder::build`] refused its values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum RulesError {
    /// The grid is empty or too large.
    #[error("each side of the {rows}x{columns} grid must have 1 to {MAX_SIDE} squares")]
    #[non_exhaustive]
    Grid { rows: usize, columns: usize },
    /// The cloud is empty or larger than the grid.
    #[error("the {height}x{width} cloud must be at least 1x1 and fit the {rows}x{columns} grid")]
    #[non_exhaustive]
    Cloud { height: usize, width: usize, rows: usize, columns: usize },
    /// The cloud would start outside the grid.
    #[error("a cloud that starts at village {village} does not fit the grid")]
    #[non_exhaustive]
    Start { village: usize },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_builder_starts_from_the_contest() {
        assert_eq!(Rules::builder().build(), Ok(Rules::default()));
    }

    #[test]
    fn the_default_start_is_rounded_towards_the_top_left() {
        let rules = Rules::builder().grid(5, 7).build().unwrap();
        assert_eq!(rules.row_and_column(rules.start().top_left()), (1, 2));
        let rules = Rules::builder().grid(12, 16).cloud(3, 4).build().unwrap();
        assert_eq!(rules.row_and_column(rules.start().top_left()), (4, 6));
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        let contest = Rules::builder();
        for grid in [contest.grid(0, 4), contest.grid(4, 17), contest.grid(usize::MAX, 2)] {
            assert!(matches!(grid.build(), Err(RulesError::Grid { .. })));
        }
        for cloud in [contest.cloud(0, 1), contest.cloud(5, 1), contest.grid(1, 4)] {
            assert!(matches!(cloud.build(), Err(RulesError::Cloud { .. })));
        }
        for village in [0, 4, 13, 17, 257] {
            assert_eq!(contest.start(village).build(), Err(RulesError::Start { village }));
        }
    }
}
