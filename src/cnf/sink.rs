//! Connects the encodings, which produce clauses, to the code that uses the clauses.
//!
//! An encoding calls the methods of [`Clauses`], which passes each clause to a [`Sink`]. The
//! solver, the DIMACS writer, the readable listing and the size counter are all sinks. So each
//! encoding is written only once, and all the sinks get the same formula.
//!
//! The caller chooses the types `Topic` and `Variable`. A `Topic` says what a clause is about, such
//! as a rule and a day. A `Variable` says what an auxiliary variable stands for.

use std::fmt::Arguments;

use super::{Lit, Var};
use crate::limits::{LimitReached, Limits};

/// The explanation of why a clause is in the formula. The text is formatted only if a sink displays
/// it.
#[derive(Clone, Copy)]
pub struct Reason<'a, Topic> {
    pub topic: Topic,
    pub text: Arguments<'a>,
}

/// The description of an auxiliary variable.
pub struct Meaning<'a, Variable> {
    pub variable: Variable,
    /// The statement that holds when the variable is true.
    pub text: Arguments<'a>,
}

/// A consumer of clauses.
pub trait Sink<Topic, Variable> {
    /// The error with which the sink refuses further clauses.
    type Error;

    /// Receives a clause. A clause of a built-in encoding has at least one literal, and no variable
    /// occurs in it twice. A clause that a user wrote may be empty, or may contain both a literal
    /// and its negation.
    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Self::Error>;

    /// Receives a new auxiliary variable, before any clause uses that variable.
    fn auxiliary(&mut self, _var: Var, _meaning: Meaning<Variable>) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// An error that tells an encoding to stop because its sink has failed. [`Clauses::write`] returns
/// the sink's own error.
#[derive(Debug)]
pub struct SinkStopped(());

/// Turns statements of logic, such as implications, into clauses, and passes them to a sink.
pub struct Clauses<'s, Topic, Variable> {
    /// The sink is a trait object, so that each encoding is compiled once, and not once for each
    /// type of sink.
    sink: &'s mut dyn Sink<Topic, Variable, Error = SinkStopped>,
    topic: Topic,
    /// The number of variables so far, which is also the index of the next auxiliary variable.
    variables: usize,
    /// Space for building one clause. It is reused, to avoid an allocation for each clause.
    buffer: Vec<Lit>,
}

impl<Topic: Copy, Variable> Clauses<'_, Topic, Variable> {
    /// Runs `encode`, and sends its clauses to `sink`.
    ///
    /// `variables` is the number of variables that exist already, and new auxiliary variables are
    /// numbered after them. Returns the number of variables at the end.
    pub fn write<S: Sink<Topic, Variable>>(
        sink: &mut S,
        topic: Topic,
        variables: usize,
        encode: impl FnOnce(&mut Clauses<Topic, Variable>) -> Result<(), SinkStopped>,
    ) -> Result<usize, S::Error> {
        let mut keeper = ErrorKeeper { sink, error: None };
        let mut cnf = Clauses { sink: &mut keeper, topic, variables, buffer: Vec::new() };
        // The result of `encode` can be ignored. Only `ErrorKeeper` can create a `SinkStopped`, and
        // it stores the sink's error whenever it does so.
        let _ = encode(&mut cnf);
        let variables = cnf.variables;
        keeper.error.map_or(Ok(variables), Err)
    }

    /// Sets the topic of the clauses that follow.
    pub fn about(&mut self, topic: Topic) {
        self.topic = topic;
    }

    /// Runs `encode` with `topic` as the topic of its clauses, and then restores the previous
    /// topic.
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

    /// Creates an auxiliary variable, and returns its positive literal.
    pub fn auxiliary(&mut self, variable: Variable, text: Arguments) -> Result<Lit, SinkStopped> {
        let var = Var::from_index(self.variables);
        self.variables += 1;
        self.sink.auxiliary(var, Meaning { variable, text })?;
        Ok(var.is(true))
    }

    /// Adds the unit clause `a`.
    pub fn fact(&mut self, a: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[a], why)
    }

    /// Adds the clause for `a → b`.
    pub fn implies(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[!a, b], why)
    }

    /// Adds the clause for `¬(a ∧ b)`.
    pub fn not_both(&mut self, a: Lit, b: Lit, why: Arguments) -> Result<(), SinkStopped> {
        self.emit(&[!a, !b], why)
    }

    /// Adds the clause for `a ∧ b → c`.
    pub fn both_imply(
        &mut self,
        a: Lit,
        b: Lit,
        c: Lit,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.emit(&[!a, !b, c], why)
    }

    /// Adds the clause for `a → b₁ ∨ b₂ ∨ …`, where `b₁`, `b₂`, … are the `options`.
    pub fn implies_any(
        &mut self,
        a: Lit,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.any(std::iter::once(!a).chain(options), why)
    }

    /// Adds the clause `b₁ ∨ b₂ ∨ …`, where `b₁`, `b₂`, … are the `options`.
    pub fn any(
        &mut self,
        options: impl IntoIterator<Item = Lit>,
        why: Arguments,
    ) -> Result<(), SinkStopped> {
        self.buffer.clear();
        // `for_each` is faster than `extend` on nested iterators, and the encodings spend most of
        // their time in this loop.
        options.into_iter().for_each(|lit| self.buffer.push(lit));
        self.sink.clause(&self.buffer, Reason { topic: self.topic, text: why })
    }

    fn emit(&mut self, literals: &[Lit], why: Arguments) -> Result<(), SinkStopped> {
        self.sink.clause(literals, Reason { topic: self.topic, text: why })
    }
}

/// Wraps a sink, stores its error, and returns [`SinkStopped`] in place of that error. So an
/// encoding sees the same error type for every sink.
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

/// A sink that forwards clauses and variables to another sink, and fails once the deadline has
/// passed.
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
