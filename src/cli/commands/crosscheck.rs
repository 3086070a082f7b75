//! `windgod crosscheck` runs several solvers on several formulas for each data set, and compares
//! their verdicts. A *configuration* is one solver on one encoding.

use anyhow::Result;
use clap::{Args, ValueHint};
use itertools::Itertools;

use super::solve::solver_names;
use crate::backend::external::{Files, Program};
use crate::backend::{Clock, Job, JobFormula, NoVerdict, Worker};
use crate::cli::console::{self, Progress};
use crate::cli::constraints::ConstraintOptions;
use crate::cli::folder::OutputFolder;
use crate::cli::input::{DataSet, DataSets, InputOptions};
use crate::cli::options::{ComparedFormulas, FormatOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::{keep::Keep, output::OutputPath, picture::Picture, status::Status};
use crate::crosscheck::{Configuration, Row, lacks_evidence, mark_wrong_answers, report};
use crate::encoding::Encoding;
use crate::render::Format;
use crate::solver::Tactic;
use crate::source::{Instance, Source, SourceError, Warning};

#[derive(Args)]
#[command(mut_group("constrained", |group| group.conflicts_with_all(["cnf", "encoder_cmd"])))]
#[command(mut_arg("timeout", |arg| arg.help("Give each solver, and each check of its result, this many seconds for a data set")))]
pub struct Crosscheck {
    #[command(flatten)]
    input: InputOptions,
    /// Run this solver in addition to varisat and the DP; may be repeated [default, unless you give
    /// --solver-cmd: every known solver on PATH, and a second run of varisat that solves one block
    /// of days at a time, as `solve` does]
    #[arg(long, value_name = "NAME", value_parser = solver_names())]
    solver: Vec<String>,
    /// Also run this solver command, which has the same form as for `solve --solver-cmd`; may be
    /// repeated
    #[arg(long, value_name = "CMD", value_parser = Program::parse)]
    solver_cmd: Vec<Program>,
    /// Check the proof of each UNSAT result, and count the results that have no proof
    #[arg(long)]
    certify: bool,
    #[command(flatten)]
    output: FormatOptions,
    /// Draw a cactus plot, which shows each solver's times in rising order, in this SVG file; with
    /// `-`, print the plot instead of the table
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    svg: Option<OutputPath>,
    /// Save in this folder the files of each run that failed or gave a wrong answer, with a script
    /// that repeats the run
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    keep: Option<OutputPath>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formulas: ComparedFormulas,
    #[command(flatten)]
    own: OwnFormulas,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Crosscheck {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(Some(&self.input.file))?;
        self.constraints.ensure_one_stdin([&self.input.file])?;
        let mut data = self.input.read()?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;
        if !self.own.cnf.is_empty() {
            data.only("--cnf")?;
        }
        let sources = self.formulas.sources(own, Encoding::ALL, &data.rules);
        let mut picture = Picture::open(self.svg.as_ref())?;
        picture.warn_if_it_hides(self.output.given());
        let with_blocks = !self.names_a_solver();
        let mut configurations = Configuration::all(self.programs(status), &sources, with_blocks);

        let keep = self.keep(&data)?;
        if let Some(keep) = &keep {
            keep.prepare(&data, &configurations)?;
        }

        let table = Row::table(self.output.format());
        picture.report_unless_replaced(|out| table.write_start(out))?;
        let default_tactic = Tactic::default_for(&data.rules);
        let mut warned = vec![Vec::new(); sources.len()];
        let progress = Progress::new(configurations.len() * data.sets.len(), "runs");
        for (index, set) in data.sets.iter().enumerate() {
            let mut instances = Vec::new();
            for (source, warned) in sources.iter().zip(&mut warned) {
                let instance = source.instance(&set.calendar, self.limit.timeout);
                progress.while_hidden(|| {
                    report_problems(source, set, index == 0, &instance, warned, status)
                });
                instances.push(instance);
            }

            // The configurations run one after another, so that their times can be compared.
            let mut files = Vec::new();
            for configuration in &mut configurations {
                let formula = match configuration.source_index {
                    Some(source) => instances[source].as_ref().map(JobFormula::Whole),
                    None => Ok(JobFormula::BuiltIn(default_tactic)),
                };
                match formula {
                    Ok(formula) => files.push(self.run_configuration(
                        configuration,
                        formula,
                        &data,
                        set,
                        &progress,
                        status,
                    )),
                    Err(error) => {
                        configuration.rows.push(Row::without_a_run(
                            set.number,
                            configuration,
                            Some(error),
                        ));
                        files.push(None);
                    }
                }
                progress.advance(1);
            }
            let all_agree = mark_wrong_answers(&mut configurations, index);
            status.raise(Status::of_check(all_agree));
            progress.while_hidden(|| {
                if lacks_evidence(&configurations, index) {
                    status.fail(set.number, &NoVerdict::UnconfirmedUnsat);
                }
                if let Some(keep) = &keep {
                    keep.save_failures(set, &configurations, &files)?;
                }
                let mut rows =
                    configurations.iter().map(|configuration| &configuration.rows[index]);
                picture.report_unless_replaced(|out| {
                    rows.try_for_each(|row| table.write_row(row, out))
                })
            })?;
        }
        drop(progress);

        picture.draw(|| Ok(report::cactus(&configurations)?))?;
        if self.output.format() == Format::Text {
            picture.report_unless_replaced(|out| {
                report::write(&configurations, self.limit.timeout, self.certify, out)
            })?;
        }
        Ok(())
    }

    fn names_a_solver(&self) -> bool {
        !self.solver.is_empty() || !self.solver_cmd.is_empty()
    }

    /// Returns the external solvers to run: those that the user named, or else all known solvers. A
    /// solver that is not installed is left out. That is reported as an error if the user named the
    /// solver, and as a note otherwise.
    fn programs(&self, status: &mut Status) -> Vec<Program> {
        let any_named = self.names_a_solver();
        let wanted =
            Program::known().filter(|program| !any_named || self.solver.contains(&program.name));
        let (found, missing): (Vec<_>, Vec<_>) =
            wanted.chain(self.solver_cmd.clone()).partition(Program::is_installed);
        let missing = missing.iter().map(|program| &program.name).join(", ");
        if any_named && !missing.is_empty() {
            console::error(format_args!("solver not found: {missing}"));
            status.raise(Status::NoAnswer);
        } else if !missing.is_empty() {
            console::note(format_args!(
                "these solvers are not on PATH, so they are left out: {missing}"
            ));
        }
        found
    }

    /// Runs `configuration` on `set`, and appends the result to its rows. Returns an external
    /// solver's temporary files if `--keep` was given and the run found no legal plan. Only such a
    /// run can be a failure that must be saved.
    fn run_configuration(
        &self,
        configuration: &mut Configuration,
        formula: JobFormula,
        data: &DataSets,
        set: &DataSet,
        progress: &Progress,
        status: &mut Status,
    ) -> Option<Files> {
        let command = configuration.recipe().map(|recipe| data.encode_command(set, recipe));
        let job = Job {
            calendar: &set.calendar,
            constraints: set.constraints.as_deref(),
            formula,
            command: command.as_deref().unwrap_or_default(),
            certify: self.certify,
            // An UNSAT result that cannot be confirmed is still shown in its row. `lacks_evidence`
            // later checks that at least one row of the data set has a reliable verdict.
            trusts_the_solver: true,
            clock: Clock::EachStage(self.limit.timeout),
            progress: &|_| (),
        };
        let run = configuration.backend.run(&job, &mut Worker::new(true));
        let row = Row::new(set.number, configuration, &job, &run);
        if let (Err(error), false) = (&run.outcome, row.is_skipped) {
            progress.while_hidden(|| {
                console::error(format_args!(
                    "data set {}, {}: {error}",
                    set.number, configuration.name
                ));
                if let (NoVerdict::WrongFormula(_), Some(source), JobFormula::Whole(instance)) =
                    (error, &configuration.source, formula)
                {
                    sources::warn_if_unmapped(source, instance);
                    sources::advise_an_audit(source, &data.options_for(set));
                }
            });
            status.raise(Status::of(error));
        }
        let files = run.files.filter(|_| self.keep.is_some() && row.feasible != Some(true));
        configuration.rows.push(row);
        files
    }

    /// Opens the folder that `--keep` names, if that option was given.
    fn keep(&self, data: &DataSets) -> Result<Option<Keep>> {
        let Some(path) = &self.keep else { return Ok(None) };
        let folder = OutputFolder::open(path, "crosscheck --keep")?;
        Ok(Some(Keep {
            folder,
            constraint_options: data.constraint_options.clone(),
            certify: self.certify,
            timeout: self.limit.timeout,
        }))
    }
}

/// Prints why `source` gave no formula for `set`, or else prints the warnings about its formula.
/// `warned` holds the warnings that were printed for earlier data sets, which are not repeated.
fn report_problems(
    source: &Source,
    set: &DataSet,
    is_first_set: bool,
    instance: &Result<Instance, SourceError>,
    warned: &mut Vec<Warning>,
    status: &mut Status,
) {
    match instance {
        Ok(Instance::User(user)) => {
            sources::warn_of_new(source, &user.submission, warned);
            if is_first_set {
                sources::note_missing_positions(&user.submission);
            }
        }
        Ok(Instance::BuiltIn(_)) => {}
        Err(error) => {
            console::error(format_args!("data set {}, {source}: {error}", set.number));
            status.raise(Status::of_source(error));
        }
    }
}
