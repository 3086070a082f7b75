//! Prints the full report of `windgod audit` for a single submission.

use std::io::Write;

use anyhow::Result;

use crate::audit::{AuditError, Audited, Mark, Outcome, report};
use crate::cli::status::{Status, TIME_OUT_SUFFIX};
use crate::cli::{console, sources, trial};
use crate::limits::LimitReached;
use crate::render::Format;
use crate::source::SourceError;
use crate::trial::PassedSets;

pub fn report(mark: Mark, format: Format, status: &mut Status) -> Result<()> {
    match mark.outcome {
        Outcome::NotJudged(AuditError::Source(SourceError::Limit(LimitReached::Time))) => {
            console::error(format_args!(
                "{}: {}{TIME_OUT_SUFFIX}",
                mark.source,
                LimitReached::Time
            ));
            if format == Format::Text {
                console::print(|out| writeln!(out, "{}", report::NOT_STARTED))?;
            }
        }
        Outcome::NotJudged(error) => {
            return Err(anyhow::Error::new(error).context(mark.source.to_string()));
        }
        _ if mark.source.is_a_program() => report_a_program(&mark, format)?,
        _ => report_a_formula(&mark, format, status)?,
    }
    if format == Format::Json {
        console::print(|out| Mark::table(format).write_row(&mark, out))?;
    }
    Ok(())
}

fn report_a_formula(mark: &Mark, format: Format, status: &mut Status) -> Result<()> {
    let Some(audited @ Audited { submission, audit, .. }) = mark.audited() else { return Ok(()) };
    mark.warnings()
        .iter()
        .for_each(|warning| console::warn(format_args!("{}: {warning}", mark.source)));
    sources::note_missing_positions(submission);
    if let (Some(error), Some(set)) = (&audit.stopped, mark.set) {
        status.fail(set, &error.clone().into());
    }
    if format != Format::Text {
        return Ok(());
    }
    console::print(|out| {
        report::write(audited, out)?;
        match &mark.record.missed_goal {
            Some(missed) => writeln!(out, "The formula is too large: {missed}."),
            None => Ok(()),
        }
    })
}

/// Reports on an encoder. The report goes to standard error. In text format, standard output gets
/// only the failing calendar, so that the user can save the calendar in a file.
fn report_a_program(mark: &Mark, format: Format) -> Result<()> {
    let record = &mark.record;
    mark.warnings().iter().for_each(console::warn);
    let Outcome::Failed(shrunk) = &mark.outcome else {
        let summary = report::summary(record, mark.seeded());
        if record.undecided.is_empty() {
            console::note(format_args!("{summary}\n{}", report::scope(record)));
        } else {
            console::error(format_args!("not judged: {summary}"));
        }
        if let Some(missed) = &record.missed_goal {
            console::error(format_args!("a formula is too large: {missed}"));
        }
        return Ok(());
    };
    if let (None, Some(set)) = (&mark.battery, mark.set) {
        console::note(format_args!("the program fails on data set {set}"));
    }
    if format == Format::Text {
        trial::print_input(shrunk)?;
    }
    let passed = PassedSets { sets: record.proved, longest: record.longest };
    trial::report(shrunk, passed, |out| report::write_failure(shrunk, out));
    Ok(())
}
