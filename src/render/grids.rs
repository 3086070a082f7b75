//! Draws each day as a small text grid, with several days side by side.

use std::io::{self, Write};

use itertools::Itertools;

use super::Scene;
use super::scene::Square;
use crate::problem::{Calendar, Day, Plan};

const WEEK: usize = 7;
const PAGE_WIDTH: usize = 80;
const SPACES_BETWEEN_DAYS: usize = 3;

/// Draws every day of `plan`, with the festivals of `calendar`.
pub fn write_plan(calendar: &Calendar, plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    write(&Scene::new(calendar, Some(plan)), &calendar.days().iter().collect_vec(), out)
}

/// Draws the given `days` of `scene`, followed by a key to the symbols.
pub fn write(scene: &Scene, days: &[Day], out: &mut impl Write) -> io::Result<()> {
    let (rows, columns) = scene.calendar.rules().grid();
    let label = |day: &Day| format!("day {day}");
    let widest_label = days.last().map_or(0, |day| label(day).len());
    let grid_width = 2 * columns - 1;
    let width = widest_label.max(grid_width) + SPACES_BETWEEN_DAYS;
    // `width` includes the spaces after a day, but the last day of a row is printed without those
    // spaces. So they are added to the page's width before it is divided by `width`.
    let days_per_row = ((PAGE_WIDTH + SPACES_BETWEEN_DAYS) / width).clamp(1, WEEK);

    for days in days.chunks(days_per_row) {
        let grids: Vec<Vec<Square>> = days.iter().map(|&day| scene.squares(day)).collect();
        write_side_by_side(days.iter().map(label), width, out)?;
        for row in 0..rows {
            let villages = row * columns..(row + 1) * columns;
            let symbols = |grid: &Vec<Square>| grid[villages.clone()].iter().map(symbol).join(" ");
            write_side_by_side(grids.iter().map(symbols), width, out)?;
        }
        writeln!(out)?;
    }

    let mut key = Vec::new();
    if scene.plan.is_some() {
        key.push("# cloud");
    }
    if !scene.clash.is_empty() {
        key.push("! festival of the clash");
    }
    key.extend(["F festival", ". village"]);
    writeln!(out, "{}", key.join("   "))
}

fn write_side_by_side(
    cells: impl Iterator<Item = String>,
    width: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    let line = cells.map(|cell| format!("{cell:width$}")).join("");
    writeln!(out, "{}", line.trim_end())
}

fn symbol(square: &Square) -> char {
    match square {
        Square { clashes: true, .. } => '!',
        Square { rain: true, .. } => '#',
        Square { festival: true, .. } => 'F',
        _ => '.',
    }
}
