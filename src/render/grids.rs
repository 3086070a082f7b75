//! Days as small text grids, several to a row.

use std::io::{self, Write};

use itertools::Itertools;

use super::Scene;
use super::scene::Square;
use crate::problem::{Calendar, Day, Plan};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

pub fn write_plan(calendar: &Calendar, plan: &Plan, out: &mut impl Write) -> io::Result<()> {
    write(&Scene::new(calendar, Some(plan)), &calendar.days().iter().collect_vec(), out)
}

pub fn write(scene: &Scene, days: &[Day], out: &mut impl Write) -> io::Result<()> {
    let (rows, columns) = scene.calendar.rules().grid();
    let label = |day: &Day| format!("day {day}");
    let width = days.last().map_or(0, |day| label(day).len()).max(2 * columns - 1) + GAP;
    let mut line = |cells: &mut dyn Iterator<Item = String>| {
        writeln!(out, "{}", cells.map(|cell| format!("{cell:width$}")).join("").trim_end())
    };

    for days in days.chunks(((PAGE_WIDTH + GAP) / width).clamp(1, 7)) {
        let squares: Vec<_> = days.iter().map(|&day| scene.squares(day)).collect();
        line(&mut days.iter().map(label))?;
        for row in 0..rows {
            line(
                &mut squares
                    .iter()
                    .map(|day| day[row * columns..][..columns].iter().map(symbol).join(" ")),
            )?;
        }
        line(&mut std::iter::empty())?;
    }

    let cloud = scene.plan.map(|_| "# cloud");
    let clash = scene.conflict.first().map(|_| "! clashing festival");
    writeln!(
        out,
        "{}",
        [cloud, clash, Some("F festival"), Some(". village")].iter().flatten().join("   ")
    )
}

fn symbol(square: &Square) -> char {
    match square {
        Square { clashes: true, .. } => '!',
        Square { rain: true, .. } => '#',
        Square { festival: true, .. } => 'F',
        _ => '.',
    }
}
