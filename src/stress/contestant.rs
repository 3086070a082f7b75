//! Judges a contest solution: it must print the right 0 or 1 for each data set.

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
    "A common cause is a program that reads a fixed file instead of standard input.";

/// Why the program could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum StressError {
    #[error(transparent)]
    Run(#[from] CannotRun),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

pub struct Contestant<'a> {
    pub program: &'a OsStr,
    pub arguments: &'a [OsString],
    pub timeout: Duration,
    /// How the right answers are found.
    pub tactic: Tactic,
    /// The most that a run has taken and still ended.
    pub slowest: Times,
}

pub struct WrongAnswer {
    /// Of the first data set that it got wrong.
    pub index: usize,
    pub answers: Vec<bool>,
}

impl Contestant<'_> {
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

    /// The data set that it got wrong, alone; and if that is infeasible, just its clash.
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
        lines => Err(format!("expected one line for each data set ({sets}), but found {lines}")),
    }
}
