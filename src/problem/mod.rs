//! The problem itself, with no SAT in it: rules, calendars, plans, and the file formats for
//! calendars and plans.

mod assumption;
mod calendar;
mod check;
mod day;
pub mod judge;
mod place;
mod plan;
pub mod plan_file;
mod rules;
mod text;
pub mod text_file;
mod verdict;

pub use assumption::Assumption;
pub use calendar::{Calendar, CalendarError, Festival, MAX_DAYS};
pub use check::Violation;
pub use day::{Day, Days};
pub use place::{Position, Village};
pub use plan::Plan;
pub use rules::{Rules, RulesBuilder, RulesError};
pub use text::printable;
pub use verdict::Verdict;
