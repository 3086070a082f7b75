//! Chen's product encoding of at-most-one. Chen's original applies the same encoding again to the
//! rows and to the columns, but this version does not.
//!
//! The n values are arranged in a table with r rows and c columns. Each value implies an auxiliary
//! variable for its row and another for its column. Pairwise clauses allow at most one row and at
//! most one column. Two different values differ in their row or in their column, so they cannot
//! both be chosen.
//!
//! The encoding has 2n + r(r−1)/2 + c(c−1)/2 clauses and r + c auxiliary variables.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::{AmoKind, AmoVariable, Choice};
use crate::cnf::{Clauses, Lit, SinkStopped};

pub fn write<Topic: Copy, Variable>(
    choice: &Choice<Variable>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    let width = (choice.options.len() - 1).isqrt() + 1;
    let rows = choice.options.chunks(width).map(|row| row.iter());
    let columns = (0..width).map(|column| choice.options[column..].iter().step_by(width));
    at_most_one_line(choice, "row", AmoKind::Row, rows, cnf)?;
    at_most_one_line(choice, "column", AmoKind::Column, columns, cnf)
}

/// Adds clauses that say that all chosen values are in the same line of the table. `lines` is
/// either all the rows or all the columns, and `line` is the word "row" or "column".
fn at_most_one_line<'a, Topic: Copy, Variable>(
    Choice { subject, variable, .. }: &Choice<Variable>,
    line: &str,
    kind: fn(usize) -> AmoKind,
    lines: impl Iterator<Item = impl Iterator<Item = &'a (usize, Lit)> + Clone>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    let mut earlier_lines = Vec::new();
    for (number, members) in (1..).zip(lines) {
        // `from_fn` makes this text lazy: it is formatted only when a sink displays it.
        let values =
            fmt::from_fn(|f| members.clone().map(|(value, _)| value).format(" or ").fmt(f));
        let any_of = members.clone().map(|&(_, is_value)| is_value).collect();
        let in_line = cnf.auxiliary(
            variable(AmoVariable { kind: kind(number), any_of }),
            format_args!("{subject} is {values}"),
        )?;
        for (value, is_value) in members {
            let why = format_args!("if {subject} is {value}, it is in {line} {number}");
            cnf.implies(*is_value, in_line, why)?;
        }
        for (other, &in_other) in (1..).zip(&earlier_lines) {
            let why = format_args!("{subject} is not in both {line} {other} and {line} {number}");
            cnf.not_both(in_other, in_line, why)?;
        }
        earlier_lines.push(in_line);
    }
    Ok(())
}
