//! A sink that collects the clauses that must be derived, and all the formula's auxiliary
//! variables.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Recipe, Span, Topic, Variable};
use crate::problem::{Day, Days};

pub struct NeededClause {
    pub index: usize,
    pub literals: Vec<Lit>,
    pub topic: Topic,
}

#[derive(Default)]
pub struct Needed {
    /// The clauses that must be derived, in the order in which the formula has them.
    pub clauses: Vec<NeededClause>,
    /// All the auxiliary variables of the formula, in the order of their numbers.
    pub auxiliaries: Vec<Variable>,
    indices: FxHashSet<usize>,
    next_index: usize,
}

impl Needed {
    pub fn collect(span: &Span, recipe: Recipe, indices: impl Iterator<Item = usize>) -> Needed {
        let mut needed = Needed { indices: indices.collect(), ..Needed::default() };
        let Ok(_) = recipe.write(span, &mut needed);
        needed
    }

    /// Returns a range that includes every day that the clauses mention. The earliest day that a
    /// clause mentions is at most one window's length before the clause's own day. A *window* is
    /// `max_dry + 1` days. If the span is shorter than a window, a clause mentions only its own day
    /// and the day before.
    pub fn days(&self, span: &Span) -> Days {
        let days = self.clauses.iter().map(|clause| clause.topic.day);
        let Some(Days { first: earliest, last }) = Days::covering(days) else { return span.days };
        let reach = span.window_ending(span.days.last).map_or(1, Days::count);
        Days::new(earliest.back(reach).unwrap_or(Day::FIRST).max(span.days.first), last)
    }
}

impl Sink<Topic, Variable> for Needed {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        let index = self.next_index;
        if self.indices.contains(&index) {
            self.clauses.push(NeededClause {
                index,
                literals: literals.into(),
                topic: reason.topic,
            });
        }
        self.next_index += 1;
        Ok(())
    }

    fn auxiliary(&mut self, _: Var, meaning: Meaning<Variable>) -> Result<(), Infallible> {
        self.auxiliaries.push(meaning.variable);
        Ok(())
    }
}
