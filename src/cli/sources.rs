//! The options that name formulas of the user's own, and what is said about those.

use std::io::BufRead;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use itertools::{Itertools, chain};

use super::console;
use super::input::{self, DataSet, DataSets, quoted};
use super::status::Status;
use crate::problem::Calendar;
use crate::process::{Template, TemplateError};
use crate::solver::NoVerdict;
use crate::source::{Instance, Source, Submission, Warning};
use crate::text::{counted, one_line};

#[derive(Args)]
pub struct OwnFormulas {
    /// A DIMACS file of your own, for one data set
    ///
    /// A comment `c var 17 at(3,6)` says that on day 3 the cloud's top-left village is 6 if
    /// variable 17 is true; several literals must all hold. With no such comments, and P positions
    /// ranked row by row from 0, that variable must be (d-1)*P + rank + 1. Any other variable is an
    /// auxiliary variable, and `c var 40 rain(2,5)` names one.
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, help_heading = "Formula")]
    pub cnf: Vec<PathBuf>,
    #[command(flatten)]
    pub encoders: Encoders,
}

#[derive(Args)]
pub struct Encoders {
    /// A program of your own that writes a calendar's formula
    ///
    /// CMD is split as a shell would split it, but no shell runs. It gets one calendar in the
    /// judge's format, on standard input and as the file `{}`, and prints DIMACS as for --cnf.
    #[arg(long, value_name = "CMD", value_parser = EncoderCommand::parse, help_heading = "Formula")]
    encoder_cmd: Vec<EncoderCommand>,
}

#[derive(Clone)]
struct EncoderCommand {
    text: String,
    template: Template,
}

impl EncoderCommand {
    fn parse(text: &str) -> Result<EncoderCommand, TemplateError> {
        Ok(EncoderCommand { text: text.into(), template: Template::parse(text)? })
    }
}

impl OwnFormulas {
    /// `calendars` is the file that the calendars come from, if they do.
    pub fn sources(&self, calendars: Option<&PathBuf>) -> Result<Vec<Source>> {
        input::ensure_one_stdin(self.cnf.iter().chain(calendars))?;
        Ok(chain!(self.cnf.iter().map(|path| file(path)), self.encoders.sources()).collect())
    }
}

impl Encoders {
    pub fn sources(&self) -> Vec<Source> {
        let source =
            |EncoderCommand { text, template }| Source::Encoder { command: text, template };
        self.encoder_cmd.iter().cloned().map(source).collect_vec()
    }
}

pub fn file(path: &Path) -> Source {
    let owned = path.to_owned();
    let open = move |limits| Ok(Box::new(input::open_until(&owned, limits)?) as Box<dyn BufRead>);
    Source::File { path: path.to_string_lossy().into(), open: Arc::new(open) }
}

/// The options that name the source, as a shell reads them.
pub fn options(source: &Source) -> String {
    match source {
        Source::BuiltIn(recipe) => format!("--encoding {} --amo {}", recipe.encoding, recipe.amo),
        Source::File { path, .. } => format!("--cnf {}", input::quoted_path(path)),
        Source::Encoder { command, .. } => format!("--encoder-cmd {}", quoted(command)),
    }
}

/// The source's formula for the calendar. What is odd about it is said at once.
pub fn instance(
    source: &Source,
    calendar: &Calendar,
    timeout: Option<Duration>,
) -> Result<Instance> {
    let instance = source.instance(calendar, timeout).with_context(|| source.to_string())?;
    if let Some(user) = instance.user() {
        warn_of(source, &user.submission);
    }
    Ok(instance)
}

/// Gives each of the submission's warnings that is of a kind not yet in `warned`, and adds it
/// there.
pub fn warn_of_new(source: &Source, submission: &Submission, warned: &mut Vec<Warning>) {
    for warning in &submission.warnings {
        if warning.add_if_new(warned) {
            console::warn(format_args!("{source}: {warning}"));
        }
    }
}

pub fn warn_of(source: &Source, submission: &Submission) {
    warn_of_new(source, submission, &mut Vec::new());
    note_missing_positions(submission);
}

pub fn note_missing_positions(submission: &Submission) {
    if submission.map.missing() > 0 {
        let missing = counted(submission.map.missing(), "position");
        console::note(format_args!(
            "the variable map has no line for {missing}, which the cloud then never takes"
        ));
    }
}

/// Says why there is no result on a formula. If that is the formula's fault, it gives the audit to
/// run.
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

/// `calendars` is the options that name them.
pub fn advise_an_audit(source: &Source, calendars: &str) {
    console::note(format_args!(
        "to see the fault: windgod audit {calendars} {}",
        one_line(&options(source))
    ));
}
