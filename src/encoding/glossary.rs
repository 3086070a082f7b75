//! Shows variables and clauses by name, such as `¬at(3,6) ∨ at(4,7)`, and not by number.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{Notes, Span, Topic, Variable};
use crate::cnf::{Lit, Meaning, Sink};

impl Span<'_> {
    /// Sends the name and the meaning of each position variable to `sink`. An encoding itself sends
    /// names and meanings only for its auxiliary variables.
    pub fn name_positions<S: Sink<Topic, Variable>>(&self, sink: &mut S) -> Result<(), S::Error> {
        for (day, position) in itertools::iproduct!(self.days.iter(), self.positions()) {
            let variable = Variable::At { day, position };
            let text = format_args!("on day {day} the cloud's top-left village is {position}");
            sink.auxiliary(self.at(day, position).var(), Meaning { variable, text })?;
        }
        Ok(())
    }
}

/// Formats literals and clauses with the names of their variables. The name of a position variable
/// is computed from `span`, and the name of an auxiliary variable is looked up in `notes`.
#[derive(Clone, Copy)]
pub struct Glossary<'a> {
    pub span: &'a Span<'a>,
    pub notes: &'a Notes,
}

impl Glossary<'_> {
    pub fn literal(&self, lit: Lit) -> impl Display {
        fmt::from_fn(move |f| {
            if !lit.is_positive() {
                f.write_str("¬")?;
            }
            if let Some((day, position)) = self.span.day_and_position(lit.var()) {
                return Variable::At { day, position }.fmt(f);
            }
            match self.notes.variables.get(&lit.var()) {
                Some(auxiliary) => f.write_str(&auxiliary.name),
                None => write!(f, "aux({})", lit.var()),
            }
        })
    }

    pub fn clause(&self, clause: &[Lit]) -> String {
        clause.iter().map(|&lit| self.literal(lit)).join(" ∨ ")
    }
}
