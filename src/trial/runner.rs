//! Runs a user's program on calendars in the judge's format, and names the ways that can go wrong.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::limits::Limits;
use crate::problem::{Calendar, judge};
use crate::process::{self, Excerpt, Finished, RunError, Temporary, Times};

/// Why the program could not be run at all.
#[derive(Debug, thiserror::Error)]
pub enum CannotRun {
    #[error("the program {0}")]
    Run(RunError),
    #[error("cannot write the program's input: {0}")]
    Io(#[from] io::Error),
}

/// A run that has left no result to judge. It displays as a report of some lines.
#[derive(Debug)]
pub enum RunFailure {
    Crash {
        status: ExitStatus,
        errors: Excerpt,
    },
    TimeOut {
        limit: Duration,
        used: Times,
        errors: Excerpt,
    },
    /// `hint` says what is most likely behind it.
    Malformed {
        cause: String,
        hint: Option<&'static str>,
        printed: Excerpt,
        errors: Excerpt,
    },
}

/// What a program printed that ended in time, and with exit code 0.
pub struct Output {
    pub bytes: Vec<u8>,
    pub times: Times,
    errors: Excerpt,
}

/// `command` is given the path of the input, which is also on its standard input.
pub fn run(
    command: impl FnOnce(&Path) -> Command,
    input: &[Calendar],
    limit: Duration,
    most_megabytes: usize,
) -> Result<Result<Output, RunFailure>, CannotRun> {
    let file = Temporary::scratch(".in")?;
    let mut out = BufWriter::new(file.open_to_write()?);
    judge::write(input, &mut out)?;
    out.flush()?;
    let mut command = command(file.path());
    command.stdin(File::open(file.path())?);

    let most_bytes = most_megabytes << 20;
    let read = move |pipe: &mut dyn BufRead| {
        let mut output = Vec::new();
        pipe.take(most_bytes as u64).read_to_end(&mut output)?;
        // A closed pipe would make the program seem to crash.
        io::copy(pipe, &mut io::sink()).map(|_| output)
    };
    let Finished { status, output, errors, times } =
        match process::run(&mut command, Limits::after(Some(limit)), read) {
            Ok(finished) => finished,
            Err(RunError::TimedOut(used, errors)) => {
                return Ok(Err(RunFailure::TimeOut { limit, used, errors }));
            }
            Err(error) => return Err(CannotRun::Run(error)),
        };
    if !status.success() {
        return Ok(Err(RunFailure::Crash { status, errors }));
    }
    let output = Output { bytes: output?, times, errors };
    if output.bytes.len() == most_bytes {
        return Ok(Err(
            output.malformed(format!("the output has {most_megabytes} MiB or more"), None)
        ));
    }
    Ok(Ok(output))
}

impl Output {
    pub fn malformed(self, cause: String, hint: Option<&'static str>) -> RunFailure {
        RunFailure::Malformed {
            cause,
            hint,
            printed: Excerpt::start_of(&self.bytes),
            errors: self.errors,
        }
    }
}

impl RunFailure {
    pub fn kind(&self) -> &'static str {
        match self {
            RunFailure::Crash { .. } => "crash",
            RunFailure::TimeOut { .. } => "time-out",
            RunFailure::Malformed { .. } => "malformed output",
        }
    }

    /// One line, with no measured time in it, so that it is the same on every run.
    pub fn cause(&self) -> String {
        match self {
            RunFailure::Crash { status, errors } => match errors.last_line() {
                Some(line) => format!("{status}: {line}"),
                None => status.to_string(),
            },
            RunFailure::TimeOut { limit, .. } => {
                format!("still running after {} s", limit.as_secs_f64())
            }
            RunFailure::Malformed { cause, .. } => cause.clone(),
        }
    }
}

impl fmt::Display for RunFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ERRORS: &str = "its error output ends";
        match self {
            RunFailure::Crash { status, errors } => {
                write!(f, "crash ({status}){}", errors.under(ERRORS))
            }
            RunFailure::TimeOut { used, errors, .. } => {
                write!(f, "time-out: the program was {} by the wall clock", self.cause())?;
                if let Some(cpu) = used.cpu {
                    write!(f, ", and had used {:.2} s of CPU time", cpu.as_secs_f64())?;
                }
                write!(f, "{}", errors.under(ERRORS))?;
                if used.was_mostly_idle() {
                    write!(
                        f,
                        "\nThe program was mostly waiting, or the machine was busy, so the program may not be slow."
                    )?;
                }
                Ok(())
            }
            RunFailure::Malformed { cause, hint, printed, errors } => {
                let printed = match printed.under("its output starts") {
                    nothing if nothing.is_empty() => "\nit printed nothing".into(),
                    printed => printed,
                };
                write!(f, "malformed output: {cause}{printed}{}", errors.under(ERRORS))?;
                hint.map_or(Ok(()), |hint| write!(f, "\n{hint}"))
            }
        }
    }
}
