//! A formula in memory, with each clause's reason, and each variable's name.

use std::convert::Infallible;

use super::notes::{ClauseNote, VariableNote};
use super::{Notes, Recipe, Span, Topic, Variable};
use crate::cnf::{Formula, Lit, Meaning, Reason, Sink, Var};
use crate::limits::{LimitReached, Limits};
use crate::problem::Day;

/// A calendar's formula. Variables and literals are numbers, as in DIMACS.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    pub(crate) formula: Formula,
    notes: Notes,
}

/// One clause of an [`Encoded`] formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause<'a> {
    /// One of these must hold. Variable v is `v`, and its negation `-v`.
    pub literals: Vec<i32>,
    /// Why, in words.
    pub reason: &'a str,
    /// The rule that it encodes: `start`, `festivals`, `one-hot`, `moves` or `rain`.
    pub family: &'static str,
    /// The latest day that it mentions.
    pub day: Day,
}

impl Encoded {
    pub(crate) fn new(span: &Span, recipe: Recipe) -> Result<Encoded, LimitReached> {
        recipe.check_size(span, Limits::NONE)?;
        let mut encoded = Encoded::default();
        let Ok(()) = span.name_positions(&mut encoded);
        let Ok(_) = recipe.write(span, &mut encoded);
        Ok(encoded)
    }

    /// The variables are 1 to this.
    pub fn variable_count(&self) -> usize {
        self.notes.variables.len()
    }

    /// The clauses, in the order of the DIMACS file.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = Clause<'_>> {
        (0..self.formula.clause_count()).map(|index| self.clause(index))
    }

    /// The name of a literal's variable, such as `at(3,6)`, if the formula has it.
    pub fn name(&self, literal: i32) -> Option<&str> {
        self.variable(literal).map(|named| named.name.as_str())
    }

    /// What it means for a literal's variable to be true, if the formula has it.
    pub fn meaning(&self, literal: i32) -> Option<&str> {
        self.variable(literal).map(|named| named.meaning.as_str())
    }

    pub(crate) fn clause(&self, index: usize) -> Clause<'_> {
        let ClauseNote { topic, text } = &self.notes.reasons[&index];
        let literals = self.formula.clause(index).iter().map(|lit| lit.to_dimacs()).collect();
        Clause { literals, reason: text, family: topic.family.name(), day: topic.day }
    }

    fn variable(&self, literal: i32) -> Option<&VariableNote> {
        let lit = Lit::from_dimacs(literal.into())?;
        self.notes.variables.get(&lit.var())
    }
}

impl Sink<Topic, Variable> for Encoded {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        self.formula.push(literals);
        self.notes.clause(literals, reason)
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning<Variable>) -> Result<(), Infallible> {
        self.notes.auxiliary(var, meaning)
    }
}
