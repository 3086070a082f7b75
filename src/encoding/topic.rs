//! What a clause is about: the rule that it serves, and the latest day that it speaks of.

use std::fmt;

use crate::cnf::Clauses;
use crate::problem::Day;

/// What an encoding writes to.
pub type Cnf<'s, S> = Clauses<'s, Topic, S>;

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
        Topic { family: self, day }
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
}
