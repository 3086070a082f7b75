//! Runs a contest solution and checks its answers. It must print the right 0 or 1 for each data
//! set.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use crate::explain::explain_verdict;
use crate::limits::Limits;
use crate::problem::{Calendar, printable};
use crate::process::{self, Times};
use crate::solver::{self, SolveError, Tactic};
use crate::trial::runner::{self, CannotRun};
use crate::trial::{Failure, Fault, Judge};

const FIXED_FILE_HINT: &str =
    "A common cause is a program that opens a file by name instead of reading standard input.";

/// An error that prevents the test, such as a program that cannot be started.
#[derive(Debug, thiserror::Error)]
pub enum StressError {
    #[error(transparent)]
    Run(#[from] CannotRun),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

/// The contest solution under test.
pub struct Contestant<'a> {
    pub program: &'a OsStr,
    pub arguments: &'a [OsString],
    pub timeout: Duration,
    /// How the built-in solver chooses its encoding when it computes the right answers.
    pub tactic: Tactic,
    /// The longest times of any run so far, not counting runs that crashed or timed out.
    pub slowest: Times,
}

/// Output that has the right format, but at least one wrong answer.
pub struct WrongAnswer {
    /// The index in the input of the first data set with a wrong answer.
    pub index: usize,
    /// The program's answers for all the data sets of the input.
    pub answers: Vec<bool>,
}

impl Contestant<'_> {
    /// Returns the right answer for each calendar. The search has no time limit, because `timeout`
    /// applies only to the program under test.
    pub fn expected(&self, input: &[Calendar]) -> Result<Vec<bool>, StressError> {
        let answer =
            |calendar| Ok(solver::decide(calendar, self.tactic, Limits::NONE)?.plan().is_some());
        input.iter().map(answer).collect()
    }
}

impl Judge for Contestant<'_> {
    type Wrong = WrongAnswer;
    type Error = StressError;

    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<WrongAnswer>>, StressError> {
        let mut command = process::command_for(self.program);
        command.args(self.arguments);
        let output = match runner::run(|_| command, input, self.timeout, 1)? {
            Ok(output) => output,
            Err(run_failure) => return Ok(Some(Fault::RunFailure(run_failure))),
        };
        self.slowest = self.slowest.max(output.times);
        let answers = match read_answers(&output.bytes, input.len()) {
            Ok(answers) => answers,
            Err(cause) => {
                return Ok(Some(Fault::RunFailure(output.malformed(cause, Some(FIXED_FILE_HINT)))));
            }
        };
        let expected = self.expected(input)?;
        let first_wrong = (0..input.len()).find(|&index| answers[index] != expected[index]);
        Ok(first_wrong.map(|index| Fault::Wrong(WrongAnswer { index, answers })))
    }

    /// Suggests inputs that contain only the data set with the wrong answer. If that data set
    /// is infeasible, the first suggestion ends on its first impossible day, and keeps only its
    /// *clash*: a minimal set of festivals that cannot all be held. The other suggestion is the
    /// unchanged data set.
    fn smaller_inputs(
        &self,
        Failure { input, fault }: &Failure<WrongAnswer>,
    ) -> Vec<Vec<Calendar>> {
        let Fault::Wrong(WrongAnswer { index, .. }) = *fault else { return Vec::new() };
        let calendar = &input[index];
        let known = explain_verdict(calendar, self.tactic);
        let mut inputs = Vec::new();
        if let (Some(day), Some(clash)) = (known.first_impossible_day, known.conflict) {
            inputs.push(vec![calendar.until(day).with_only(clash)]);
        }
        inputs.push(vec![calendar.clone()]);
        inputs
    }
}

/// Parses the program's output, which must have one line for each of the `sets` data sets. An error
/// says what is wrong with the format.
fn read_answers(output: &[u8], sets: usize) -> Result<Vec<bool>, String> {
    let answer = |(number, line): (usize, &str)| match line.trim_end() {
        "0" => Ok(false),
        "1" => Ok(true),
        line => Err(format!("line {number} is `{}`, not 0 or 1", printable(line))),
    };
    let output = String::from_utf8_lossy(output);
    let answers: Vec<bool> =
        (1..).zip(output.trim_end().lines()).map(answer).collect::<Result<_, _>>()?;
    match answers.len() {
        lines if lines == sets => Ok(answers),
        lines => {
            Err(format!("expected one line for each data set ({sets} in all), but found {lines}"))
        }
    }
}
