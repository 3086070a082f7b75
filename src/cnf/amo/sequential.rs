//! Sinz's sequential encoding of at-most-one.
//!
//! Each value except the last has an auxiliary variable that means "this value or a lower value is
//! chosen". That variable implies the next auxiliary variable, and forbids the next value. So a
//! chosen value forbids all higher values.
//!
//! For n values, the encoding has 3n−4 clauses and n−1 auxiliary variables.

use super::{AmoKind, AmoVariable, Choice};
use crate::cnf::{Clauses, SinkStopped};

pub fn write<Topic: Copy, Variable>(
    Choice { subject, options, variable }: &Choice<Variable>,
    cnf: &mut Clauses<Topic, Variable>,
) -> Result<(), SinkStopped> {
    let mut earlier = None;
    for ((value, is_value), (next, is_next)) in options.iter().zip(&options[1..]) {
        let any_of = [*is_value].into_iter().chain(earlier).collect();
        let upto = cnf.auxiliary(
            variable(AmoVariable { kind: AmoKind::UpTo(*value), any_of }),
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
