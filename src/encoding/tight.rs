//! The `tight` encoding, which is the default. `encodings/tight.md` explains its clauses.
//!
//! It consists of the clauses of [`Motion`], and of clauses that say that a village gets rain in
//! each *window*. A window is a run of days that is one day longer than a village may stay dry.
//! Unlike `direct`, this encoding writes those clauses only for the *key villages*, which are
//! chosen so that if they all get rain in a window, then so do all the other villages.

use super::motion::Motion;
use super::{Cnf, Family, Span};
use crate::cnf::{AtMostOne, SinkStopped};
use crate::problem::{Day, Village};

/// Up to this many positions, the pairwise at-most-one is the default, because it propagates
/// fastest. With more positions, its quadratic number of clauses takes too long to load into the
/// solver. `docs/tuning.md` has the measurements.
const MOST_POSITIONS_FOR_PAIRWISE: usize = 40;

/// Returns the at-most-one method that this encoding uses if the user names none.
pub fn default_amo(positions: usize) -> AtMostOne {
    if positions <= MOST_POSITIONS_FOR_PAIRWISE { AtMostOne::Pairwise } else { AtMostOne::Product }
}

/// Writes the clauses of all the span's days, day by day. `amo` is the at-most-one method.
pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let motion = Motion::new(span, amo);
    let villages = span.geometry.key_villages();
    span.days.iter().try_for_each(|day| write_day(span, &motion, villages, day, cnf))
}

/// Writes one day's clauses: first those of `motion`, and then, for each of `villages`, the clause
/// that it gets rain in the window that ends on `day`.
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
            let why = format_args!("village {village} gets rain at least once during {window}");
            motion.any_open(span.rain_on(village, window), why, cnf)?;
        }
    }
    Ok(())
}
