//! The two at-most-one constraints that the encodings use. The argument `amo` selects the method
//! that turns a constraint into clauses. The methods themselves are in `cnf/amo`.

use itertools::Itertools;

use super::variable::AmoSubject;
use super::{ClauseKind, Cnf, Family, Variable};
use crate::cnf::{AtMostOne, Choice, Lit, SinkStopped};
use crate::problem::{Day, Position, Village};

/// Writes clauses that say that the cloud is in at most one of these positions on `day`.
pub fn position(
    day: Day,
    options: impl Iterator<Item = (Position, Lit)>,
    amo: AtMostOne,
    cnf: &mut Cnf,
) -> Result<(), SinkStopped> {
    let choice = Choice {
        subject: format_args!("day {day}'s position"),
        options: &options.map(|(at, lit)| (at.top_left().number(), lit)).collect_vec(),
        variable: &|variable| Variable::AtMostOne(AmoSubject::Position(day), variable),
    };
    let topic = Family::OneHot.on(day).of_kind(ClauseKind::AtMostOne);
    cnf.with_topic(topic, |cnf| amo.write(&choice, cnf))
}

/// Writes clauses that say that at most one of these villages gets rain on `day`. The `slack`
/// encoding uses this for villages that are too far apart to get rain together.
pub fn wet_village(
    day: Day,
    options: impl Iterator<Item = (Village, Lit)>,
    amo: AtMostOne,
    cnf: &mut Cnf,
) -> Result<(), SinkStopped> {
    let choice = Choice {
        subject: format_args!("the spaced village with rain on day {day}"),
        options: &options.map(|(village, lit)| (village.number(), lit)).collect_vec(),
        variable: &|variable| Variable::AtMostOne(AmoSubject::WetVillage(day), variable),
    };
    let topic = Family::Rain.on(day).of_kind(ClauseKind::AtMostOne);
    cnf.with_topic(topic, |cnf| amo.write(&choice, cnf))
}
