//! Why a program failed the stress test.

use std::io::{self, Write};

use itertools::Itertools;

use crate::explain::{self, Explanation};
use crate::render::{counted, grids, words};
use crate::stress::{Failure, Fault};

/// The grids of a longer plan would bury the account.
const MOST_GRIDS: usize = 28;

/// `reason` explains the data set that got a wrong answer, if one did.
pub fn write(
    Failure { input, expected, fault }: &Failure,
    reason: Option<&Explanation>,
    out: &mut impl Write,
) -> io::Result<()> {
    let days = input.iter().map(|calendar| calendar.day_count()).sum();
    let festivals = input.iter().map(|calendar| calendar.festivals().count()).sum();
    let size =
        [counted(input.len(), "data set"), counted(days, "day"), counted(festivals, "festival")];
    let digits = |answers: &[bool]| answers.iter().map(|&answer| u8::from(answer)).join(" ");

    writeln!(out, "{fault}")?;
    writeln!(out, "input:    {}", size.join(", "))?;
    writeln!(out, "expected: {}", digits(expected))?;
    let (Fault::WrongAnswer { index, answers }, Some(known)) = (fault, reason) else {
        return Ok(());
    };
    writeln!(out, "program:  {}", digits(answers))?;
    if input.len() > 1 {
        writeln!(
            out,
            "It takes more than one data set to fail: look for state that is left over."
        )?;
    }

    let calendar = &input[*index];
    explain::report::write(index + 1, calendar, known, out)?;
    if let Some(repair) = &known.repair {
        writeln!(out, "  This plan works:")?;
        words::plan(repair.plan.positions(), out)?;
        if calendar.day_count() <= MOST_GRIDS {
            writeln!(out)?;
            grids::write_plan(calendar, &repair.plan, out)?;
        }
    }
    Ok(())
}
