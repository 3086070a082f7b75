//! `windgod audit`

mod one;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, Args, ValueHint};
use itertools::Itertools;

use crate::audit::{Battery, Budget, Examiner, Goals, Mark, Outcome, SEEDED_CALENDARS};
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSets, Selection};
use crate::cli::options::{self, FormatOptions, FormulaOptions, TimeLimit};
use crate::cli::parallel;
use crate::cli::sources::OwnFormulas;
use crate::cli::status::Status;
use crate::cli::trial::{self, TrialOptions};
use crate::problem::{Day, Rules};
use crate::render::Format;
use crate::source::Source;
use crate::trial::Extent;

#[derive(Args)]
#[command(
    mut_arg("cnf", for_a_class),
    mut_arg("encoder_cmd", for_a_class),
    mut_arg("duration", |arg| arg.help("Try more seeded calendars, until the audit has taken this many seconds")),
    mut_arg("sets", |arg| arg.help("Try this many seeded calendars [default: 140]")),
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
    /// Fail a formula that uses more variables than this for each day's position
    #[arg(long, value_name = "N")]
    max_position_variables_per_day: Option<usize>,
    /// How many submissions to mark at once; each may take 2 GB
    #[arg(long, short, value_name = "N", default_value = "1", value_parser = options::positive)]
    jobs: usize,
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
        let mut sources = self.own.submissions(self.days.is_none().then_some(&file))?;
        let rules = self.selection.rules.rules()?;
        if sources.is_empty() {
            sources.push(Source::BuiltIn(self.formula.recipe(&rules)));
        }
        let calendars = self.calendars(&file, rules, &sources)?;

        let format = self.output.format();
        if let [source] = &sources[..]
            && format != Format::Csv
            && !self.own.names_a_folder()
        {
            let mark = self.mark(source, &calendars, true);
            status.raise(Status::of_mark(&mark));
            return one::report(mark, format, status);
        }
        self.mark_a_class(&sources, &calendars, status)
    }

    fn mark_a_class(
        &self,
        sources: &[Source],
        calendars: &Calendars,
        status: &mut Status,
    ) -> Result<()> {
        let format = self.output.format();
        console::report(|out| Mark::table(format).write_start(out))?;
        let progress = Progress::new(sources.len(), "submissions");
        // Only the row is kept, since a mark holds a whole formula.
        let row_of = |source: &Source| {
            let mark = self.mark(source, calendars, false);
            progress.advance(1);
            (Mark::table(format).values(&mark), Status::of_mark(&mark))
        };
        let mut rows = Vec::new();
        parallel::in_order(
            sources,
            Some(self.jobs),
            || row_of,
            |_, (row, row_status)| {
                status.raise(row_status);
                progress
                    .aside(|| console::report(|out| Mark::table(format).write_values(&row, out)))?;
                rows.push(row);
                Ok(())
            },
        )?;
        drop(progress);
        console::report(|out| Mark::table(format).write_end(&rows, out))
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

    /// A submission that `is_alone` is not one of a class.
    fn mark<'a>(&self, source: &'a Source, calendars: &Calendars, is_alone: bool) -> Mark<'a> {
        let goals = Goals {
            most_clauses: self.max_clauses,
            most_variables_a_day: self.max_variables_per_day,
            most_position_variables_a_day: self.max_position_variables_per_day,
        };
        let mut examiner = Examiner::new(source, self.limit.timeout, goals);
        if is_alone && !source.is_a_program() {
            examiner.budget = Budget::generous();
        }
        match calendars {
            Calendars::Given(data) => {
                let sets = data.sets.iter().map(|set| (set.number, &set.calendar)).collect_vec();
                let days: usize = data.sets.iter().map(|set| set.calendar.day_count()).sum();
                let progress =
                    is_alone.then(|| Progress::new(2 * days, "days, once for each half"));
                examiner.mark_on(&sets, &|days| {
                    if let Some(progress) = &progress {
                        progress.reach(days);
                    }
                })
            }
            &Calendars::Battery { rules, seed } => {
                let extent = self.trial.extent(Extent::sets(SEEDED_CALENDARS));
                let mut battery = Battery::new(rules, seed);
                let trial = trial::run(&mut examiner, &mut battery, extent, None, is_alone);
                let seeded = trial.as_ref().map_or(0, |trial| trial.random_sets);
                let (set, outcome) = match trial.map(|trial| trial.failure) {
                    Ok(Some(shrunk)) => (Some(1), Outcome::Failed(shrunk)),
                    Ok(None) => (None, Outcome::NoFault(None)),
                    Err(error) => (None, Outcome::NotJudged(error)),
                };
                Mark { source, seed: Some(seed), seeded, set, record: examiner.record, outcome }
            }
        }
    }
}
