//! Defines a clause's [`Topic`]: the rule that the clause encodes, and the day to which the clause
//! belongs.

use std::fmt;

use super::Variable;
use crate::cnf::Clauses;
use crate::problem::{Day, Village};

/// The writer through which an encoding adds clauses and auxiliary variables to a CNF formula.
pub type Cnf<'s> = Clauses<'s, Topic, Variable>;

/// A group of clauses that together encode one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The cloud is at the start on day 1.
    Start,
    /// The cloud does not rain on a festival.
    Festivals,
    /// The cloud is at exactly one position on each day.
    OneHot,
    /// Each move is legal.
    Moves,
    /// No village stays dry for too long.
    Rain,
    /// The clause was written by a user, so its rule is not known.
    User,
}

impl Family {
    /// The families that the built-in encodings use, in the order in which each day's clauses are
    /// written.
    pub const ALL: &[Family] =
        &[Self::Start, Self::Festivals, Self::OneHot, Self::Moves, Self::Rain];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Festivals => "festivals",
            Self::OneHot => "one-hot",
            Self::Moves => "moves",
            Self::Rain => "rain",
            Self::User => "own",
        }
    }

    /// Returns the topic of this family's clauses on `day`.
    pub fn on(self, day: Day) -> Topic {
        Topic { family: self, day, kind: ClauseKind::Other }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A description of what a clause encodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    pub family: Family,
    /// The day to which the clause belongs. The clause mentions no later day, but it need not
    /// mention this day. For example, the clause that gives a village rain within a range of days
    /// belongs to the last day of that range, even if festivals have removed that day's variables
    /// from the clause.
    pub day: Day,
    pub kind: ClauseKind,
}

/// Tells the module `from_direct` how to prove a clause from the clauses of `direct`. That module
/// first tries unit propagation. If unit propagation fails, the module uses the clause's kind to
/// choose another method of proof.
///
/// The kinds that mention spaced villages or idle days belong to `slack.rs`, which explains those
/// terms. A field named `window` holds the window's first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    /// The clause is part of an at-most-one constraint.
    AtMostOne,
    /// The clause says: if the spaced `village` gets rain on `day`, then on an adjacent day the
    /// cloud rains on a spaced village within one move of it, or on no spaced village.
    SpacedMove { day: Day, village: Village },
    /// The clause says: if `day` is idle in the window that starts one day after `window`, then it
    /// is also idle in `window`.
    StaysIdle { window: Day, day: Day },
    /// The clause says that every spaced village gets rain in the window.
    AllWatered { window: Day },
    /// The clause is part of the limit on the number of idle days in the window.
    IdleBound { window: Day },
    /// The clause needs no special derivation.
    Other,
}

impl Topic {
    pub fn of_kind(self, kind: ClauseKind) -> Topic {
        Topic { kind, ..self }
    }
}
