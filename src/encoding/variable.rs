//! Describes what each variable of a formula means. A variable's name, such as `at(3,6)`, is made
//! from this description. No code converts a name back to a [`Variable`]. But the module `source`
//! reads names of the form `at(d,p)` from the comments of a DIMACS file, so that form must not
//! change.

use std::fmt::{self, Display};

use crate::cnf::{AmoKind, AmoVariable};
use crate::problem::{Day, Position, Village};

/// The meaning of one variable. A *window* is a run of `max_dry + 1` days, and a field named
/// `window` holds its first day. `slack.rs` explains idle days and spaced villages.
#[derive(Clone, Debug)]
pub enum Variable {
    /// The cloud is at this position on this day.
    At { day: Day, position: Position },
    /// An auxiliary variable of an at-most-one constraint.
    AtMostOne(AmoSubject, AmoVariable),
    /// In `counter`: on this day, the village has been dry for `length` days or more.
    Dry { day: Day, village: Village, length: usize },
    /// In `slack`: the village gets rain on this day.
    Wet { day: Day, village: Village },
    /// In `slack`: this day is idle in the window.
    Idle { window: Day, day: Day },
    /// In `slack`: among the first `days` days of the window, `at_least` or more are idle.
    Count { window: Day, days: usize, at_least: usize },
    /// In `slack`: every spaced village gets rain in the window.
    Watered { window: Day },
    /// In the MaxSAT formula: this festival is held, and not cancelled.
    Held { day: Day, village: Village },
    /// An auxiliary variable of a user's formula or of a user's side constraints. The string is the
    /// variable's name.
    User(String),
}

/// Identifies the at-most-one constraint to which an auxiliary variable belongs.
#[derive(Clone, Copy, Debug)]
pub enum AmoSubject {
    /// The cloud is at no more than one position on this day.
    Position(Day),
    /// No more than one spaced village gets rain on this day.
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

impl Display for AmoSubject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            AmoSubject::Position(day) => write!(f, "{day}"),
            AmoSubject::WetVillage(day) => write!(f, "wet{day}"),
        }
    }
}
