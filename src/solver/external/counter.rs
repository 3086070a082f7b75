//! Gives a formula to a model counter, and reads its count.

use std::io::{BufRead, Read};

use itertools::Itertools;

use super::{
    ExternalError, NO_STATUS, Program, SAT, SAT_AND_EXHAUSTED, UNSAT, failure, failure_to_write,
    files_with, standard_input,
};
use crate::encoding::Dimacs;
use crate::limits::Limits;
use crate::process::{self, Excerpt, Finished, INPUT};
use crate::solver::NoVerdict;

/// How much of a counter's output is read.
const MOST_BYTES: u64 = 256 << 20;

/// The counter's count, as digits with no leading zeros.
pub fn count_models(
    program: &Program,
    formula: &Dimacs,
    limits: Limits,
) -> Result<String, NoVerdict> {
    let files = files_with(limits, |out| formula.write(None, false, out))
        .map_err(|error| failure_to_write(program, error))?;
    let ask = || {
        let path = files.formula.path();
        let mut command = program.template.fill(&[(INPUT, path)]);
        command.stdin(standard_input(&program.template, path)?);
        let read = |pipe: &mut dyn BufRead| {
            let mut output = Vec::new();
            pipe.take(MOST_BYTES).read_to_end(&mut output).map(|_| output)
        };
        let Finished { status, output, errors, .. } = process::run(&mut command, limits, read)?;
        let output = output?;

        let excerpt = Excerpt::end_of(&mut &output[..]).then(errors);
        if !matches!(status.code(), Some(NO_STATUS | SAT | UNSAT | SAT_AND_EXHAUSTED)) {
            return Err(ExternalError::Crashed(status, excerpt));
        }
        read_count(&String::from_utf8_lossy(&output)).ok_or(ExternalError::NoCount(excerpt))
    };
    ask().map_err(|error| failure(program, error))
}

/// `None` unless all the lines that give a count give the same one.
fn read_count(output: &str) -> Option<String> {
    let mut counts = Vec::new();
    let (mut says_sat, mut says_unsat) = (false, false);
    for line in output.lines() {
        match line.split_whitespace().take(7).collect_vec()[..] {
            ["c", "s", "exact", "arb", "int", count] | ["s", "mc" | "pmc", count] => {
                counts.push(count)
            }
            ["s", "SATISFIABLE"] => says_sat = true,
            ["s", "UNSATISFIABLE"] => says_unsat = true,
            _ => {}
        }
    }
    // A solver that lists models says both.
    if counts.is_empty() && says_unsat && !says_sat {
        counts.push("0");
    }
    let digits =
        counts.into_iter().map(|count| count.trim_start_matches('0')).all_equal_value().ok()?;
    let is_a_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    is_a_number.then(|| if digits.is_empty() { "0" } else { digits }.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_count_is_read_and_nothing_else() {
        for (output, count) in [
            ("s SATISFIABLE\r\nc s type pmc\r\nc s exact arb int 1200\r\n", Some("1200")),
            ("s mc 012\nc s exact arb int 12", Some("12")),
            ("s pmc 0", Some("0")),
            ("s UNSATISFIABLE", Some("0")),
            ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE", None),
            ("s mc 12\ns mc 13", None),
            ("s mc 1.2e3", None),
            ("c s approx arb int 1200", None),
            ("", None),
        ] {
            assert_eq!(read_count(output).as_deref(), count, "{output}");
        }
    }
}
