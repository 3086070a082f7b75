//! A formula that is stored in memory, together with each clause's reason and each variable's name.

use std::convert::Infallible;

use super::notes::{ClauseNote, VariableNote};
use super::{Notes, Recipe, Span, Topic, Variable};
use crate::cnf::{Formula, Lit, Meaning, Reason, Sink, Var};
use crate::limits::{LimitReached, Limits};
use crate::problem::Day;

/// A calendar's formula, as [`encode`](crate::encode) returns it. Variables and literals are
/// numbers, as in DIMACS.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    pub(crate) formula: Formula,
    notes: Notes,
}

/// One clause of an [`Encoded`] formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clause<'a> {
    /// The clause's literals, of which at least one must be true. Variable v is written as `v`, and
    /// its negation as `-v`.
    pub literals: Vec<i32>,
    /// A sentence that says why the formula has this clause.
    pub reason: &'a str,
    /// The rule that the clause encodes: `start`, `festivals`, `one-hot` (exactly one position per
    /// day), `moves` or `rain`.
    pub family: &'static str,
    /// The day to which the clause belongs. The clause mentions no later day, but it need not
    /// mention this day. For example, the clause that gives a village rain within a range of days
    /// belongs to the last day of that range, even if festivals have removed that day's variables
    /// from the clause.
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

    /// Returns the number of variables. They are numbered from 1 to this number.
    pub fn variable_count(&self) -> usize {
        self.notes.variables.len()
    }

    /// Returns the clauses, in the same order as in the DIMACS file.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = Clause<'_>> {
        (0..self.formula.clause_count()).map(|index| self.clause(index))
    }

    /// Returns the name of the literal's variable, such as `at(3,6)`. Returns `None` if the formula
    /// has no such variable.
    pub fn name(&self, literal: i32) -> Option<&str> {
        self.variable(literal).map(|named| named.name.as_str())
    }

    /// Returns a sentence that says what it means for the literal's variable to be true. Returns
    /// `None` if the formula has no such variable.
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
