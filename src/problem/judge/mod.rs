//! The *judge's format*: the input format of the contest problem, which online judges use.
//! `docs/input.md` describes it for users.
//!
//! A file has any number of *data sets*, and then a closing `0`. A data set is one calendar: a *day
//! count*, and then one *flag* for each day and village. A flag is 1 if the village holds a
//! festival on that day, and 0 if it does not.

mod error;
mod layout;
mod number;
mod partial_data_set;
mod reader;
#[cfg(test)]
mod tests;
mod title;

use std::borrow::Borrow;
use std::io::{self, Write};

pub use error::{InputError, InputWarning};
pub use reader::{Input, read_calendars, read_some_calendars};

use super::Calendar;

/// The largest number of data sets that the reader keeps from one file.
const MAX_DATA_SETS: usize = 1_000_000;

/// The line after the last data set.
pub const CLOSING_LINE: &str = "0";

/// Writes a whole input file in the contest's exact layout: each day count and each day on a line
/// of its own, and then the closing `0`.
pub fn write(
    calendars: impl IntoIterator<Item = impl Borrow<Calendar>>,
    out: &mut impl Write,
) -> io::Result<()> {
    for calendar in calendars {
        write!(out, "{}", calendar.borrow())?;
    }
    writeln!(out, "{CLOSING_LINE}")
}
