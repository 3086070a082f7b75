//! What each variable of a formula is, as data. Its name is derived from that, and is only shown.

use std::fmt::{self, Display};

use crate::cnf::{AmoKind, AmoVariable};
use crate::problem::{Day, Position, Village};

/// A `window` is given by its first day.
#[derive(Clone, Debug)]
pub enum Variable {
    /// The cloud is at this position on this day.
    At {
        day: Day,
        position: Position,
    },
    AtMostOne(Subject, AmoVariable),
    /// In `counter`: by this day the village has been dry for `length` days or more.
    Dry {
        day: Day,
        village: Village,
        length: usize,
    },
    /// In `slack`: the village gets rain on this day.
    Wet {
        day: Day,
        village: Village,
    },
    /// In `slack`: this day is idle in the window.
    Idle {
        window: Day,
        day: Day,
    },
    /// In `slack`: so many of the window's first `days` are idle.
    Count {
        window: Day,
        days: usize,
        at_least: usize,
    },
    /// In `slack`: every spaced village gets rain in the window.
    Watered {
        window: Day,
    },
    /// In WCNF: this festival is held.
    Held {
        day: Day,
        village: Village,
    },
    /// A user's variable, of which only the name is known.
    User(String),
}

/// What an at-most-one chooses.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Position(Day),
    WetVillage(Day),
}

impl Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Variable::At { day, position } => write!(f, "at({day},{position})"),
            Variable::AtMostOne(subject, variable) => match variable.kind {
                AmoKind::UpTo(value) => write!(f, "upto({subject},{value})"),
                AmoKind::Row(number) => write!(f, "row({subject},{number})"),
                AmoKind::Column(number) => write!(f, "column({subject},{number})"),
            },
            Variable::Dry { day, village, length } => write!(f, "dry({day},{village},{length})"),
            Variable::Wet { day, village } => write!(f, "wet({day},{village})"),
            Variable::Idle { window, day } => {
                write!(f, "idle({day},{})", day.index() - window.index())
            }
            Variable::Count { window, days, at_least } => {
                write!(f, "count({window},{days},{at_least})")
            }
            Variable::Watered { window } => write!(f, "watered({window})"),
            Variable::Held { day, village } => write!(f, "held({day},{village})"),
            Variable::User(name) => f.write_str(name),
        }
    }
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Position(day) => write!(f, "{day}"),
            Subject::WetVillage(day) => write!(f, "wet{day}"),
        }
    }
}
