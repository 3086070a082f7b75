//! Chen's product encoding, one level deep: the values fill a table of r rows and c columns, and
//! two values differ in row or in column. 2n + r(r−1)/2 + c(c−1)/2 clauses and r + c helpers.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::Choice;
use crate::cnf::{Clauses, Lit, Sink};

pub fn write<Topic: Copy, S: Sink<Topic>>(
    choice: &Choice<impl Display>,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    let width = (choice.options.len() - 1).isqrt() + 1;
    let rows = choice.options.chunks(width).map(|row| row.iter());
    let columns = (0..width).map(|column| choice.options[column..].iter().step_by(width));
    at_most_one_line(choice, "row", rows, cnf)?;
    at_most_one_line(choice, "column", columns, cnf)
}

/// Says that all the values taken lie in one of `lines`, which are the rows or the columns.
fn at_most_one_line<'a, Value: Display + 'a, Topic: Copy, S: Sink<Topic>>(
    Choice { subject, key, .. }: &Choice<Value>,
    line: &str,
    lines: impl Iterator<Item = impl Iterator<Item = &'a (Value, Lit)> + Clone>,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    let mut earlier_lines = Vec::new();
    for (number, members) in (1..).zip(lines) {
        // Written only if a sink asks for it, and as often as it does.
        let values =
            fmt::from_fn(|f| members.clone().map(|(value, _)| value).format(" or ").fmt(f));
        let in_line = cnf.auxiliary(
            format_args!("{line}({key},{number})"),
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
