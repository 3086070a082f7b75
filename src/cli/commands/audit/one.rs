//! Prints the full report of `windgod audit` for a single submission.

use std::io::Write;

use anyhow::Result;

use crate::audit::{AuditError, Audited, Grade, Outcome, report};
use crate::cli::status::{Status, TIME_OUT_SUFFIX};
use crate::cli::{console, sources, trial};
use crate::limits::LimitReached;
use crate::render::Format;
use crate::source::SourceError;
use crate::trial::PassedSets;

pub fn report(grade: Grade, format: Format, status: &mut Status) -> Result<()> {
    match grade.outcome {
        Outcome::NotJudged(AuditError::Source(SourceError::Limit(LimitReached::Time))) => {
            console::error(format_args!(
                "{}: {}{TIME_OUT_SUFFIX}",
                grade.source,
                LimitReached::Time
            ));
            if format == Format::Text {
                console::print(|out| writeln!(out, "{}", report::NOT_STARTED))?;
            }
        }
        Outcome::NotJudged(error) => {
            return Err(anyhow::Error::new(error).context(grade.source.to_string()));
        }
        _ if grade.source.is_a_program() => report_a_program(&grade, format)?,
        _ => report_a_formula(&grade, format, status)?,
    }
    if format == Format::Json {
        console::print(|out| Grade::table(format).write_row(&grade, out))?;
    }
    Ok(())
}

fn report_a_formula(grade: &Grade, format: Format, status: &mut Status) -> Result<()> {
    let Some(audited @ Audited { submission, audit, .. }) = grade.audited() else { return Ok(()) };
    grade
        .warnings()
        .iter()
        .for_each(|warning| console::warn(format_args!("{}: {warning}", grade.source)));
    sources::note_missing_positions(submission);
    if let (Some(error), Some(set)) = (&audit.stopped, grade.set) {
        status.fail(set, &error.clone().into());
    }
    if format != Format::Text {
        return Ok(());
    }
    console::print(|out| {
        report::write(audited, out)?;
        match &grade.record.missed_goal {
            Some(missed) => writeln!(out, "The formula is too large: {missed}."),
            None => Ok(()),
        }
    })
}

/// Reports on an encoder. The report goes to standard error. In text format, standard output gets
/// only the failing calendar, so that the user can save the calendar in a file.
fn report_a_program(grade: &Grade, format: Format) -> Result<()> {
    let record = &grade.record;
    grade.warnings().iter().for_each(console::warn);
    let Outcome::Failed(shrunk) = &grade.outcome else {
        let summary = report::summary(record, grade.seeded());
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
    if let (None, Some(set)) = (&grade.battery, grade.set) {
        console::note(format_args!("the program fails on data set {set}"));
    }
    if format == Format::Text {
        trial::print_input(shrunk)?;
    }
    let passed = PassedSets { sets: record.proved, longest: record.longest };
    trial::report(shrunk, passed, |out| report::write_failure(shrunk, out));
    Ok(())
}
