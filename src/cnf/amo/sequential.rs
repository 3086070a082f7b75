//! Sinz's sequential counter: "taken already" passes down the line, and bars every later value.
//! 3n−4 clauses and n−1 helpers.

use std::fmt::Display;

use super::Choice;
use crate::cnf::{Clauses, Sink};

pub fn write<Topic: Copy, S: Sink<Topic>>(
    Choice { subject, key, options }: &Choice<impl Display>,
    cnf: &mut Clauses<Topic, S>,
) -> Result<(), S::Error> {
    let mut earlier = None;
    for ((value, is_value), (next, is_next)) in options.iter().zip(&options[1..]) {
        let upto = cnf.auxiliary(
            format_args!("upto({key},{value})"),
            format_args!("{subject} is {value} or lower"),
        )?;
        cnf.implies(
            *is_value,
            upto,
            format_args!("if {subject} is {value}, it is {value} or lower"),
        )?;
        if let Some(earlier) = earlier {
            let why = format_args!("if {subject} is below {value}, it is {value} or lower");
            cnf.implies(earlier, upto, why)?;
        }
        let why = format_args!("if {subject} is {value} or lower, it is not {next}");
        cnf.not_both(upto, *is_next, why)?;
        earlier = Some(upto);
    }
    Ok(())
}
