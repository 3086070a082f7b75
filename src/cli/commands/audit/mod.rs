//! The command `windgod audit`, which checks formulas and encoders, and grades a class's
//! submissions.

mod one;
mod rows;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Arg, Args, ValueHint};
use itertools::Itertools;

use self::rows::Rows;
use crate::audit::{AuditError, Battery, Examiner, Goals, Grade, Outcome, SEEDED_CALENDARS};
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSets, Selection};
use crate::cli::options::{self, FormatOptions, FormulaOptions, TimeLimit};
use crate::cli::parallel;
use crate::cli::sources::{OwnFormulas, Submitted};
use crate::cli::status::Status;
use crate::cli::trial::{self, TrialOptions};
use crate::problem::{Day, Rules};
use crate::render::Format;
use crate::source::Source;
use crate::text::counted;
use crate::trial::Extent;

#[derive(Args)]
#[command(
    mut_arg("cnf", for_a_class),
    mut_arg("encoder_cmd", for_a_class),
    mut_arg("duration", |arg| arg.help("Keep trying random calendars until the audit has taken this many seconds")),
    mut_arg("sets", |arg| arg.help("Try this many random calendars, besides the fixed ones [default: 140]")),
    mut_arg("timeout", |arg| arg.help("Give up on a submission after this many seconds. With --encoder-cmd, the limit applies to each run of the program, and again to each formula's audit [default: no limit, except that a program gets 5 seconds for each 100 days]"))
)]
pub struct AuditCommand {
    /// Calendar file, or `-` for standard input. Without FILE, calendars are read from standard
    /// input, except with --encoder-cmd: the program is then tried on many generated calendars, and
    /// a small calendar on which it fails is printed
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Use a calendar of N days with no festivals, in place of FILE
    #[arg(long, value_name = "N", value_parser = options::day, conflicts_with_all = ["file", "set"])]
    days: Option<Day>,
    /// With --encoder-cmd and no FILE: try only calendars of at most N days. N must be large enough
    /// to test every rule; under the contest's rules, N must be at least 15
    #[arg(long, value_name = "N", value_parser = options::positive)]
    max_days: Option<usize>,
    /// Fail a formula with more clauses than this
    #[arg(long, value_name = "N")]
    max_clauses: Option<usize>,
    /// Fail a formula that has more than N variables per day of its calendar
    #[arg(long, value_name = "N")]
    max_variables_per_day: Option<usize>,
    /// Fail a formula that uses more than N variables per day to say where the cloud is
    #[arg(long, value_name = "N")]
    max_position_variables_per_day: Option<usize>,
    /// How many submissions to grade at once; each may need about 3 GB of memory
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

/// Adapts an option that names a formula or a program. Its short help then says that the option may
/// be repeated to grade several submissions, and the option cannot be combined with `--encoding` or
/// `--amo`.
fn for_a_class(arg: Arg) -> Arg {
    let help = arg
        .get_help()
        .map(|help| format!("{help}; give the option several times to grade several submissions"));
    arg.help(help.unwrap_or_default()).conflicts_with_all(["encoding", "amo"])
}

/// The calendars on which a submission is audited.
enum Calendars {
    /// The user gave these calendars.
    Given(DataSets),
    /// windgod generates test calendars for these rules.
    Battery { rules: Rules, seed: u64 },
}

impl AuditCommand {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let file = self.file.clone().unwrap_or("-".into());
        let mut class = self.own.submissions(self.days.is_none().then_some(&file))?;
        let rules = self.selection.rules.rules()?;
        if class.is_empty() {
            class.push(Source::BuiltIn(self.formula.recipe(&rules)).into());
        }
        let calendars = self.calendars(&file, rules, &class)?;

        let format = self.output.format();
        let is_alone = class.len() == 1 && !self.own.names_a_folder();
        let shortest_undecided = if is_alone && format != Format::Csv {
            let grade = self.grade(&class[0], &calendars, true);
            status.raise(Status::of_grade(&grade));
            let shortest_undecided = grade.record.undecided.iter().min().copied();
            one::report(grade, format, status)?;
            Vec::from_iter(shortest_undecided)
        } else {
            self.grade_a_class(&class, &calendars, is_alone, status)?
        };
        if let Calendars::Battery { .. } = calendars {
            self.note_on_lengths(rules, &shortest_undecided);
        }
        Ok(())
    }

    /// Fails if `--max-days` is so small that an encoder could omit a rule and still pass the
    /// audit. Also warns if the generated calendars are too short to test the dry limit.
    fn check_max_days(&self, rules: Rules) -> Result<()> {
        let least = Battery::least_limit_on_days(rules);
        if let Some(most) = self.max_days {
            ensure!(
                most >= least,
                "--max-days {most} is too small: the calendars that test every one of these rules \
                 need --max-days {least} or more"
            );
        }
        if let Some(longest) = Battery::too_short_for_the_dry_limit(rules) {
            console::warn(format_args!(
                "no generated calendar has more than {longest} days, which is too short to test \
                 --max-dry {}; to test that rule, also audit the program with --days N for a larger N",
                rules.max_dry()
            ));
        }
        Ok(())
    }

    /// Prints notes on which calendars `--max-days` has left out, and on whether a smaller value
    /// would avoid the undecided calendars. A calendar is *undecided* if a limit on time or work
    /// stopped its audit. `shortest_undecided` has one number for each submission that has
    /// undecided calendars: the number of days in the shortest of those calendars.
    fn note_on_lengths(&self, rules: Rules, shortest_undecided: &[usize]) {
        if let Some(most) = self.max_days {
            let days = counted(most, "day");
            console::note(format_args!("--max-days left out every calendar of more than {days}"));
        }
        let least = Battery::least_limit_on_days(rules);
        if let Some(days) = shortest_undecided.iter().filter(|&&days| days > least).min() {
            console::note(format_args!(
                "to use only shorter calendars, add --max-days {}; every rule is still tested \
                 with a value of {least} or more",
                days - 1
            ));
        }
        if let Some(&days) = shortest_undecided.iter().filter(|&&days| days <= least).min() {
            console::note(format_args!(
                "a calendar of only {} was not decided; --max-days cannot leave that calendar \
                 out, because the test of every rule needs calendars of up to {least} days",
                counted(days, "day")
            ));
        }
    }

    /// Grades each submission, and prints its row. The returned list has one number for each
    /// submission whose audit was stopped by a limit on some calendars: the number of days in the
    /// shortest of those calendars.
    fn grade_a_class(
        &self,
        class: &[Submitted],
        calendars: &Calendars,
        is_alone: bool,
        status: &mut Status,
    ) -> Result<Vec<usize>> {
        let rows = Rows::new(self.output.format(), class);
        console::report(|out| rows.write_heading(out))?;
        let progress = (!is_alone).then(|| Progress::new(class.len(), "submissions"));
        // A finished row cannot be printed until all earlier rows are printed. While the row waits,
        // only its text is kept. Its `Grade` is dropped, because a grade holds a whole formula and
        // so may use much memory.
        let row_of = |submitted: &Submitted| {
            let grade = self.grade(submitted, calendars, is_alone);
            let mut row = Vec::new();
            let row = rows.write_row(&grade, &mut row).map(|()| row);
            progress.iter().for_each(|progress| progress.advance(1));
            (row, Status::of_grade(&grade), grade.record.undecided)
        };
        let mut shortest_undecided = Vec::new();
        parallel::in_order(
            class,
            Some(self.jobs),
            || row_of,
            |_, (row, row_status, undecided)| {
                status.raise(row_status);
                shortest_undecided.extend(undecided.into_iter().min());
                let write = || console::report(|out| out.write_all(&row?));
                match &progress {
                    Some(progress) => progress.while_hidden(write),
                    None => write(),
                }
            },
        )?;
        Ok(shortest_undecided)
    }

    fn calendars(&self, file: &Path, rules: Rules, class: &[Submitted]) -> Result<Calendars> {
        let all_are_programs = class.iter().all(|it| it.source.is_a_program());
        let are_named = self.file.is_some() || self.days.is_some() || self.selection.names_a_set();
        if all_are_programs && !are_named {
            self.check_max_days(rules)?;
            return Ok(Calendars::Battery { rules, seed: self.trial.announced_seed() });
        }
        let when = "on given calendars; it is for --encoder-cmd with no FILE";
        self.trial.warn_if_given(when);
        if self.max_days.is_some() {
            console::warn_no_effect("--max-days", when);
        }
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

    /// Grades one submission. `is_alone` is true if this is the only submission, and not part of a
    /// folder. A progress bar for the submission is then shown.
    fn grade<'a>(
        &self,
        submitted: &'a Submitted,
        calendars: &Calendars,
        is_alone: bool,
    ) -> Grade<'a> {
        let (source, entry) = (&submitted.source, submitted.entry.as_deref());
        let goals = Goals {
            most_clauses: self.max_clauses,
            most_variables_per_day: self.max_variables_per_day,
            most_position_variables_per_day: self.max_position_variables_per_day,
        };
        let mut examiner = Examiner::new(source, self.limit.timeout, goals);
        // A formula is sound if each of its models describes a legal plan. The check of soundness
        // may do any amount of work if the submission is a single formula, and is not part of a
        // folder. In that case, a slow check delays no other submission or calendar.
        examiner.budget.covers_soundness = !is_alone || source.is_a_program();
        match calendars {
            Calendars::Given(data) => {
                let sets = data.sets.iter().map(|set| (set.number, &set.calendar)).collect_vec();
                let days: usize = data.sets.iter().map(|set| set.calendar.day_count()).sum();
                let progress = is_alone
                    .then(|| Progress::new(2 * days, "days, for soundness and completeness"));
                let on_progress = |days| progress.iter().for_each(|progress| progress.reach(days));
                Grade { entry, ..examiner.grade_on(&sets, &on_progress) }
            }
            &Calendars::Battery { rules, seed } => {
                let extent = self.trial.extent(Extent::sets(SEEDED_CALENDARS));
                let mut battery = Battery::new(rules, seed, self.max_days, self.limit.timeout);
                let trial = trial::run(&mut examiner, &mut battery, extent, None, is_alone);
                let (set, outcome) = match trial.map(|trial| trial.failure) {
                    Ok(Some(shrunk)) => (Some(1), Outcome::Failed(shrunk)),
                    Ok(None) | Err(AuditError::TooHard) => (None, Outcome::NoFault(None)),
                    Err(error) => (None, Outcome::NotJudged(error)),
                };
                Grade {
                    source,
                    entry,
                    battery: Some(battery),
                    set,
                    record: examiner.record,
                    outcome,
                }
            }
        }
    }
}
