//! Variables and clauses by name.

use std::collections::HashMap;
use std::fmt::{self, Display};

use itertools::Itertools;

use super::Span;
use crate::cnf::{Lit, Meaning, Var};
use crate::problem::{Day, Position};

pub(super) fn position_name(day: Day, position: Position) -> impl Display {
    fmt::from_fn(move |f| write!(f, "at({day},{position})"))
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
        match clause {
            [] => "the empty clause".into(),
            _ => clause.iter().map(|&lit| self.literal(lit)).join(" ∨ "),
        }
    }
}
