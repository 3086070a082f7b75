//! The judge's input format: data sets of a day count and flags, then a closing `0`.

mod error;
mod layout;
mod number;
mod open_set;
mod reader;
#[cfg(test)]
mod tests;
mod title;

use std::borrow::Borrow;
use std::io::{self, Write};

pub use error::{InputError, InputWarning};
pub use reader::{Input, read_calendars, read_some_calendars};

use super::Calendar;

/// The most data sets that are kept from one file.
const MAX_DATA_SETS: usize = 1_000_000;

/// The line after the last data set.
pub const CLOSING_LINE: &str = "0";

/// Writes a whole input, in the judge's strict layout.
pub fn write(
    calendars: impl IntoIterator<Item = impl Borrow<Calendar>>,
    out: &mut impl Write,
) -> io::Result<()> {
    for calendar in calendars {
        write!(out, "{}", calendar.borrow())?;
    }
    writeln!(out, "{CLOSING_LINE}")
}
