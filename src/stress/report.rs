//! Writes the text report on a program that failed the stress test.

use std::io::{self, Write};

use itertools::Itertools;

use super::contestant::WrongAnswer;
use crate::explain::{self, explain_verdict};
use crate::render::{grids, phrases};
use crate::solver::Tactic;
use crate::trial::{Failure, Fault, Shrunk};

/// A plan is drawn as grids only if it has at most this many days, so that the report stays short.
const LONGEST_PLAN_DRAWN: usize = 28;

/// Describes the failure. For a wrong answer, the report also justifies the right answer: it shows
/// either a legal plan, or festivals that cannot all be held.
pub fn write(
    shrunk: &Shrunk<WrongAnswer>,
    expected: &[bool],
    tactic: Tactic,
    out: &mut impl Write,
) -> io::Result<()> {
    let digits = |answers: &[bool]| answers.iter().map(|&answer| u8::from(answer)).join(" ");
    shrunk.write_summary(|wrong| format!("wrong answer on data set {}", wrong.index + 1), out)?;
    writeln!(out, "expected: {}", digits(expected))?;
    let Failure { input, fault: Fault::Wrong(WrongAnswer { index, answers }) } = &shrunk.failure
    else {
        return Ok(());
    };
    writeln!(out, "program:  {}", digits(answers))?;
    if input.len() > 1 && !shrunk.cut_off {
        writeln!(
            out,
            "The program fails only with more than one data set. Look for a variable that keeps its value from an earlier data set."
        )?;
    }

    let calendar = &input[*index];
    let known = explain_verdict(calendar, tactic);
    write!(out, "data set {}: ", index + 1)?;
    explain::report::write(calendar, &known, out)?;
    if let Some(repair) = &known.repair {
        writeln!(out, "  This plan is legal:")?;
        phrases::plan(repair.plan.positions(), out)?;
        if calendar.day_count() <= LONGEST_PLAN_DRAWN {
            writeln!(out)?;
            grids::write_plan(calendar, &repair.plan, out)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::limits::Limits;
    use crate::problem::Calendar;
    use crate::testing::contest;
    use crate::trial::{Judge, shrink};

    struct WrongOnTheLast;

    impl Judge for WrongOnTheLast {
        type Wrong = WrongAnswer;
        type Error = ();

        fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<WrongAnswer>>, ()> {
            let answers = (0..input.len()).map(|index| index + 1 < input.len()).collect();
            Ok(Some(Fault::Wrong(WrongAnswer { index: input.len() - 1, answers })))
        }
    }

    #[test]
    fn the_report_says_that_shrinking_was_cut_off_and_gives_no_hint_about_state() {
        let input = vec![contest(2, &[]); 3];
        let failure = Failure { fault: WrongOnTheLast.try_on(&input).unwrap().unwrap(), input };
        let shrunk =
            shrink(&mut WrongOnTheLast, failure, Limits::after(Some(Duration::ZERO))).unwrap();
        let mut text = Vec::new();
        write(&shrunk, &[true; 3], crate::encoding::Recipe::DIRECT.into(), &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert!(
            text.contains("3 data sets")
                && text.contains("stopped at its limit")
                && !text.contains("keeps its value")
        );
    }
}
