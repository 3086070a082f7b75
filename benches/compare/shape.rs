//! Draws random sizes for the grid and the cloud.

use std::ops::RangeInclusive;

pub struct Shape {
    /// The options `--grid` and `--cloud` that select these sizes.
    pub options: String,
    /// The number of spaced villages, which are villages so far apart that the cloud never covers
    /// two of them.
    pub spaced_villages: usize,
}

impl Shape {
    /// Draws sizes until the number of spaced villages is in the range `spaced`. Each side of the
    /// grid is from 3 to `sides + 2` villages long. `below(n)` must return a random number that is
    /// less than n.
    pub fn draw(
        sides: usize,
        spaced: RangeInclusive<usize>,
        below: &mut impl FnMut(usize) -> usize,
    ) -> Shape {
        loop {
            let (height, width) = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)][below(5)];
            let (rows, columns) = (3 + below(sides), 3 + below(sides));
            let spaced_villages = rows.div_ceil(height) * columns.div_ceil(width);
            if spaced.contains(&spaced_villages) {
                let options = format!("--grid {rows}x{columns} --cloud {height}x{width}");
                return Shape { options, spaced_villages };
            }
        }
    }
}
