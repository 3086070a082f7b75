//! Where clauses go. An encoding is written once, against [`Clauses`]. The solver, the DIMACS
//! writer, the readable listing and the size counter are all [`Sink`]s.
//!
//! `Topic` and `Variable` are the encoding's own types. They say, as data, what a clause is about
//! and what an auxiliary variable is.

use std::fmt::Arguments;

use super::{Lit, Var};
use crate::limits::{LimitReached, Limits};

/// Why a clause exists. The text is formatted only by a sink that shows it.
#[derive(Clone, Copy)]
pub struct Reason<'a, Topic> {
    pub topic: Topic,
    pub text: Arguments<'a>,
}

/// What a variable stands for.
pub struct Meaning<'a, Variable> {
    pub variable: Variable,
    /// What it means for the variable to be true.
    pub text: Arguments<'a>,
}

pub trait Sink<Topic, Variable> {
    /// Why the sink takes no more.
    type Error;

    /// Takes a clause: one or more literals, no two of the same variable.
    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Self::Error>;

    /// Is called for each auxiliary variable, before any clause uses it.
    fn auxiliary(&mut self, _var: Var, _meaning: Meaning<Variable>) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The sink has failed. [`Clauses::write`] returns its error.
#[derive(Debug)]
pub struct SinkStopped(());

/// Turns statements of logic into clauses for a sink.
pub struct Clauses<'s, Topic, Variable> {
    /// A trait object, so that an encoding is compiled once and not once for each sink.
    sink: &'s mut dyn Sink<Topic, Variable, Error = SinkStopped>,
    topic: Topic,
    variables: usize,
    buffer: Vec<Lit>,
}

impl<Topic: Copy, Variable> Clauses<'_, Topic, Variable> {
    /// Sends the clauses of `encode` to `sink`. Auxiliary variables come after the first
    /// `variables`. Returns how many variables there are at the end.
    pub fn write<S: Sink<Topic, Variable>>(
        sink: &mut S,
        topic: Topic,
        variables: usize,
        encode: impl FnOnce(&mut Clauses<Topic, Variable>) -> Result<(), SinkStopped>,
    ) -> Result<usize, S::Error> {
        let mut keeper = ErrorKeeper { sink, error: None };
        let mut cnf = Clauses { sink: &mut keeper, topic, variables, buffer: Vec::new() };
        // Only the keeper makes a `SinkStopped`, and it then has the cause.
        let _ = encode(&mut cnf);
        let variables = cnf.variables;
        keeper.error.map_or(Ok(variables), Err)
    }

    /// Sets the topic of the clauses that follow.
    pub fn about(&mut self, topic: Topic) {
        self.topic = topic;
    }

    /// Sets the topic of just the clauses that `encode` writes.
    pub fn with_topic(
        &mut self,
        topic: Topic,
        encode: impl FnOnce(&mut Self) -> Result<(), SinkStopped>,
    ) -> Result<(), SinkStopped> {
        let outer_topic = std::mem::replace(&mut self.topic, topic);
        encode(self)?;
        self.topic = outer_topic;
        Ok(())
    }

    /// A new variable, as a positive literal.
    pub fn auxiliary(&mut self, variable: Variable, text: Arguments) -> Result<Lit, SinkStopped> {
        let var = Var::from_index(self.variables);
        self.variables += 1;
        self.sink.auxiliary(var, Meaning { variable, text })?;
        Ok(var.is(true))
    }

    /// `a`
    pub fn fact(&mut self, a: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[a], why)
    }

    /// `a → b`
    pub fn implies(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[!a, b], why)
    }

    /// `¬(a ∧ b)`
    pub fn not_both(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[!a, !b], why)
    }

    /// `a ∧ b → c`
    pub fn both_imply(
        &mut self,
        a: Lit,
        b: Lit,
        c: Lit,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.emit(&[!a, !b, c], why)
    }

    /// `a → b₁ ∨ b₂ ∨ …`
    pub fn implies_any(
        &mut self,
        a: Lit,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.any(std::iter::once(!a).chain(options), why)
    }

    /// `b₁ ∨ b₂ ∨ …`
    pub fn any(
        &mut self,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.buffer.clear();
        // On nested iterators `for_each` is faster than `extend`, and this is the hottest loop.
        options.into_iter().for_each(|lit| self.buffer.push(lit));
        self.sink.clause(&self.buffer, Reason { topic: self.topic, text: why })
    }

    fn emit(&mut self, literals: &[Lit], why: Arguments) -> Result<(), SinkStopped> {
        self.sink.clause(literals, Reason { topic: self.topic, text: why })
    }
}

/// Keeps a sink's error, so that all sinks have the same error type for an encoding.
struct ErrorKeeper<'s, S, E> {
    sink: &'s mut S,
    error: Option<E>,
}

impl<S, E> ErrorKeeper<'_, S, E> {
    fn keep(&mut self, error: E) -> SinkStopped {
        self.error = Some(error);
        SinkStopped(())
    }
}

impl<Topic, Variable, S: Sink<Topic, Variable>> Sink<Topic, Variable>
    for ErrorKeeper<'_, S, S::Error>
{
    type Error = SinkStopped;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), SinkStopped> {
        self.sink.clause(literals, reason).map_err(|error| self.keep(error))
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning<Variable>) -> Result<(), SinkStopped> {
        self.sink.auxiliary(var, meaning).map_err(|error| self.keep(error))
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

impl<Topic, Variable, S: Sink<Topic, Variable>> Sink<Topic, Variable> for Timed<'_, S>
where
    LimitReached: From<S::Error>,
{
    type Error = LimitReached;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), LimitReached> {
        self.clauses += 1;
        self.limits.check_time_at(self.clauses)?;
        Ok(self.sink.clause(literals, reason)?)
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning<Variable>) -> Result<(), LimitReached> {
        Ok(self.sink.auxiliary(var, meaning)?)
    }
}
