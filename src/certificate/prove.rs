//! Writes certificates.

use std::io::{self, Write};

use super::{FORMAT_VERSION, FORMAT_WORDS};
use crate::encoding::{Dimacs, Recipe, Span};
use crate::problem::{Calendar, Plan, Rules, plan_file};
use crate::solver::{Deadline, ProofError, SolveError, refute};

pub fn write_plan(plan: &Plan, rules: &Rules, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# {FORMAT_WORDS} {FORMAT_VERSION}")?;
    writeln!(out, "# rules: {rules}")?;
    plan_file::write(plan, out)
}

/// Writes the formula, with `command` in its header, and its DRAT and LRAT proofs.
pub fn write_refutation(
    calendar: &Calendar,
    command: Option<&str>,
    deadline: Deadline,
    [cnf, drat, lrat]: [&mut impl Write; 3],
) -> Result<(), ProofError> {
    let dimacs = Dimacs::new(calendar, Recipe::FROZEN).map_err(SolveError::from)?;
    let formula = Recipe::FROZEN.formula(&Span::whole(calendar)).map_err(SolveError::from)?;
    refute(&formula, deadline, drat, lrat)?;
    writeln!(cnf, "c {FORMAT_WORDS} {FORMAT_VERSION}")?;
    Ok(dimacs.write(command, false, cnf)?)
}
