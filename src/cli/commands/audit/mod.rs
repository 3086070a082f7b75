//! `windgod audit`

mod one;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, Args, ValueHint};

use crate::audit::{Battery, Examiner, Goals, Mark, Outcome};
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSet, DataSets, Selection};
use crate::cli::options::{self, FormatOptions, FormulaOptions, TimeLimit};
use crate::cli::sources::OwnFormulas;
use crate::cli::status::Status;
use crate::cli::trial::TrialOptions;
use crate::problem::{Day, Rules};
use crate::render::Format;
use crate::source::Source;
use crate::trial::{Failure, Shrunk};

#[derive(Args)]
#[command(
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
    #[command(flatten)]
    output: FormatOptions,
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

fn for_a_class(arg: Arg) -> Arg {
    let help = arg.get_help().map(|help| format!("{help}; may be repeated, for a class"));
    arg.help(help.unwrap_or_default()).conflicts_with_all(["encoding", "amo"])
}

/// What a submission is judged on.
enum Calendars {
    Given(DataSets),
    Battery { rules: Rules, seed: u64 },
}

impl AuditCommand {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let file = self.file.clone().unwrap_or("-".into());
        let mut sources = self.own.sources(self.days.is_none().then_some(&file))?;
        let rules = self.selection.rules.rules()?;
        if sources.is_empty() {
            sources.push(Source::BuiltIn(self.formula.recipe(&rules)));
        }
        let calendars = self.calendars(&file, rules, &sources)?;

        let format = self.output.format();
        if let [source] = &sources[..]
            && format != Format::Csv
        {
            let mark = self.mark(source, &calendars, !source.is_a_program());
            status.raise(status_of(&mark));
            return one::report(mark, format, status);
        }
        let table = Mark::table(format);
        console::report(|out| table.write_start(out))?;
        let mut marks = Vec::new();
        for source in &sources {
            let mark = self.mark(source, &calendars, false);
            status.raise(status_of(&mark));
            console::report(|out| table.write_row(&mark, out))?;
            if format == Format::Text {
                marks.push(mark);
            }
        }
        console::report(|out| table.write_end(&marks, out))
    }

    fn calendars(&self, file: &Path, rules: Rules, sources: &[Source]) -> Result<Calendars> {
        let all_are_programs = sources.iter().all(Source::is_a_program);
        let are_named = self.file.is_some() || self.days.is_some() || self.selection.names_a_set();
        if all_are_programs && !are_named {
            return Ok(Calendars::Battery { rules, seed: self.trial.announced_seed() });
        }
        self.trial.warn_if_given("on given calendars; it is for --encoder-cmd with no FILE");
        let data = match self.days {
            Some(last) => DataSets::empty_calendar(rules, last),
            None => self.selection.read(file)?,
        };
        ensure!(!data.sets.is_empty(), "audit needs a data set, but the input has none");
        if !all_are_programs {
            data.only("audit")?;
        }
        Ok(Calendars::Given(data))
    }

    /// A `lone_formula` holds up no other submission, so only the clock limits its audit.
    fn mark<'a>(&self, source: &'a Source, calendars: &Calendars, lone_formula: bool) -> Mark<'a> {
        let goals = Goals {
            most_clauses: self.max_clauses,
            most_variables_a_day: self.max_variables_per_day,
        };
        let mut examiner = Examiner::new(source, self.limit.timeout, goals);
        if lone_formula {
            examiner.work = None;
        }
        match calendars {
            Calendars::Given(data) => {
                let (set, outcome) = examine_on(&mut examiner, &data.sets);
                Mark { source, seed: None, set, record: examiner.record, outcome }
            }
            &Calendars::Battery { rules, seed } => {
                let trial = self.trial.run(&mut examiner, &mut Battery::new(rules, seed), None);
                let (set, outcome) = match trial.map(|trial| trial.failure) {
                    Ok(Some(shrunk)) => (Some(1), Outcome::Failed(shrunk)),
                    Ok(None) => (None, Outcome::NoFault(None)),
                    Err(error) => (None, Outcome::NotJudged(error)),
                };
                Mark { source, seed: Some(seed), set, record: examiner.record, outcome }
            }
        }
    }
}

/// The outcome, with the data set that failed or the only one. A failure is not shrunk, so that a
/// program is run on the given calendars alone.
fn examine_on(examiner: &mut Examiner, sets: &[DataSet]) -> (Option<usize>, Outcome) {
    let only_set = (sets.len() == 1).then(|| sets[0].number);
    let steps = |set: &DataSet| 2 * set.calendar.day_count();
    let progress = Progress::new(sets.iter().map(steps).sum(), "days, once for each half");
    let mut steps_done = 0;
    for set in sets {
        match examiner.fault_on(&set.calendar, &|days| progress.reach(steps_done + days)) {
            Ok(None) => steps_done += steps(set),
            Ok(Some(fault)) => {
                let failure = Failure { input: vec![set.calendar.clone()], fault };
                return (Some(set.number), Outcome::Failed(Shrunk { failure, cut_off: false }));
            }
            Err(error) => return (only_set, Outcome::NotJudged(error)),
        }
    }
    (only_set, Outcome::NoFault(only_set.and(examiner.latest.take())))
}

fn status_of(mark: &Mark) -> Status {
    match &mark.outcome {
        Outcome::Failed(_) => Status::CheckFailed,
        Outcome::NoFault(_) if mark.record.missed_goal.is_some() => Status::CheckFailed,
        Outcome::NoFault(_) if mark.record.undecided > 0 => Status::NoAnswer,
        Outcome::NoFault(_) => Status::Success,
        Outcome::NotJudged(error) => Status::of_audit(error),
    }
}
