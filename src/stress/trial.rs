//! Runs a program on one input, as a judge would.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufWriter, Read, Seek};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::encoding::Recipe;
use crate::explain::{Explanation, explain_verdict};
use crate::problem::{Calendar, judge, printable};
use crate::process::{self, Finished, RunError, Tail};
use crate::solver::{self, Deadline, SolveError};

/// Far more than the answers to any input need.
const MOST_OUTPUT: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum StressError {
    #[error("the program {0}")]
    Run(RunError),
    #[error("cannot write the program's input: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("wrong answer on data set {}", index + 1)]
    WrongAnswer { index: usize, answers: Vec<bool> },
    #[error("crash ({0}){1}")]
    Crash(ExitStatus, Tail),
    #[error("time-out: the program was still running when --timeout ran out{0}")]
    TimeOut(Tail),
    #[error("malformed output: line {0} is `{1}`, not 0 or 1")]
    BadLine(usize, String),
    #[error("malformed output: expected one line for each data set ({sets}), but found {lines}")]
    LineCount { lines: usize, sets: usize },
    #[error("malformed output: there is over a megabyte of it")]
    Flood,
}

pub struct Failure {
    pub input: Vec<Calendar>,
    pub expected: Vec<bool>,
    pub fault: Fault,
}

pub struct Contestant<'a> {
    pub program: &'a OsStr,
    pub arguments: &'a [OsString],
    pub timeout: Duration,
    /// How the right answers are found.
    pub recipe: Recipe,
}

impl Contestant<'_> {
    /// The plan or the conflict that shows a wrong answer to be wrong.
    pub fn reason(&self, failure: &Failure) -> Option<Explanation> {
        let Fault::WrongAnswer { index, .. } = failure.fault else { return None };
        Some(explain_verdict(&failure.input[index], self.recipe))
    }

    pub fn try_on(&self, input: Vec<Calendar>) -> Result<Option<Failure>, StressError> {
        let answer =
            |calendar| Ok(solver::decide(calendar, self.recipe, Deadline::NEVER)?.plan().is_some());
        let expected: Vec<bool> = input.iter().map(answer).collect::<Result<_, SolveError>>()?;

        let mut file = BufWriter::new(tempfile::tempfile()?);
        judge::write(&input, &mut file)?;
        file.rewind()?;
        let mut command = Command::new(self.program);
        command.args(self.arguments).stdin(file.into_inner().map_err(io::Error::from)?);

        let fault = match process::run(
            &mut command,
            Deadline::after(Some(self.timeout)).instant(),
            read_output,
        ) {
            Ok(Finished { status, errors, .. }) if !status.success() => {
                Some(Fault::Crash(status, errors))
            }
            Ok(Finished { output, .. }) => compare(&output?, &expected).err(),
            Err(RunError::TimedOut(errors)) => Some(Fault::TimeOut(errors)),
            Err(error) => return Err(StressError::Run(error)),
        };
        Ok(fault.map(|fault| Failure { input, expected, fault }))
    }
}

fn read_output(pipe: &mut dyn BufRead) -> io::Result<Vec<u8>> {
    let mut output = Vec::new();
    pipe.take(MOST_OUTPUT).read_to_end(&mut output).map(|_| output)
}

fn compare(output: &[u8], expected: &[bool]) -> Result<(), Fault> {
    let answer = |(number, line): (usize, &str)| match line.trim_end() {
        "0" => Ok(false),
        "1" => Ok(true),
        line => Err(Fault::BadLine(number, printable(line))),
    };
    if output.len() as u64 == MOST_OUTPUT {
        return Err(Fault::Flood);
    }
    let output = String::from_utf8_lossy(output);
    let answers: Vec<bool> =
        (1..).zip(output.trim_end().lines()).map(answer).collect::<Result<_, _>>()?;
    if answers.len() != expected.len() {
        return Err(Fault::LineCount { lines: answers.len(), sets: expected.len() });
    }
    match answers.iter().zip(expected).position(|(answer, expected)| answer != expected) {
        Some(index) => Err(Fault::WrongAnswer { index, answers }),
        None => Ok(()),
    }
}
