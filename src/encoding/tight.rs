//! The default encoding: [`Motion`]'s clauses, and windows for the key villages only.

use super::motion::Motion;
use super::{Cnf, Family, Span};
use crate::cnf::{AtMostOne, SinkStopped};
use crate::problem::{Day, Village};

/// Pairs propagate fastest until there are too many of them to load; see `docs/performance.md`.
const MOST_POSITIONS_IN_PAIRS: usize = 40;

pub fn default_amo(positions: usize) -> AtMostOne {
    if positions <= MOST_POSITIONS_IN_PAIRS { AtMostOne::Pairwise } else { AtMostOne::Product }
}

pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let motion = Motion::new(span, amo);
    let villages = span.geometry.key_villages();
    span.days.iter().try_for_each(|day| write_day(span, &motion, villages, day, cnf))
}

/// The day's motion, and the windows of these `villages` that end on it.
pub fn write_day(
    span: &Span,
    motion: &Motion,
    villages: &[Village],
    day: Day,
    cnf: &mut Cnf,
) -> Result<(), SinkStopped> {
    motion.write(day, cnf)?;

    cnf.about(Family::Rain.on(day));
    if let Some(window) = span.window_ending(day) {
        for &village in villages {
            let why = format_args!("village {village} gets rain on one of {window}");
            motion.any_open(span.rain_on(village, window), why, cnf)?;
        }
    }
    Ok(())
}
