//! What became of one submission, as a row of a class's table or as JSON.

use serde::Serialize;

use super::AuditError;
use super::json::{self, Findings};
use super::{Audit, Record, WrongFormula};
use crate::cnf::Size;
use crate::limits::LimitReached;
use crate::render::{Table, or_blank};
use crate::source::{SourceError, Submission};
use crate::trial::{Failure, Fault};

/// How the examination of a submission ended.
pub enum Ending<'a> {
    NoFault,
    Failed(&'a Failure<WrongFormula>),
    NotJudged(&'a AuditError),
}

/// There are no times in it, so that it is the same on every run.
#[derive(Serialize)]
pub struct Mark {
    set: Option<usize>,
    #[serde(flatten)]
    findings: Findings,
    fault: Option<&'static str>,
    calendar: Option<String>,
    calendars_proved: usize,
    calendars_sampled: usize,
    longest_calendar: usize,
    name: String,
    seed: Option<u64>,
    /// No fault, no goal missed, and every calendar settled.
    passed: bool,
    variables: Option<usize>,
    clauses: Option<usize>,
    literals: Option<usize>,
    cause: Option<String>,
}

impl Mark {
    /// `set` is the data set that it failed on, or the only one.
    pub fn new(
        name: String,
        seed: Option<u64>,
        set: Option<usize>,
        record: &Record,
        ending: Ending,
    ) -> Mark {
        let mut mark = Mark {
            set,
            findings: Findings::default(),
            fault: None,
            calendar: None,
            calendars_proved: record.proved,
            calendars_sampled: record.sampled,
            longest_calendar: record.longest,
            name,
            seed,
            passed: false,
            variables: None,
            clauses: None,
            literals: None,
            cause: None,
        };
        mark.set_size(record.largest);
        match ending {
            Ending::NoFault => {
                mark.findings = json::of_record(record);
                mark.cause = record.missed_goal.clone();
                mark.fault = mark.cause.as_ref().map(|_| "missed goal");
                mark.passed = mark.fault.is_none() && record.undecided == 0;
            }
            Ending::Failed(failure) => {
                mark.calendar = Some(failure.input_as_text());
                match &failure.fault {
                    Fault::Wrong(wrong) => mark.set_audit(&wrong.audit, &wrong.submission),
                    Fault::RunFailure(run_failure) => {
                        mark.fault = Some(run_failure.kind());
                        mark.cause = Some(run_failure.cause());
                    }
                }
            }
            Ending::NotJudged(error) => {
                mark.cause = Some(error.to_string());
                mark.fault = Some(match error {
                    AuditError::Source(SourceError::Limit(LimitReached::Time)) => "time-out",
                    AuditError::Source(SourceError::Malformed(_)) => "malformed output",
                    _ => "not judged",
                });
            }
        }
        mark
    }

    /// Makes it the mark of this one formula.
    pub fn set_audit(&mut self, audit: &Audit, submission: &Submission) {
        self.findings = json::of(audit, submission);
        self.set_size(Some(submission.size()));
        if audit.found_a_fault() {
            self.cause = Some(match audit.illegal_model() {
                Some(illegal_model) => illegal_model.error.to_string(),
                None => "it forbids a legal plan".into(),
            });
            self.fault = Some("wrong formula");
            self.passed = false;
        }
    }

    fn set_size(&mut self, size: Option<Size>) {
        self.variables = size.map(|size| size.variables);
        self.clauses = size.map(|size| size.clauses);
        self.literals = size.map(|size| size.literals);
    }

    pub fn table(marks: &[Mark]) -> Table {
        let keys = "name seed passed sound complete feasible calendars_proved calendars_sampled \
                    longest_calendar variables clauses literals set fault cause";
        let mut table = Table::new(&keys.split(' ').collect::<Vec<_>>());
        for mark in marks {
            table.push(&[
                &mark.name,
                &or_blank(mark.seed),
                &mark.passed,
                &or_blank(mark.findings.sound),
                &or_blank(mark.findings.complete),
                &or_blank(mark.findings.feasible),
                &mark.calendars_proved,
                &mark.calendars_sampled,
                &mark.longest_calendar,
                &or_blank(mark.variables),
                &or_blank(mark.clauses),
                &or_blank(mark.literals),
                &or_blank(mark.set),
                &or_blank(mark.fault),
                &or_blank(mark.cause.as_ref()),
            ]);
        }
        table
    }
}
