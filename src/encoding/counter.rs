//! The `counter` encoding. `encodings/counter.md` explains its clauses.
//!
//! It consists of the clauses of [`Motion`], and of a counter for each *key village*. The key
//! villages are chosen so that if they all get rain often enough, then every other village also
//! gets rain often enough. A counter holds the length of the village's *dry spell*, which is the
//! number of days in a row without rain. The spell may not be longer than `max_dry`.
//!
//! The counter uses the order encoding: `dry(d,v,k)` means that on day d, village v has been dry
//! for k days *or more*.

use super::motion::Motion;
pub use super::tight::default_amo;
use super::{Cnf, Family, Span, Variable};
use crate::cnf::{AtMostOne, Lit, SinkStopped};
use crate::problem::{Day, Days, Village};

/// Writes the clauses of all the span's days, day by day. `amo` is the at-most-one method.
pub fn write(span: &Span, amo: AtMostOne, cnf: &mut Cnf) -> Result<(), SinkStopped> {
    let motion = Motion::new(span, amo);
    let a_spell_can_be_too_long = span.window_ending(span.days.last).is_some();
    let villages = if a_spell_can_be_too_long { span.geometry.key_villages() } else { &[] };
    let mut counters = vec![Vec::new(); villages.len()];
    for day in span.days.iter() {
        motion.write(day, cnf)?;

        cnf.about(Family::Rain.on(day));
        for (&village, counter) in villages.iter().zip(&mut counters) {
            *counter = write_counter(span, &motion, village, day, counter, cnf)?;
        }
    }
    Ok(())
}

/// Defines the counter of `village` on `day` from the counter of the day before, and returns its
/// variables. In both counters, the entry at index k−1 means that the dry spell has lasted k days
/// or more.
fn write_counter(
    span: &Span,
    motion: &Motion,
    village: Village,
    day: Day,
    yesterday: &[Lit],
    cnf: &mut Cnf,
) -> Result<Vec<Lit>, SinkStopped> {
    let max_dry = span.rules().max_dry();
    let spell = |length: usize| Days::new(Day::from_index(day.number() - length), day);
    let auxiliary = |cnf: &mut Cnf, length| {
        let meaning = format_args!("village {village} is dry on {}", spell(length));
        cnf.auxiliary(Variable::Dry { day, village, length }, meaning)
    };

    // Define dry(d,v,1): it is true exactly when the cloud is at no position that covers v.
    let dry = auxiliary(cnf, 1)?;
    let rain = span.rain_on(village, spell(1));
    let why = format_args!("village {village} is dry unless the cloud covers it");
    motion.implies_any_open(!dry, rain.clone(), why, cnf)?;
    for at in motion.open(rain) {
        cnf.not_both(at, dry, format_args!("village {village} is not dry if the cloud covers it"))?;
    }
    if max_dry == 0 {
        cnf.fact(!dry, format_args!("village {village} must get rain every day"))?;
        return Ok(Vec::new());
    }

    // Define dry(d,v,k) ↔ dry(d−1,v,k−1) ∧ dry(d,v,1). A spell that would be longer than `max_dry`
    // gets no variable, and is forbidden instead.
    let mut today = vec![dry];
    for (length, &shorter) in (2..).zip(yesterday) {
        if length > max_dry {
            let why =
                format_args!("village {village} must not stay dry for all of {}", spell(length));
            cnf.not_both(shorter, dry, why)?;
        } else {
            let longer = auxiliary(cnf, length)?;
            let why = format_args!(
                "one more dry day makes village {village}'s dry spell at least {length} days long"
            );
            cnf.both_imply(shorter, dry, longer, why)?;
            cnf.implies(longer, dry, format_args!("rain ends village {village}'s dry spell"))?;
            let why = format_args!(
                "if village {village} is dry on {}, it is dry on {}",
                spell(length),
                Days::new(spell(length).first, Day::from_index(day.index() - 1))
            );
            cnf.implies(longer, shorter, why)?;
            today.push(longer);
        }
    }
    Ok(today)
}
