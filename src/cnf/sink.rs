//! Where clauses go. Clause code is written once, against [`Clauses`]; the solver, the DIMACS
//! writer, the readable listing and the counter are all [`Sink`]s.

use std::fmt::Arguments;

use super::{Lit, Var};
use crate::limits::{LimitReached, Limits};

/// Why a clause exists. The words are formatted only by a sink that shows them.
#[derive(Clone, Copy)]
pub struct Reason<'a, Topic> {
    pub topic: Topic,
    pub text: Arguments<'a>,
}

/// What a variable stands for.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    /// One word, unique in its formula.
    pub name: Arguments<'a>,
    pub text: Arguments<'a>,
}

pub trait Sink<Topic> {
    /// Why the sink takes no more.
    type Error;

    /// Takes a clause: one or more literals, no two of the same variable.
    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Self::Error>;

    /// Learns of a helper variable, before any clause uses it.
    fn auxiliary(&mut self, _var: Var, _meaning: Meaning) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// Turns statements of logic into clauses for a sink.
pub struct Clauses<'s, Topic, S> {
    sink: &'s mut S,
    topic: Topic,
    variables: usize,
    buffer: Vec<Lit>,
}

impl<'s, Topic: Copy, S: Sink<Topic>> Clauses<'s, Topic, S> {
    /// Helper variables will come after the first `variables`.
    pub fn new(sink: &'s mut S, topic: Topic, variables: usize) -> Self {
        Clauses { sink, topic, variables, buffer: Vec::new() }
    }

    /// How many variables there are so far.
    pub fn variables(&self) -> usize {
        self.variables
    }

    /// Files the clauses that follow under `topic`.
    pub fn about(&mut self, topic: Topic) {
        self.topic = topic;
    }

    /// A new variable, as a positive literal.
    #[inline]
    pub fn auxiliary(&mut self, name: Arguments, text: Arguments) -> Result<Lit, S::Error> {
        let var = Var::from_index(self.variables);
        self.variables += 1;
        self.sink.auxiliary(var, Meaning { name, text })?;
        Ok(var.is(true))
    }

    /// `a`
    #[inline]
    pub fn fact(&mut self, a: Lit, why: Arguments) -> Result<(), S::Error> {
        self.emit(&[a], why)
    }

    /// `a → b`
    #[inline]
    pub fn implies(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), S::Error> {
        self.emit(&[!a, b], why)
    }

    /// `¬(a ∧ b)`
    #[inline]
    pub fn not_both(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), S::Error> {
        self.emit(&[!a, !b], why)
    }

    /// `a ∧ b → c`
    #[inline]
    pub fn both_imply(&mut self, a: Lit, b: Lit, c: Lit, why: Arguments) -> Result<(), S::Error> {
        self.emit(&[!a, !b, c], why)
    }

    /// `a → b₁ ∨ b₂ ∨ …`
    #[inline]
    pub fn implies_any(
        &mut self,
        a: Lit,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), S::Error> {
        self.any(std::iter::once(!a).chain(options), why)
    }

    /// `b₁ ∨ b₂ ∨ …`
    #[inline]
    pub fn any(
        &mut self,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), S::Error> {
        self.buffer.clear();
        // On nested iterators `for_each` is faster than `extend`, and this is the hottest loop.
        options.into_iter().for_each(|lit| self.buffer.push(lit));
        self.sink.clause(&self.buffer, Reason { topic: self.topic, text: why })
    }

    #[inline]
    fn emit(&mut self, literals: &[Lit], why: Arguments) -> Result<(), S::Error> {
        self.sink.clause(literals, Reason { topic: self.topic, text: why })
    }
}

/// Passes everything on to another sink, until the time runs out.
pub struct Timed<'s, S> {
    sink: &'s mut S,
    limits: Limits,
    clauses: usize,
}

impl<'s, S> Timed<'s, S> {
    pub fn new(sink: &'s mut S, limits: Limits) -> Self {
        Timed { sink, limits, clauses: 0 }
    }
}

impl<Topic, S: Sink<Topic>> Sink<Topic> for Timed<'_, S>
where
    LimitReached: From<S::Error>,
{
    type Error = LimitReached;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), LimitReached> {
        self.clauses += 1;
        self.limits.check_time_at(self.clauses)?;
        Ok(self.sink.clause(literals, reason)?)
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning) -> Result<(), LimitReached> {
        Ok(self.sink.auxiliary(var, meaning)?)
    }
}
