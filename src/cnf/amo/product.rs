//! Chen's product encoding, one level deep: the values fill a table of r rows and c columns, and
//! two values differ in row or in column. 2n + r(r−1)/2 + c(c−1)/2 clauses and r + c auxiliary
//! variables.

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

/// Says that all the values taken lie in one of `lines`, which are the rows or the columns.
fn at_most_one_line<'a, Topic: Copy, Variable>(
    Choice { subject, variable, .. }: &Choice<Variable>,
    line: &str,
    kind: fn(usize) -> AmoKind,
    lines: impl Iterator<Item = impl Iterator<Item = &'a (usize, Lit)> + Clone>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    let mut earlier_lines = Vec::new();
    for (number, members) in (1..).zip(lines) {
        // Written only if a sink asks for it, and as often as it does.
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
