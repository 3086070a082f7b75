//! The `direct` encoding, which states each rule literally, for every day and every village.
//! `encodings/direct.md` explains its clauses.
//!
//! These clauses and their order must never change, because stored certificates depend on them.

use super::{Cnf, Family, Span, at_most_one};
use crate::cnf::{AtMostOne, SinkStopped};
use crate::problem::Day;

/// Returns the at-most-one method that this encoding uses if the user names none.
pub fn default_amo(_positions: usize) -> AtMostOne {
    AtMostOne::Pairwise
}

/// Writes the formula to `cnf`, one day at a time. `span` gives the days to encode, and their
/// variables at(d,p). `amo` is the method for encoding "at most one position per day".
pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    for day in span.days.iter() {
        cnf.about(Family::Start.on(day));
        if day == Day::FIRST {
            let start = span.rules().start();
            cnf.fact(span.at(day, start), format_args!("the cloud starts at {start}"))?;
        }

        cnf.about(Family::Festivals.on(day));
        for village in span.calendar.festival_villages(day) {
            for &position in span.geometry.covering(village) {
                let why = format_args!(
                    "at {position} the cloud would rain on the festival in village {village}"
                );
                cnf.fact(!span.at(day, position), why)?;
            }
        }

        cnf.about(Family::OneHot.on(day));
        let anywhere = span.at_any(day, span.geometry.positions());
        cnf.any(anywhere.clone(), format_args!("the cloud is somewhere on day {day}"))?;
        at_most_one::position(day, span.positions().zip(anywhere), amo, cnf)?;

        cnf.about(Family::Moves.on(day));
        if let Some(before) = span.day_before(day) {
            for from in span.positions() {
                let onward = span.at_any(day, span.geometry.moves(from));
                let why = format_args!("a move from {from} on day {before} must be legal");
                cnf.implies_any(span.at(before, from), onward, why)?;
            }
        }

        cnf.about(Family::Rain.on(day));
        // A window is a run of days that is one day longer than a village may stay dry.
        if let Some(window) = span.window_ending(day) {
            for village in span.rules().villages() {
                let why = format_args!("village {village} gets rain at least once during {window}");
                cnf.any(span.rain_on(village, window), why)?;
            }
        }
    }
    Ok(())
}
