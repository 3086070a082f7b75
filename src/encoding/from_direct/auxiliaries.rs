//! The clauses that are to be derived, and what their helpers mean.
//!
//! A helper is known by its name. A mistake here can only make a derivation fail: whatever
//! counterparts are chosen, what is derived for them is checked.

use std::convert::Infallible;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Recipe, Span, Topic};
use crate::problem::{Day, Days, Village};

/// A `window` is given by its first day.
#[derive(Clone, Debug)]
pub enum Auxiliary {
    Wet {
        day: Day,
        village: Village,
    },
    /// The last of the window's first `days` is idle.
    Idle {
        window: Day,
        days: usize,
    },
    /// So many of the window's first `days` are idle.
    Count {
        window: Day,
        days: usize,
        at_least: usize,
    },
    Watered {
        window: Day,
    },
    /// An at-most-one's helper: each of these implies it.
    AnyOf(Vec<Lit>),
    Unknown,
}

pub struct WantedClause {
    pub index: usize,
    pub literals: Vec<Lit>,
    /// The latest day that it speaks of.
    pub day: Day,
}

pub struct Wanted {
    /// In the formula's order.
    pub clauses: Vec<WantedClause>,
    /// All the formula's, in the order of their numbers.
    pub auxiliaries: Vec<Auxiliary>,
    indices: FxHashSet<usize>,
    next_index: usize,
    first_helper: usize,
}

impl Wanted {
    pub fn gather(span: &Span, recipe: Recipe, indices: impl Iterator<Item = usize>) -> Wanted {
        let mut wanted = Wanted {
            clauses: Vec::new(),
            auxiliaries: Vec::new(),
            indices: indices.collect(),
            next_index: 0,
            first_helper: span.position_variables(),
        };
        let Ok(_) = recipe.write(span, &mut wanted);
        wanted
    }

    /// The days that the clauses speak of. None reaches back further than a window, or a move.
    pub fn days(&self, span: &Span) -> Days {
        let days = self.clauses.iter().map(|clause| clause.day);
        let Some(Days { first: earliest, last }) = Days::covering(days) else { return span.days };
        let reach = span.window_ending(span.days.last).map_or(1, Days::count);
        Days::new(earliest.back(reach).unwrap_or(Day::FIRST).max(span.days.first), last)
    }
}

impl Sink<Topic> for Wanted {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        if let [unless, implied] = *literals
            && implied.is_positive()
            && let Some(auxiliary) = implied.var().index().checked_sub(self.first_helper)
            && let Auxiliary::AnyOf(members) = &mut self.auxiliaries[auxiliary]
        {
            members.push(!unless);
        }
        let index = self.next_index;
        if self.indices.contains(&index) {
            self.clauses.push(WantedClause {
                index,
                literals: literals.into(),
                day: reason.topic.day,
            });
        }
        self.next_index += 1;
        Ok(())
    }

    fn auxiliary(&mut self, _: Var, meaning: Meaning) -> Result<(), Infallible> {
        self.auxiliaries
            .push(Auxiliary::named(&meaning.name.to_string()).unwrap_or(Auxiliary::Unknown));
        Ok(())
    }
}

impl Auxiliary {
    fn named(name: &str) -> Option<Auxiliary> {
        let (kind, arguments) = name.strip_suffix(')')?.split_once('(')?;
        if ["upto", "row", "column"].contains(&kind) {
            return Some(Auxiliary::AnyOf(Vec::new()));
        }
        let numbers: Vec<usize> = arguments.split(',').map(str::parse).try_collect().ok()?;
        let day = Day::new(*numbers.first()?)?;
        Some(match (kind, &numbers[1..]) {
            ("wet", &[village]) => Auxiliary::Wet { day, village: Village::new(village)? },
            ("idle", &[earlier]) => {
                Auxiliary::Idle { window: day.back(earlier)?, days: earlier + 1 }
            }
            ("count", &[days, at_least]) => Auxiliary::Count { window: day, days, at_least },
            ("watered", []) => Auxiliary::Watered { window: day },
            _ => return None,
        })
    }
}
