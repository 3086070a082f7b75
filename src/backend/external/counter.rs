//! Runs a *model counter*, which is a program that counts the models of a formula, and reads the
//! count that the program prints.

use std::io::{BufRead, Read};

use itertools::Itertools;
use num_bigint::BigUint;

use super::{
    EXIT_SUCCESS, ExternalError, Program, SAT, SAT_AND_EXHAUSTED, UNSAT, failure, failure_to_write,
    files_with, standard_input,
};
use crate::backend::NoVerdict;
use crate::encoding::Dimacs;
use crate::limits::Limits;
use crate::process::{self, Excerpt, Finished, INPUT};

/// The largest amount of a counter's output that is read.
const MOST_BYTES: u64 = 256 << 20;
/// A count with more digits than this is ignored, because parsing it would be slow. The reference
/// DP counts plans for at most 10,000 days, and such a count always has fewer digits.
const MOST_DIGITS: usize = 100_000;

#[derive(Debug, PartialEq)]
pub struct ModelCount {
    pub count: BigUint,
    pub precision: Precision,
}

/// The precision that a model counter states for its count. The variants go from the most precise
/// to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Exact,
    /// The counter printed its count in a form that both exact and approximate counters use.
    NotStated,
    /// The count was computed or printed as a floating-point number.
    Rounded,
    Estimate,
}

pub fn count_models(
    program: &Program,
    formula: &Dimacs,
    limits: Limits,
) -> Result<ModelCount, NoVerdict> {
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
        if output.len() as u64 == MOST_BYTES {
            return Err(ExternalError::TooMuchOutput(MOST_BYTES >> 20));
        }

        let excerpt = Excerpt::end_of(&mut &output[..]).then(errors);
        if !matches!(status.code(), Some(EXIT_SUCCESS | SAT | UNSAT | SAT_AND_EXHAUSTED)) {
            return Err(ExternalError::Crashed(status, excerpt));
        }
        read_count(&String::from_utf8_lossy(&output)).ok_or(ExternalError::NoCount(excerpt))
    };
    ask().map_err(|error| failure(program, error))
}

/// Returns the most precise count in a counter's output. Returns `None` if there is no count, or if
/// the most precise counts differ from each other.
fn read_count(output: &str) -> Option<ModelCount> {
    let mut counts = Vec::new();
    let (mut says_sat, mut says_unsat) = (false, false);
    for line in output.lines() {
        let (number, precision) = match line.split_whitespace().take(7).collect_vec()[..] {
            // This is the format of the Model Counting Competition.
            [
                "c",
                "s",
                kind,
                arithmetic,
                notation @ ("int" | "float" | "prec-sci" | "frac"),
                number,
            ] => {
                let precision = match (kind, arithmetic, notation) {
                    ("exact", "arb", "int" | "frac") => Precision::Exact,
                    ("exact", ..) => Precision::Rounded,
                    _ => Precision::Estimate,
                };
                (number, precision)
            }
            // picosat and clasp print these lines. If clasp stops before it has listed all models,
            // its number ends in `+`, and `whole_number` rejects it.
            ["s", "SOLUTIONS", number] | ["c", "Models", ":", number] => (number, Precision::Exact),
            ["s", status @ ("SATISFIABLE" | "UNSATISFIABLE")] => {
                says_sat |= status == "SATISFIABLE";
                says_unsat |= status == "UNSATISFIABLE";
                continue;
            }
            ["s", "mc" | "pmc", number] => (number, Precision::NotStated),
            // The counter d4 prints this line.
            ["s", number] => (number, Precision::Exact),
            _ => continue,
        };
        counts.extend(whole_number(number).map(|count| ModelCount { count, precision }));
    }
    // UNSATISFIABLE means a count of 0 only if SATISFIABLE was not printed too. A solver that lists
    // models prints SATISFIABLE for each model, and UNSATISFIABLE after the last.
    if counts.is_empty() && says_unsat && !says_sat {
        counts.push(ModelCount { count: BigUint::ZERO, precision: Precision::Exact });
    }
    let most_precise = counts.into_iter().min_set_by_key(|count| count.precision);
    most_precise.into_iter().all_equal_value().ok()
}

/// Parses a whole number in any of the forms `1200`, `1200/1`, `1200.0` and `1.2e+03`.
fn whole_number(text: &str) -> Option<BigUint> {
    let text = text.strip_suffix("/1").unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = usize::from(exponent.parse::<u16>().ok()?).checked_sub(fraction.len())?;
    let digits = format!("{whole}{fraction}{}", "0".repeat(zeros));
    if digits.len() > MOST_DIGITS { None } else { digits.parse().ok() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_a_count_is_read_and_nothing_else() {
        use Precision::*;
        for (output, count) in [
            ("s SATISFIABLE\r\nc s type pmc\r\nc s exact arb int 1200\r\n", Some((1200, Exact))),
            ("c s log10-estimate 3.08\nc s exact arb frac 1200/1", Some((1200, Exact))),
            ("c s exact double int 1200", Some((1200, Rounded))),
            ("c s exact double prec-sci 1.200000e+03", Some((1200, Rounded))),
            ("c s exact arb float 1200.0", Some((1200, Rounded))),
            ("c s approx arb int 1200", Some((1200, Estimate))),
            ("s mc 012\nc s exact arb int 12", Some((12, Exact))),
            ("s pmc 0", Some((0, NotStated))),
            ("s UNSATISFIABLE", Some((0, Exact))),
            ("s SATISFIABLE\nv 1 0\ns SOLUTIONS 1", Some((1, Exact))),
            ("s SATISFIABLE\nc Models         : 1200", Some((1200, Exact))),
            ("c log\ns 1200", Some((1200, Exact))),
            ("s SATISFIABLE\nc Models         : 1+", None),
            ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE", None),
            ("s mc 12\ns mc 13", None),
            ("s mc 1.25", None),
            ("s UNKNOWN", None),
            ("", None),
        ] {
            let count = count
                .map(|(count, precision): (u32, _)| ModelCount { count: count.into(), precision });
            assert_eq!(read_count(output), count, "{output}");
        }
    }
}
