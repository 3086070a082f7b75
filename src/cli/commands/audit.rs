//! `windgod audit`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Arg, Args, ValueHint};

use crate::audit::AuditError;
use crate::audit::{self, Battery, Ending, Examiner, Goals, Mark, Record, WrongFormula, report};
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSet, DataSets, Selection};
use crate::cli::options::{self, FormulaOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::cli::trial::{self, TrialOptions};
use crate::cnf::Formula;
use crate::limits::LimitReached;
use crate::problem::{Day, Rules};
use crate::render::json;
use crate::solver::SolveError;
use crate::source::{Source, SourceError, Submission};
use crate::trial::{Failure, Fault, Judge, PassedSets, Shrunk};

#[derive(Args)]
#[command(
    mut_arg("seed", for_the_battery),
    mut_arg("duration", for_the_battery),
    mut_arg("sets", for_the_battery),
    mut_arg("cnf", for_a_class),
    mut_arg("encoder_cmd", for_a_class),
    mut_arg("timeout", |arg| arg.help("Give up after this many seconds; with --encoder-cmd, on each run of it [default there: 5 for each 100 days]"))
)]
pub struct AuditCommand {
    /// Calendar file; `-` or none is standard input, but with none an encoder is tried on many
    /// calendars, and a smallest one that breaks it is printed
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Take an empty calendar of N days, not a file
    #[arg(long, value_name = "N", value_parser = options::day, conflicts_with_all = ["file", "set"])]
    days: Option<Day>,
    /// Fail a formula with more clauses than this
    #[arg(long, value_name = "N")]
    max_clauses: Option<usize>,
    /// Fail a formula with more variables than this for each of its calendar's days
    #[arg(long, value_name = "N")]
    max_variables_per_day: Option<usize>,
    /// Print one JSON object for each formula or encoder
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print one line of CSV for each formula or encoder
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    trial: TrialOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    own: OwnFormulas,
    #[command(flatten)]
    formula: FormulaOptions,
}

fn for_the_battery(arg: Arg) -> Arg {
    arg.requires("encoder_cmd").conflicts_with_all(["encoding", "amo"])
}

fn for_a_class(arg: Arg) -> Arg {
    let help = arg.get_help().map(|help| format!("{help}; may be repeated, for a class"));
    arg.help(help.unwrap_or_default()).conflicts_with_all(["encoding", "amo"])
}

/// What a submission is judged on.
enum Calendars {
    Given(DataSets),
    Battery { rules: Rules, seed: u64 },
}

/// A submission's first failure.
struct Found {
    /// The number of its data set.
    set: usize,
    shrunk: Shrunk<WrongFormula>,
}

impl AuditCommand {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let file = self.file.clone().unwrap_or("-".into());
        let takes_the_battery = self.own.cnf.is_empty()
            && !self.own.encoders.sources().is_empty()
            && self.file.is_none()
            && self.days.is_none()
            && !self.selection.names_a_set();
        let mut sources = self.own.sources(self.days.is_none().then_some(&file))?;
        let rules = self.selection.rules.rules()?;
        if sources.is_empty() {
            sources.push(Source::BuiltIn(self.formula.recipe(&rules)));
        }

        let calendars = if takes_the_battery {
            Calendars::Battery { rules, seed: self.trial.announced_seed() }
        } else if let Some(last) = self.days {
            Calendars::Given(DataSets::empty_calendar(rules, last))
        } else {
            Calendars::Given(self.selection.read(&file)?)
        };
        if let Calendars::Given(data) = &calendars {
            ensure!(!data.sets.is_empty(), "audit needs a data set, but the input has none");
            if sources.iter().any(|source| !matches!(source, Source::Encoder { .. })) {
                data.only("audit")?;
            }
        }

        if sources.len() > 1 || self.csv {
            return self.mark_a_class(&sources, &calendars, status);
        }
        match (&sources[0], &calendars) {
            (source @ (Source::BuiltIn(_) | Source::File { .. }), Calendars::Given(data)) => {
                self.audit_a_formula(source, data.only("audit")?, status)
            }
            (source, _) => self.audit_an_encoder(source, &calendars, status),
        }
    }

    fn goals(&self) -> Goals {
        Goals { most_clauses: self.max_clauses, most_variables_a_day: self.max_variables_per_day }
    }

    fn audit_a_formula(&self, source: &Source, set: &DataSet, status: &mut Status) -> Result<()> {
        let calendar = &set.calendar;
        let limits = self.limit.limits();
        let (submission, findings) = match source.submission(calendar, self.limit.timeout) {
            Err(SourceError::Limit(LimitReached::Time)) => {
                let undecided =
                    audit::Audit { stopped: Some(SolveError::TimedOut), ..Default::default() };
                (Submission::new(Formula::default(), calendar), undecided)
            }
            obtained => {
                let submission = obtained.with_context(|| source.to_string())?;
                sources::warn_of(source, &submission);
                let progress = Progress::new(2 * calendar.day_count(), "days, once for each half");
                let findings =
                    audit::audit(calendar, &submission, limits, &|days| progress.reach(days));
                (submission, findings)
            }
        };

        let mut record = Record::default();
        if !findings.found_a_fault() {
            record.add(calendar, &submission, &findings, self.goals())?;
        }
        status.raise(Status::of_check(!findings.found_a_fault() && record.missed_goal.is_none()));
        if let Some(error) = &findings.stopped {
            status.fail(set, &error.clone().into());
        }
        console::print(|out| {
            if self.json {
                let mut mark =
                    Mark::new(source.to_string(), None, Some(set.number), &record, Ending::NoFault);
                mark.set_audit(&findings, &submission);
                return json::line(&mark, out);
            }
            report::write(&findings, &submission, out)?;
            if let Some(missed) = &record.missed_goal {
                writeln!(out, "But it is too large: {missed}.")?;
            }
            Ok(())
        })
    }

    fn audit_an_encoder(
        &self,
        source: &Source,
        calendars: &Calendars,
        status: &mut Status,
    ) -> Result<()> {
        let (record, found) = self.examine(source, calendars);
        status.raise(status_of(&record, &found));
        let mark = mark(source, calendars, &record, &found);
        match found.with_context(|| source.to_string())? {
            None => {
                record.warnings.iter().for_each(console::warn);
                console::note(report::passed(&record));
                if let Some(missed) = &record.missed_goal {
                    console::error(format_args!("a formula is too large: {missed}"));
                }
            }
            Some(Found { set, shrunk }) => {
                if let Calendars::Given(_) = calendars {
                    console::note(format_args!("the program fails on data set {set}"));
                }
                if !self.json {
                    trial::print_input(&shrunk)?;
                }
                if let Fault::Wrong(wrong) = &shrunk.failure.fault {
                    wrong.submission.warnings.iter().for_each(console::warn);
                }
                let passed =
                    PassedSets { sets: record.proved + record.sampled, longest: record.longest };
                trial::report(&shrunk, passed, |out| report::write_failure(&shrunk, out));
            }
        }
        if self.json { console::print(|out| json::line(&mark, out)) } else { Ok(()) }
    }

    fn mark_a_class(
        &self,
        class: &[Source],
        calendars: &Calendars,
        status: &mut Status,
    ) -> Result<()> {
        if self.csv {
            console::report(|out| Mark::table(&[]).write_csv(out))?;
        }
        let mut marks = Vec::new();
        for source in class {
            let (record, found) = self.examine(source, calendars);
            status.raise(status_of(&record, &found));
            marks.push(mark(source, calendars, &record, &found));
            let latest = &marks[marks.len() - 1..];
            if self.json {
                console::report(|out| json::line(&latest[0], out))?;
            } else if self.csv {
                console::report(|out| Mark::table(latest).write_more_csv(out))?;
            }
        }
        if self.json || self.csv {
            Ok(())
        } else {
            console::report(|out| Mark::table(&marks).write_text(out))
        }
    }

    fn examine(
        &self,
        source: &Source,
        calendars: &Calendars,
    ) -> (Record, Result<Option<Found>, AuditError>) {
        let mut examiner = Examiner::new(source, self.limit.timeout, self.goals());
        let found = match *calendars {
            Calendars::Given(ref data) => first_failure(&mut examiner, &data.sets),
            Calendars::Battery { rules, seed } => {
                let trial = self.trial.run(&mut examiner, &mut Battery::new(rules, seed), None);
                trial.map(|trial| trial.failure.map(|shrunk| Found { set: 1, shrunk }))
            }
        };
        (examiner.record, found)
    }
}

/// The teacher's calendars are not shrunk: the program is run on those alone.
fn first_failure(examiner: &mut Examiner, sets: &[DataSet]) -> Result<Option<Found>, AuditError> {
    let progress = Progress::new(sets.len(), "data sets");
    for set in sets {
        let input = vec![set.calendar.clone()];
        if let Some(fault) = examiner.try_on(&input)? {
            let shrunk = Shrunk { failure: Failure { input, fault }, cut_off: false };
            return Ok(Some(Found { set: set.number, shrunk }));
        }
        progress.advance(1);
    }
    Ok(None)
}

fn status_of(record: &Record, found: &Result<Option<Found>, AuditError>) -> Status {
    match found {
        Ok(Some(_)) => Status::CheckFailed,
        Ok(None) if record.missed_goal.is_some() => Status::CheckFailed,
        Ok(None) if record.undecided > 0 => Status::NoAnswer,
        Ok(None) => Status::Success,
        Err(error) => Status::of_audit(error),
    }
}

fn mark(
    source: &Source,
    calendars: &Calendars,
    record: &Record,
    found: &Result<Option<Found>, AuditError>,
) -> Mark {
    let (seed, only_set) = match calendars {
        Calendars::Battery { seed, .. } => (Some(*seed), None),
        Calendars::Given(data) => (None, data.only("audit").ok().map(|set| set.number)),
    };
    let (set, ending) = match found {
        Ok(Some(Found { set, shrunk })) => (Some(*set), Ending::Failed(&shrunk.failure)),
        Ok(None) => (only_set, Ending::NoFault),
        Err(error) => (only_set, Ending::NotJudged(error)),
    };
    Mark::new(source.to_string(), seed, set, record, ending)
}
