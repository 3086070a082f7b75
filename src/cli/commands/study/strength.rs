//! `windgod study strength` counts the dead ends that unit propagation detects on each formula. A
//! *dead end* is a plan for the first days that breaks no rule so far, but cannot be extended to a
//! legal plan.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;

use crate::audit::{Examiner, Goals, MISSED_GOAL, NOT_JUDGED, Outcome, WRONG_FORMULA};
use crate::backend::NoVerdict;
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSet, FileOrDays};
use crate::cli::options::{self, ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::status::Status;
use crate::encoding::{Encoding, Span};
use crate::render::Format;
use crate::source::{Instance, UserFormula};
use crate::study::strength::{self, Samples};
use crate::study::tables::{self, StrengthRow};
use crate::text::{counted, one_line};

#[derive(Args)]
pub struct StrengthStudy {
    #[command(flatten)]
    calendar: FileOrDays,
    /// The number of random walks of the cloud that are used to find dead ends
    #[arg(long, value_name = "K", default_value = "1000", value_parser = options::positive)]
    walks: usize,
    /// The seed for the walks; the same seed gives the same walks for every formula and on every
    /// machine
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Fail a formula on which unit propagation detects fewer than N dead ends
    #[arg(long, value_name = "N")]
    min_dead_ends_seen: Option<usize>,
    /// List every dead end that unit propagation does not detect, in the form that `study propagate
    /// --fix` takes
    #[arg(long)]
    missed: bool,
    #[command(flatten)]
    output: FormatOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    own: OwnFormulas,
}

impl StrengthStudy {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.submissions(self.calendar.file())?;
        let data = self.calendar.read()?;
        let set = data.only("study")?;
        let span = Span::whole(&set.calendar);
        let limits = self.limit.limits();
        let progress = Progress::new(self.walks, "walks");
        let samples = Samples::new(&span, self.walks, self.seed, limits, &|| progress.advance(1))?;
        drop(progress);

        let mut rows = Vec::new();
        let own = own.into_iter().map(|it| it.source).collect();
        for source in self.formulas.sources(own, Encoding::ALL, &data.rules) {
            let mut row = StrengthRow {
                source,
                strength: None,
                command: None,
                fault: None,
                warnings: Vec::new(),
            };
            if let Some(instance) = self.audited_formula(&mut row, set, status) {
                self.measure(&mut row, &span, &instance, &samples, status);
            }
            match &row.fault {
                Some((WRONG_FORMULA, cause)) => {
                    console::error(format_args!("{}: the formula is wrong: {cause}", row.source));
                    sources::advise_an_audit(&row.source, &data.options_for(set));
                }
                Some((_, cause)) => console::error(format_args!("{}: {cause}", row.source)),
                None => {}
            }
            row.command = row.missed().first().map(|fixes| {
                let calendar = data.options_for(set);
                let formula = one_line(&sources::options(&row.source));
                format!("windgod study propagate {calendar} {formula} --fix {fixes}")
            });
            rows.push(row);
        }
        console::report(|out| self.write(&rows, out))
    }

    /// Returns the formula of the row's source. If the source gives no formula, or its formula is
    /// found to be wrong, this records the reason in `row` and returns `None`. If a limit stops the
    /// audit before it finds a fault, the row is marked as not judged, but the formula is normally
    /// still returned.
    ///
    /// A user's formula is audited first, because a wrong formula could get any score. For example,
    /// a formula that is always false has a conflict at every dead end.
    fn audited_formula(
        &self,
        row: &mut StrengthRow,
        set: &DataSet,
        status: &mut Status,
    ) -> Option<Instance> {
        if let Some(recipe) = row.source.recipe() {
            return Some(Instance::BuiltIn(recipe));
        }
        let examiner = Examiner::new(&row.source, self.limit.timeout, Goals::default());
        let grade = examiner.grade_on(&[(set.number, &set.calendar)], &|_| ());
        status.raise(Status::of_grade(&grade));
        row.warnings = grade.warnings();
        row.warnings
            .iter()
            .for_each(|warning| console::warn(format_args!("{}: {warning}", row.source)));
        row.fault = grade.fault().zip(grade.cause());
        match grade.outcome {
            Outcome::NoFault(audited) => {
                match UserFormula::new(audited?.submission, self.limit.limits()) {
                    Ok(user) => Some(Instance::User(Box::new(user))),
                    Err(limit) => {
                        record_failure(row, &limit.into(), status);
                        None
                    }
                }
            }
            Outcome::Failed(_) | Outcome::NotJudged(_) => None,
        }
    }

    /// Measures `instance` on `samples`, and stores the result or the failure in `row`.
    fn measure(
        &self,
        row: &mut StrengthRow,
        span: &Span,
        instance: &Instance,
        samples: &Samples,
        status: &mut Status,
    ) {
        match strength::measure(span, instance, samples, self.limit.limits()) {
            Ok(strength) => {
                let seen = strength.dead_ends_seen;
                if let Some(goal) = self.min_dead_ends_seen.filter(|&goal| seen < goal) {
                    let cause = format!(
                        "unit propagation detects {}, but the goal is at least {goal}",
                        counted(seen, "dead end")
                    );
                    row.fault = Some((MISSED_GOAL, cause));
                    status.raise(Status::CheckFailed);
                }
                row.strength = Some(strength);
            }
            Err(error) => record_failure(row, &error, status),
        }
    }

    fn write(&self, rows: &[StrengthRow], out: &mut impl Write) -> io::Result<()> {
        let format = self.output.format();
        let with_grades =
            self.min_dead_ends_seen.is_some() || rows.iter().any(|row| row.fault.is_some());
        tables::strength(format, with_grades, self.missed).write(rows, out)?;
        if format != Format::Text {
            return Ok(());
        }
        for row in rows.iter().filter(|row| row.strength.is_some()) {
            let source = &row.source;
            let Some(command) = &row.command else {
                writeln!(
                    out,
                    "\nUnit propagation on {source} detects every dead end that was tried."
                )?;
                continue;
            };
            writeln!(
                out,
                "\nA smallest dead end that unit propagation on {source} misses:\n  {command}"
            )?;
            if self.missed {
                writeln!(
                    out,
                    "All the dead ends that unit propagation misses:\n  {}",
                    row.missed().join("\n  ")
                )?;
            }
        }
        Ok(())
    }
}

/// Records in `row` why its formula could not be measured, and updates `status` with the exit
/// status for `error`.
fn record_failure(row: &mut StrengthRow, error: &NoVerdict, status: &mut Status) {
    let is_wrong = matches!(error, NoVerdict::WrongFormula(_));
    row.fault = Some((if is_wrong { WRONG_FORMULA } else { NOT_JUDGED }, error.to_string()));
    status.raise(Status::of(error));
}
