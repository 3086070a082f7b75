//! The result of a stress test as JSON. It contains no measured times, so that runs with the same
//! seed and number of data sets give the same output.

use serde::Serialize;

use super::contestant::WrongAnswer;
use crate::trial::{Failure, Fault, PassedSets};

/// The JSON object. `docs/stress.md` describes its keys.
#[derive(Default, Serialize)]
pub struct Outcome {
    seed: u64,
    passed: bool,
    sets_passed: usize,
    longest_passed: usize,
    fault: Option<&'static str>,
    cause: Option<String>,
    input: Option<String>,
    expected: Option<Vec<u8>>,
    answers: Option<Vec<u8>>,
}

/// Builds the JSON object. If the program failed, `failed` holds the failure and the right answers
/// for its input.
pub fn of(
    seed: u64,
    passed: PassedSets,
    failed: Option<(&Failure<WrongAnswer>, &[bool])>,
) -> Outcome {
    let digits = |answers: &[bool]| answers.iter().copied().map(u8::from).collect();
    let mut outcome = Outcome {
        seed,
        passed: failed.is_none(),
        sets_passed: passed.sets,
        longest_passed: passed.longest,
        ..Outcome::default()
    };
    let Some((failure, expected)) = failed else { return outcome };
    outcome.input = Some(failure.input_as_text());
    outcome.expected = Some(digits(expected));
    match &failure.fault {
        Fault::Wrong(wrong) => {
            outcome.fault = Some("wrong answer");
            outcome.answers = Some(digits(&wrong.answers));
        }
        Fault::RunFailure(run_failure) => {
            outcome.fault = Some(run_failure.kind());
            outcome.cause = Some(run_failure.cause());
        }
    }
    outcome
}
