//! Random grids and clouds.

use std::ops::RangeInclusive;

pub struct Shape {
    /// `--grid` and `--cloud`.
    pub options: String,
    pub spaced_villages: usize,
}

impl Shape {
    /// Draws until the grid has so many `spaced` villages. A side has one of `sides` lengths, from 3
    /// up. `below` draws a number below its argument.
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
