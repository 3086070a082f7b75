//! Small pieces of English that several reports share.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;

use crate::problem::Festival;

/// A line for each day that has any of these festivals, which must be in order.
pub fn festivals(festivals: &[Festival], out: &mut impl Write) -> io::Result<()> {
    for same_day in festivals.chunk_by(|one, next| one.day == next.day) {
        let plural = if same_day.len() == 1 { "" } else { "s" };
        let villages = same_day.iter().map(|festival| festival.village).format(", ");
        writeln!(out, "    day {}: village{plural} {villages}", same_day[0].day)?;
    }
    Ok(())
}

/// A plan as the lines of a plan file, three weeks to a line.
pub fn plan(days: &[impl Display], out: &mut impl Write) -> io::Result<()> {
    for line in days.chunks(21) {
        writeln!(out, "    {}", line.chunks(7).map(|week| week.iter().join(" ")).join("   "))?;
    }
    Ok(())
}
