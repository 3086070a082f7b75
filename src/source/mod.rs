//! The sources of a formula: a built-in encoding, a DIMACS file, or a user's program.
//!
//! A [`Source`] gives an [`Instance`], which is the formula for one calendar. Every instance can
//! send its clauses to a [`Sink`](crate::cnf::Sink), which is any receiver of clauses. The clauses
//! are in *windgod's numbering*: the position variables come first, day by day, and the auxiliary
//! variables follow. So the code that studies the built-in encodings works on a user's formula too.
//!
//! A user's formula is first read into a [`Submission`], which keeps the author's variable numbers.
//! Comments in the file, the *variable map*, say which variables stand for the cloud's positions.
//! [`Renumbered`] uses that map to convert the formula to windgod's numbering.

mod clause_days;
mod constraints_file;
mod instance;
mod map;
mod map_line;
mod naming;
mod position_variables;
mod pure_literals;
mod renumbered;
mod submission;

use std::fmt;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

pub use clause_days::days_of_clauses;
pub use constraints_file::{ConstraintsFile, UnclearFile};
pub use instance::{Instance, UserFormula};
pub use position_variables::PositionVariables;
pub use renumbered::Renumbered;
pub use submission::{Submission, Warning};

use crate::cnf::ReadError;
use crate::encoding::{Recipe, Span};
use crate::limits::{LimitReached, Limits};
use crate::problem::{Calendar, text_file};
use crate::process::{INPUT, Template};
use crate::text::one_line;
use crate::trial::runner::{self, CannotRun, RunFailure};

/// When a folder of encoder programs is run, this placeholder in the command stands for the path of
/// each program in turn.
pub const ENCODER: &str = "{encoder}";

/// An *encoder* is a user's program that prints a formula. Its output must be smaller than this
/// many MiB. The value is the same as the separate limit on the size of a calendar file.
const MOST_MEGABYTES: usize = 256;
/// The largest number of literals in a user's formula, if the formula is audited (checked against
/// the rules, as `windgod audit` does) or if the user gives several formulas at once. The audit of
/// a formula of this size can take 3 GB of memory, if nearly every literal has a different
/// variable.
pub const SUBMISSION_LITERALS: usize = 5_000_000;
/// If the user sets no time limit, an encoder gets this much time per hundred days of the calendar.
/// The number of days is rounded up to a multiple of 100.
const TIME_PER_HUNDRED_DAYS: Duration = Duration::from_secs(5);

/// A function that opens a file. Reading from the file fails once the given deadline has passed.
pub type Opener = Arc<dyn Fn(Limits) -> io::Result<Box<dyn BufRead>> + Send + Sync>;

/// Where a formula comes from. A source is displayed as the encoding's name, the file's path, or
/// the program's command.
#[derive(Clone)]
pub enum Source {
    BuiltIn(Recipe),
    File {
        path: String,
        open: Opener,
        most_literals: usize,
    },
    Encoder {
        command: String,
        template: Template,
        /// The path that replaces [`ENCODER`] in the command, if the program is one of a folder of
        /// programs.
        file: Option<PathBuf>,
        most_literals: usize,
    },
    /// A student's submission that has nothing to read or to run. It is kept as a source, so that
    /// the table of results still has a row for that student.
    Unusable {
        path: String,
        cause: String,
        is_a_program: bool,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error("cannot read the file: {0}")]
    Unreadable(io::Error),
    #[error("{0}")]
    Unusable(String),
    #[error(transparent)]
    Malformed(ReadError),
    #[error(transparent)]
    CannotRun(#[from] CannotRun),
    #[error("{0}")]
    RunFailure(RunFailure),
    #[error(transparent)]
    Limit(#[from] LimitReached),
}

impl Source {
    pub fn recipe(&self) -> Option<Recipe> {
        match *self {
            Source::BuiltIn(recipe) => Some(recipe),
            _ => None,
        }
    }

    pub fn is_a_program(&self) -> bool {
        matches!(self, Source::Encoder { .. } | Source::Unusable { is_a_program: true, .. })
    }

    /// Returns the source's label. If one of the `others` is the same encoding with different
    /// at-most-one clauses, the label also names the at-most-one method.
    pub fn label_among(&self, others: &[Source]) -> String {
        let Some(recipe) = self.recipe() else { return self.to_string() };
        let is_a_twin = |other: Recipe| other != recipe && other.encoding == recipe.encoding;
        let has_a_twin = others.iter().filter_map(Source::recipe).any(is_a_twin);
        if has_a_twin { format!("{self} with {}", recipe.amo) } else { self.to_string() }
    }

    /// Returns the formula for `calendar`. `timeout` limits the time for reading the file, or for
    /// running the program.
    pub fn instance(
        &self,
        calendar: &Calendar,
        timeout: Option<Duration>,
    ) -> Result<Instance, SourceError> {
        Ok(match *self {
            Source::BuiltIn(recipe) => Instance::BuiltIn(recipe),
            _ => {
                let limits = Limits::after(timeout);
                let submission = self.submission(calendar, timeout)?;
                Instance::User(Box::new(UserFormula::new(submission, limits)?))
            }
        })
    }

    /// Returns the formula for `calendar` as its author wrote it, before any renumbering.
    pub fn submission(
        &self,
        calendar: &Calendar,
        timeout: Option<Duration>,
    ) -> Result<Submission, SourceError> {
        match self {
            Source::BuiltIn(recipe) => Ok(Submission::new(
                recipe.formula(&Span::whole(calendar), Limits::after(timeout))?,
                calendar,
            )),
            Source::Unusable { cause, .. } => Err(SourceError::Unusable(cause.clone())),
            Source::File { open, most_literals, .. } => {
                let file = open(Limits::after(timeout)).map_err(ReadError::Io);
                file.and_then(|file| Submission::read(file, calendar, *most_literals))
                    .map_err(SourceError::of_file)
            }
            Source::Encoder { template, file, most_literals, .. } => {
                let command = |input: &Path| match file {
                    Some(file) => template.fill(&[(INPUT, input), (ENCODER, file)]),
                    None => template.fill(&[(INPUT, input)]),
                };
                run_encoder(command, calendar, timeout, *most_literals)
            }
        }
    }
}

/// Runs an encoder on the calendar, and reads the formula that it prints. `command` builds the
/// encoder's command from the path of the calendar's file.
fn run_encoder(
    command: impl FnOnce(&Path) -> Command,
    calendar: &Calendar,
    timeout: Option<Duration>,
    most_literals: usize,
) -> Result<Submission, SourceError> {
    let hundreds = calendar.day_count().div_ceil(100) as u32;
    let limit = timeout.unwrap_or(hundreds * TIME_PER_HUNDRED_DAYS);
    let input = std::slice::from_ref(calendar);
    let output =
        runner::run(command, input, limit, MOST_MEGABYTES)?.map_err(SourceError::RunFailure)?;

    let read = Submission::read(text_file::stream(&output.bytes[..]), calendar, most_literals);
    read.map_err(|cause| {
        let hint = hint(&output.bytes, &cause);
        SourceError::RunFailure(output.malformed(cause.to_string(), hint))
    })
}

/// Returns advice for the author of an encoder whose output is not DIMACS, if the mistake is a
/// common one.
fn hint(output: &[u8], cause: &ReadError) -> Option<&'static str> {
    if output.trim_ascii().is_empty() {
        return Some(
            "The program has probably written its formula to a file, and not to standard output.",
        );
    }
    matches!(cause, ReadError::StrayLine { .. }).then_some(
        "That line is not DIMACS. Print prompts and messages to standard error, or start them with `c`.",
    )
}

impl SourceError {
    /// Returns a description of the error that fits on one line.
    pub fn cause(&self) -> String {
        match self {
            SourceError::RunFailure(failure) => failure.cause(),
            other => other.to_string(),
        }
    }

    pub fn of_file(error: ReadError) -> SourceError {
        match error {
            ReadError::Io(error) if error.kind() == io::ErrorKind::TimedOut => {
                LimitReached::Time.into()
            }
            ReadError::Io(error) => SourceError::Unreadable(error),
            error => SourceError::Malformed(error),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::BuiltIn(recipe) => recipe.encoding.fmt(f),
            Source::File { path: text, .. }
            | Source::Unusable { path: text, .. }
            | Source::Encoder { command: text, .. } => f.write_str(&one_line(text)),
        }
    }
}
