//! The option `--fix`, which says where the cloud must be on a day, or where it must not be.

use std::fmt;

use anyhow::{Context, Result, ensure};

use super::options;
use crate::problem::{Assumption, Calendar, Day, Position};

/// One value of `--fix`. Its day and village have not yet been checked against a calendar.
#[derive(Clone, Copy)]
pub struct Fix {
    day: Day,
    village: usize,
    is_there: bool,
}

impl Fix {
    pub fn parse(text: &str) -> Result<Fix, String> {
        let (day, village) = (text.split_once([':', '=']))
            .ok_or("expected a day and a village, such as 3:1 or 3:!1")?;
        let ruled_out = village.strip_prefix('!');
        let village = options::positive(ruled_out.unwrap_or(village))?;
        Ok(Fix { day: options::day(day)?, village, is_there: ruled_out.is_none() })
    }

    /// Returns the value as the user writes it, such as `3:!1`.
    pub fn value(self) -> String {
        format!("{}:{}{}", self.day, if self.is_there { "" } else { "!" }, self.village)
    }

    /// Converts the value to an assumption. Fails if `calendar` has no such day or position.
    pub fn on(self, calendar: &Calendar) -> Result<Assumption> {
        let rules = calendar.rules();
        let last = calendar.days().last;
        ensure!(self.day <= last, "{self}: the calendar ends on day {last}");
        let position = (rules.village(self.village).map(Position::new))
            .filter(|&position| rules.is_inside(position))
            .with_context(|| {
                format!("{self}: the cloud does not fit in the grid at that position")
            })?;
        Ok(Assumption { day: self.day, position, is_there: self.is_there })
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--fix {}", self.value())
    }
}
