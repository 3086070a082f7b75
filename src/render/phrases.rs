//! Writes the lists of festivals and positions that several reports share.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

use crate::problem::Festival;

/// Writes one line for each day that has any of `festivals`, such as `day 3: villages 1, 5`. The
/// festivals must be sorted by day.
pub fn festivals(festivals: &[Festival], out: &mut impl Write) -> io::Result<()> {
    for same_day in festivals.chunk_by(|one, next| one.day == next.day) {
        let plural = if same_day.len() == 1 { "" } else { "s" };
        let villages = same_day.iter().map(|festival| festival.village).format(", ");
        writeln!(out, "    day {}: village{plural} {villages}", same_day[0].day)?;
    }
    Ok(())
}

/// Writes a plan in the format of a plan file, with three weeks on each line.
pub fn plan(days: &[impl Display], out: &mut impl Write) -> io::Result<()> {
    for line in days.chunks(21) {
        writeln!(out, "    {}", line.chunks(7).map(|week| week.iter().join(" ")).join("   "))?;
    }
    Ok(())
}
