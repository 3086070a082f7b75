//! Writes the clauses of only some days of a formula. These clauses are consecutive, because every
//! encoding writes its days in order.

use super::{Family, Recipe, Span, Topic, Variable};
use crate::cnf::{Lit, Reason, Sink};
use crate::problem::Days;

impl Recipe {
    /// Sends the span's clauses for these `days` to `sink`, without any side constraints (the
    /// user's extra clauses). Returns the number of clauses that come before them in the span's
    /// formula.
    pub fn write_days<S: Sink<Topic, Variable>>(
        self,
        span: &Span,
        days: Days,
        sink: &mut S,
    ) -> Result<usize, S::Error> {
        let mut filter = SomeDays { sink, days, clauses_before: 0 };
        match self.write(span, &mut filter) {
            Ok(_) | Err(Stop::PastTheLastDay) => Ok(filter.clauses_before),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

/// A sink that skips the clauses before `days`, and stops the encoding after `days`.
struct SomeDays<'a, S> {
    sink: &'a mut S,
    days: Days,
    clauses_before: usize,
}

enum Stop<E> {
    PastTheLastDay,
    Failed(E),
}

impl<S: Sink<Topic, Variable>> Sink<Topic, Variable> for SomeDays<'_, S> {
    type Error = Stop<S::Error>;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Self::Error> {
        if reason.topic.day > self.days.last || reason.topic.family == Family::User {
            return Err(Stop::PastTheLastDay);
        }
        if reason.topic.day < self.days.first {
            self.clauses_before += 1;
            return Ok(());
        }
        self.sink.clause(literals, reason).map_err(Stop::Failed)
    }
}
