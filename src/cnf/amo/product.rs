//! Chen's product encoding, one level deep: the values fill a table of r rows and c columns, and
//! two values differ in row or in column. 2n + r(r−1)/2 + c(c−1)/2 clauses and r + c helpers.

use std::fmt::Display;

use itertools::Itertools;

use super::Choice;
use crate::cnf::{Clauses, Sink};

pub fn write<Topic: Copy, S: Sink<Topic>>(
    choice: &Choice<impl Display>,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    let columns = (choice.options.len() - 1).isqrt() + 1;
    at_most_one_line(choice, "row", |index| index / columns, cnf)?;
    at_most_one_line(choice, "column", |index| index % columns, cnf)
}

/// Says that all the values taken lie in one row, or in one column.
fn at_most_one_line<Topic: Copy, S: Sink<Topic>>(
    Choice { subject, key, options }: &Choice<impl Display>,
    line: &str,
    line_of: impl Fn(usize) -> usize,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    let mut earlier_lines = Vec::new();
    for number in 1..=(0..options.len()).map(&line_of).max().unwrap_or(0) + 1 {
        let members = (0..options.len()).filter(|&index| line_of(index) + 1 == number);
        let members = members.map(|index| &options[index]);
        let values = members.clone().map(|(value, _)| value).format(" or ");
        let in_line = cnf.helper(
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
