//! Variables and clauses by name.

use std::collections::HashMap;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Span, Topic};
use crate::cnf::{Lit, Meaning, Sink, Var};
use crate::problem::{Day, Position};

pub(super) fn position_name(day: Day, position: Position) -> impl Display {
    fmt::from_fn(move |f| write!(f, "at({day},{position})"))
}

impl Span<'_> {
    /// Tells `sink` what each position variable means, as it is told of the helpers.
    pub fn name_positions<S: Sink<Topic>>(&self, sink: &mut S) -> Result<(), S::Error> {
        for (day, position) in itertools::iproduct!(self.days.iter(), self.positions()) {
            let name = format_args!("{}", position_name(day, position));
            let text = format_args!("on day {day} the cloud's top-left village is {position}");
            sink.helper(self.at(day, position).var(), Meaning { name, text })?;
        }
        Ok(())
    }
}

/// Knows the position variables, and the helpers that it has been told of.
pub struct Glossary<'a> {
    span: &'a Span<'a>,
    helpers: HashMap<Var, String>,
}

impl<'a> Glossary<'a> {
    pub fn new(span: &'a Span) -> Self {
        Glossary { span, helpers: HashMap::new() }
    }

    pub fn learn(&mut self, var: Var, meaning: Meaning) {
        self.helpers.insert(var, meaning.name.to_string());
    }

    pub fn literal(&self, lit: Lit) -> impl Display {
        fmt::from_fn(move |f| {
            f.write_str(if lit.is_positive() { "" } else { "¬" })?;
            match (self.span.day_and_position(lit.var()), self.helpers.get(&lit.var())) {
                (Some((day, position)), _) => position_name(day, position).fmt(f),
                (None, Some(name)) => f.write_str(name),
                (None, None) => write!(f, "helper({})", lit.var()),
            }
        })
    }

    pub fn clause(&self, clause: &[Lit]) -> String {
        clause.iter().map(|&lit| self.literal(lit)).join(" ∨ ")
    }
}
