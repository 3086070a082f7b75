//! Runs a user's program once, on calendars in the contest's input format, and describes the ways
//! in which a run can fail.

use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::limits::Limits;
use crate::problem::{Calendar, judge};
use crate::process::{self, Excerpt, Finished, RunError, Temporary, Times};

/// An error that prevented windgod from starting the program, or from completing the run. For
/// example, the program may be missing, or may wait for input from the terminal. Such an error is
/// not counted as a fault of the program.
#[derive(Debug, thiserror::Error)]
pub enum CannotRun {
    #[error("the program {0}")]
    Run(RunError),
    #[error("cannot write the program's input: {0}")]
    Io(#[from] io::Error),
}

/// A run that gave no output that could be judged. When displayed, it is a report of one or more
/// lines. In each variant, `errors` holds the end of the program's standard error.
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
    /// The output has the wrong format. `cause` says what is wrong with it, `hint` suggests a
    /// likely mistake, and `printed` holds the start of the output.
    Malformed {
        cause: String,
        hint: Option<&'static str>,
        printed: Excerpt,
        errors: Excerpt,
    },
}

/// The output of a program that ended in time with exit code 0.
pub struct Output {
    pub bytes: Vec<u8>,
    pub times: Times,
    errors: Excerpt,
}

/// Writes `input` to a temporary file, and runs the program with that file as its standard input.
/// `command` builds the program's command from the file's path. Output of `most_megabytes` MiB or
/// more counts as malformed.
///
/// The outer error means that windgod could not start or complete the run. The inner error is a
/// fault of the program.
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
        // The rest of the output is read and discarded. Closing the pipe would kill the program,
        // and that would be reported as a crash.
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
    /// Turns this output into a failure, because its format is wrong.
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

    /// Describes the failure in one line. The line contains no measured time, so that it is the
    /// same on every run.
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
        const ERRORS: &str = "the last lines of the program's error output";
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
                        "\nThe program was mostly waiting, or the machine was busy, so perhaps the program itself is not slow."
                    )?;
                }
                Ok(())
            }
            RunFailure::Malformed { cause, hint, printed, errors } => {
                let printed = match printed.under("the program's output starts with") {
                    nothing if nothing.is_empty() => "\nthe program printed nothing".into(),
                    printed => printed,
                };
                write!(f, "malformed output: {cause}{printed}{}", errors.under(ERRORS))?;
                hint.map_or(Ok(()), |hint| write!(f, "\n{hint}"))
            }
        }
    }
}
