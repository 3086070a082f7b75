//! The pairwise at-most-one encoding: one clause forbids each pair of values. For n values, it has
//! n(n−1)/2 clauses and no auxiliary variables.
//!
//! These clauses and their order must never change, because stored certificates are checked against
//! them.

use super::Choice;
use crate::cnf::{Clauses, SinkStopped};

pub fn write<Topic: Copy, Variable>(
    Choice { subject, options, .. }: &Choice<Variable>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    for (index, (a, is_a)) in options.iter().enumerate() {
        for (b, is_b) in &options[index + 1..] {
            cnf.not_both(*is_a, *is_b, format_args!("{subject} is not both {a} and {b}"))?;
        }
    }
    Ok(())
}
