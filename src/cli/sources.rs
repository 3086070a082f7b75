//! The options with which users give formulas of their own, and the warnings and errors about those
//! formulas.
//!
//! A [`Source`] says where a formula comes from: a built-in encoding, a DIMACS file, or an
//! *encoder*, which is a user's program that writes formulas. An [`Instance`] is the formula that a
//! source gives for one calendar.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueHint};
use itertools::iproduct;

use super::class::{self, Unusable};
use super::console;
use super::input::{self, DataSet, DataSets, quoted};
use super::status::{self, Status, TIME_OUT_SUFFIX};
use crate::backend::NoVerdict;
use crate::limits::{LimitReached, MAX_LITERALS};
use crate::problem::Calendar;
use crate::process::{Template, TemplateError};
use crate::source::{
    ENCODER, Instance, SUBMISSION_LITERALS, Source, SourceError, Submission, Warning,
};
use crate::text::{counted, one_line};

/// The options that name a user's DIMACS files and encoders.
#[derive(Args)]
pub struct OwnFormulas {
    /// A DIMACS file with your own formula for one data set, or a folder of submissions, in which
    /// each student has one file or one subfolder
    ///
    /// Comments in the file say what its variables mean. `c var 17 at(3,6)` says that variable 17
    /// is true exactly when the cloud's top-left village on day 3 is 6. If such a comment lists
    /// several literals, the cloud is there exactly when all of them are true.
    ///
    /// A file with no such comments must use windgod's numbering. Number the cloud's P positions
    /// row by row from 0. Position r on day d is then the variable (d-1)*P + r + 1.
    ///
    /// Every other variable is an auxiliary variable. A comment such as `c var 40 rain(2,5)` gives
    /// it a name.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath, help_heading = "Formula")]
    pub cnf: Vec<PathBuf>,
    #[command(flatten)]
    pub encoders: Encoders,
}

/// The options that name a user's encoders.
#[derive(Args)]
pub struct Encoders {
    /// A command that runs your own encoder, which is a program that writes a calendar's formula
    ///
    /// CMD is split into words as a shell would split it, but no shell runs. The program gets one
    /// calendar in the contest's input format on standard input, and `{}` in CMD stands for a file
    /// with the same calendar. The program must print DIMACS, with the variables numbered or named
    /// as `windgod audit --help` describes for --cnf.
    #[arg(long, value_name = "CMD", value_parser = EncoderCommand::parse, help_heading = "Formula")]
    encoder_cmd: Vec<EncoderCommand>,
    /// A folder of encoders; --encoder-cmd is run once for each file or folder in DIR, and the path
    /// of that file or folder replaces `{encoder}` in CMD
    #[arg(long, value_name = "DIR", requires = "encoder_cmd", value_hint = ValueHint::DirPath, help_heading = "Formula")]
    encoder_dir: Option<PathBuf>,
    /// In each student's folder, use the file with this name, which may be in a subfolder
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new(), help_heading = "Formula")]
    file_name: Option<String>,
}

/// A source that the user has submitted.
pub struct Submitted {
    pub source: Source,
    /// If the source came from a folder of students' submissions, this is the name of its file or
    /// subfolder there.
    pub entry: Option<String>,
}

impl From<Source> for Submitted {
    fn from(source: Source) -> Submitted {
        Submitted { source, entry: None }
    }
}

impl Submitted {
    fn of_entry(entry: &Path, source: Source) -> Submitted {
        let name = entry.file_name().map(|name| one_line(&name.to_string_lossy()));
        Submitted { source, entry: name }
    }
}

#[derive(Clone)]
struct EncoderCommand {
    /// The command as the user typed it.
    text: String,
    template: Template,
}

impl EncoderCommand {
    fn parse(text: &str) -> Result<EncoderCommand, TemplateError> {
        Ok(EncoderCommand { text: text.into(), template: Template::parse(text)? })
    }

    /// Returns the source that runs this command. If `file` is given, its path replaces `{encoder}`
    /// in the command.
    fn source(&self, file: Option<&PathBuf>, most_literals: usize) -> Source {
        let command = match file {
            Some(file) if class::is_an_archive(file) => {
                return unusable(file, Unusable::Archive, true);
            }
            Some(file) => {
                self.template.for_shell(&[(ENCODER, &input::quoted_path(&file.to_string_lossy()))])
            }
            None => self.text.clone(),
        };
        Source::Encoder {
            command,
            template: self.template.clone(),
            file: file.cloned(),
            most_literals,
        }
    }
}

impl OwnFormulas {
    /// Returns a source for each formula file and encoder that the options name. `calendars` is the
    /// path of the calendar file, if the command reads one. It is needed to check that at most one
    /// input is standard input.
    pub fn sources(&self, calendars: Option<&PathBuf>) -> Result<Vec<Source>> {
        let given = self.cnf.len() + self.encoders.encoder_cmd.len();
        let most_literals = literal_limit(given > 1 || self.names_a_folder());
        Ok(self
            .collect_submissions(calendars, most_literals)?
            .into_iter()
            .map(|it| it.source)
            .collect())
    }

    /// Does the same as [`Self::sources`], for a command that audits the formulas. Each formula may
    /// have at most [`SUBMISSION_LITERALS`] literals, even if it is the only formula.
    pub fn submissions(&self, calendars: Option<&PathBuf>) -> Result<Vec<Submitted>> {
        self.collect_submissions(calendars, SUBMISSION_LITERALS)
    }

    pub fn names_a_folder(&self) -> bool {
        self.encoders.encoder_dir.is_some() || self.cnf.iter().any(|path| is_a_folder(path))
    }

    fn collect_submissions(
        &self,
        calendars: Option<&PathBuf>,
        most_literals: usize,
    ) -> Result<Vec<Submitted>> {
        input::ensure_one_stdin(self.cnf.iter().chain(calendars))?;
        let mut submissions = Vec::new();
        for path in &self.cnf {
            if !is_a_folder(path) {
                submissions.push(file(path, most_literals).into());
                continue;
            }
            for entry in class::entries(path)? {
                let source = match class::file_of(&entry, self.encoders.file_name.as_deref()) {
                    Ok(formula) => file(&formula, most_literals),
                    Err(cause) => unusable(&entry, cause, false),
                };
                submissions.push(Submitted::of_entry(&entry, source));
            }
        }
        self.encoders.add_to(&mut submissions, most_literals)?;
        Ok(submissions)
    }
}

impl Encoders {
    pub fn sources(&self) -> Result<Vec<Source>> {
        let (mut submissions, are_several) =
            (Vec::new(), self.encoder_cmd.len() > 1 || self.encoder_dir.is_some());
        self.add_to(&mut submissions, literal_limit(are_several))?;
        Ok(submissions.into_iter().map(|it| it.source).collect())
    }

    /// Appends the encoders to `submissions`. With `--encoder-dir`, each command is added once for
    /// each entry of that folder.
    fn add_to(&self, submissions: &mut Vec<Submitted>, most_literals: usize) -> Result<()> {
        let commands = &self.encoder_cmd;
        let Some(folder) = &self.encoder_dir else {
            if self.file_name.is_some() && submissions.iter().all(|it| it.entry.is_none()) {
                console::warn_no_effect("--file-name", "without a folder of submissions");
            }
            submissions.extend(commands.iter().map(|it| it.source(None, most_literals).into()));
            return Ok(());
        };
        ensure!(
            commands.iter().all(|command| command.template.has(ENCODER)),
            "with --encoder-dir, --encoder-cmd needs {ENCODER}, as in 'python3 {ENCODER}'"
        );
        for (command, entry) in iproduct!(commands, &class::entries(folder)?) {
            let named = self.file_name.as_deref().map(|name| class::file_of(entry, Some(name)));
            let source = match named.transpose() {
                Ok(file) => command.source(Some(file.as_ref().unwrap_or(entry)), most_literals),
                Err(cause) => unusable(entry, cause, true),
            };
            submissions.push(Submitted::of_entry(entry, source));
        }
        Ok(())
    }
}

/// Returns the most literals that a user's formula may have. The limit is lower if there are
/// several formulas, so that one formula cannot use the memory that the others need.
fn literal_limit(are_several: bool) -> usize {
    if are_several { SUBMISSION_LITERALS } else { MAX_LITERALS }
}

fn is_a_folder(path: &Path) -> bool {
    !input::is_dash(path) && path.is_dir()
}

/// Returns the source that reads the DIMACS file at `path`. The file is not opened yet.
pub fn file(path: &Path, most_literals: usize) -> Source {
    if class::is_an_archive(path) {
        return unusable(path, Unusable::Archive, false);
    }
    let owned = path.to_owned();
    let open = move |limits| Ok(Box::new(input::open_until(&owned, limits)?) as Box<dyn BufRead>);
    Source::File { path: path.to_string_lossy().into(), open: Arc::new(open), most_literals }
}

/// Returns a source that fails with `cause` when it is asked for a formula. A bad submission thus
/// gets its own row in a report, and does not stop the command.
fn unusable(path: &Path, cause: Unusable, is_a_program: bool) -> Source {
    Source::Unusable { path: path.to_string_lossy().into(), cause: cause.to_string(), is_a_program }
}

/// Returns the command-line options that select `source`, quoted for a shell.
pub fn options(source: &Source) -> String {
    match source {
        Source::BuiltIn(recipe) => format!("--encoding {} --amo {}", recipe.encoding, recipe.amo),
        Source::File { path, .. } | Source::Unusable { path, .. } => {
            format!("--cnf {}", input::quoted_path(path))
        }
        Source::Encoder { command, .. } => format!("--encoder-cmd {}", quoted(command)),
    }
}

/// Returns the formula that `source` gives for `calendar`, and prints the warnings about it. An
/// error names the source, and is meant to end the command.
pub fn instance(
    source: &Source,
    calendar: &Calendar,
    timeout: Option<Duration>,
) -> Result<Instance> {
    obtain(source, calendar, timeout)
        .map_err(status::fatal_error)
        .with_context(|| source.to_string())
}

/// Does the same as [`instance`], but returns the error as a [`SourceError`]. This is for commands
/// that continue after one source has failed.
pub fn obtain(
    source: &Source,
    calendar: &Calendar,
    timeout: Option<Duration>,
) -> Result<Instance, SourceError> {
    let instance = source.instance(calendar, timeout)?;
    if let Some(user) = instance.user() {
        warn_of(source, &user.submission);
    }
    Ok(instance)
}

/// Prints each warning about `submission` whose kind is not yet in `warned`, and adds that warning
/// to `warned`. An encoder that is run on many calendars thus gets each kind of warning only once.
pub fn warn_of_new(source: &Source, submission: &Submission, warned: &mut Vec<Warning>) {
    for warning in &submission.warnings {
        if warning.add_if_new(warned) {
            console::warn(format_args!("{source}: {warning}"));
        }
    }
}

/// Prints the warnings and notes about `submission`.
pub fn warn_of(source: &Source, submission: &Submission) {
    warn_of_new(source, submission, &mut Vec::new());
    note_missing_positions(submission);
}

/// Warns if a user's formula has no variable map, that is, no comments that say which variable
/// stands for which position. Call this once the formula has been found wrong, because a different
/// numbering is then a likely cause.
pub fn warn_if_unmapped(source: &Source, instance: &Instance) {
    if let Some(warning) = instance.user().and_then(|user| user.submission.warning_on_failure()) {
        console::warn(format_args!("{source}: {warning}"));
    }
}

/// Prints why `source` gave no formula, and updates `status` with the exit status for `error`.
/// Returns the cause as one line, for a table.
pub fn fail_to_obtain(status: &mut Status, source: &Source, error: &SourceError) -> String {
    let is_time_out = matches!(error, SourceError::Limit(LimitReached::Time));
    console::error(format_args!(
        "{source}: {error}{}",
        if is_time_out { TIME_OUT_SUFFIX } else { "" }
    ));
    status.raise(Status::of_source(error));
    error.cause()
}

/// Prints a note if the formula's variable map leaves out some positions.
pub fn note_missing_positions(submission: &Submission) {
    if submission.map.missing() > 0 {
        let missing = counted(submission.map.missing(), "position");
        console::note(format_args!(
            "the variable map has no line for {missing}; a position with no line is treated as one where the cloud can never be"
        ));
    }
}

/// Prints why `set` has no result with the formula from `source`, and updates `status` with the
/// exit status for `error`. If the formula is wrong, this also prints the `audit` command that
/// shows the fault.
pub fn fail(
    status: &mut Status,
    source: &Source,
    data: &DataSets,
    set: &DataSet,
    error: &NoVerdict,
) {
    if let NoVerdict::WrongFormula(_) = error {
        console::error(format_args!("data set {}, {source}: {error}", set.number));
        advise_an_audit(source, &data.options_for(set));
        status.raise(Status::of(error));
    } else {
        status.fail(set.number, error);
    }
}

/// Prints the `audit` command that shows what is wrong with the formula from `source`. `calendars`
/// holds the arguments that select the data set, such as `sample.in --set 2`.
pub fn advise_an_audit(source: &Source, calendars: &str) {
    console::note(format_args!(
        "to see the fault: windgod audit {calendars} {}",
        one_line(&options(source))
    ));
}
