//! What a clause is about: the rule that it encodes, and the latest day that it mentions.

use std::fmt;

use super::Variable;
use crate::cnf::Clauses;
use crate::problem::{Day, Village};

/// What an encoding writes to.
pub type Cnf<'s> = Clauses<'s, Topic, Variable>;

/// The clauses that state one rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Start,
    Festivals,
    OneHot,
    Moves,
    Rain,
    /// A user's clause, whose rule is not known.
    User,
}

impl Family {
    /// Those of our encodings, in the order in which a day's clauses are written.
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

    pub fn on(self, day: Day) -> Topic {
        Topic { family: self, day, kind: ClauseKind::Other }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Topic {
    pub family: Family,
    pub day: Day,
    pub kind: ClauseKind,
}

/// Marks the clauses that need more than unit propagation to be derived from `direct`.
/// A `window` is given by its first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClauseKind {
    AtMostOne,
    /// If the spaced village gets rain on this day, the next or previous one is within a move.
    SpacedMove {
        day: Day,
        village: Village,
    },
    /// A day that is idle in the next window is idle in this one.
    StaysIdle {
        window: Day,
        day: Day,
    },
    /// Every spaced village gets rain in the window.
    AllWatered {
        window: Day,
    },
    /// The window does not have too many idle days.
    IdleBound {
        window: Day,
    },
    Other,
}

impl Topic {
    pub fn of_kind(self, kind: ClauseKind) -> Topic {
        Topic { kind, ..self }
    }
}
