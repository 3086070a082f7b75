//! The command `windgod solve`, which also runs if no command is given.

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::backend::{
    Backend, CheckedVerdict, Clock, Job, JobFormula, NoVerdict, Worker, external::Program,
};
use crate::cli::answers::AnswerOptions;
use crate::cli::constraints::{self, ConstraintOptions};
use crate::cli::input::{DataSet, InputOptions};
use crate::cli::options::{self, FormulaOptions, TimeLimit};
use crate::cli::picture::{Picture, PictureOptions};
use crate::cli::waiting::DaysPlanned;
use crate::cli::{console, parallel, status::Status};
use crate::render::Scene;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    answers: AnswerOptions,
    #[command(flatten)]
    picture: PictureOptions,
    /// Choose the solver: the built-in varisat, dp (dynamic programming, without SAT), or an
    /// installed SAT solver
    #[arg(long, value_name = "NAME", default_value = Backend::VARISAT, value_parser = solver_names())]
    solver: String,
    /// Run this command as the SAT solver
    ///
    /// CMD is split into words as a shell would split it, but no shell runs. `{}` stands for the
    /// formula's file. Without `{}`, the formula is sent to standard input. `{result}` stands for a
    /// file to which the solver writes its result, as MiniSat does. `{proof}` stands for a file to
    /// which it writes a proof, in DRAT or text LRAT.
    #[arg(long, value_name = "CMD", conflicts_with = "solver", value_parser = Program::parse)]
    solver_cmd: Option<Program>,
    /// Give varisat the whole formula at once, and not one block of days at a time
    #[arg(long)]
    whole: bool,
    /// Check the solver's proof before printing 0 (infeasible)
    #[arg(long)]
    certify: bool,
    /// Accept an UNSAT result from --solver-cmd even if the built-in solver cannot confirm it
    #[arg(long)]
    trust_solver: bool,
    #[command(flatten)]
    limit: TimeLimit,
    /// How many data sets to solve at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = options::positive)]
    jobs: Option<usize>,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

pub fn solver_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [Backend::VARISAT, Backend::DP].into_iter().chain(Program::known_names()),
    )
}

impl Solve {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let backend = self.backend();
        self.check_options(&backend)?;

        self.constraints.ensure_one_stdin([&self.input.file])?;
        let mut data = self.input.read()?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;

        let mut picture = self.picture.open(&data)?;
        picture.warn_if_it_hides(self.answers.given());
        let shows_plans = self.answers.given().is_some() || picture.is_wanted();

        let tactic = self.formula.tactic(&data.rules);
        let planned = DaysPlanned::new(&data.sets);
        let solve = |set: &DataSet, worker: &mut Worker| {
            let job = Job {
                calendar: &set.calendar,
                constraints: set.constraints.as_deref(),
                formula: JobFormula::BuiltIn(tactic),
                command: &data.encode_command(set, tactic.recipe()),
                certify: self.certify,
                trusts_the_solver: self.trust_solver,
                clock: Clock::Shared(self.limit.limits()),
                progress: &|days| planned.record(set, days),
            };
            backend.run(&job, worker).outcome
        };

        // Each thread has its own `Worker`, which can keep a solver from one data set to the next.
        // The answers are printed in the order of the input.
        let solver_of_a_thread = || {
            let mut worker = Worker::new(shows_plans);
            move |set: &DataSet| solve(set, &mut worker)
        };
        parallel::in_order(&data.sets, self.jobs, solver_of_a_thread, |set, result| {
            planned.finish(set, || {
                match &result {
                    Err(error) if backend == Backend::Blocks => planned.fail(status, set, error),
                    Err(error) => status.fail(set.number, error),
                    Ok(checked) => self.note_on(&backend, set, checked),
                }
                self.print_answer(set, result.as_ref().ok(), &mut picture)
            })
        })
    }

    /// Prints a data set's answer, and draws it if a picture is wanted. `checked` is `None` if
    /// there is no verdict.
    fn print_answer(
        &self,
        set: &DataSet,
        checked: Option<&CheckedVerdict>,
        picture: &mut Picture,
    ) -> Result<()> {
        let plan = checked.and_then(|checked| checked.verdict.plan());
        let scene = Scene::new(&set.calendar, plan);
        picture.draw_set(set, &scene, checked.map(|_| plan.is_some()))?;
        picture.print_unless_replaced(|out| self.answers.write(set, checked, self.certify, out))
    }

    /// Refuses the options that the backend does not support, and warns about options that have no
    /// effect.
    fn check_options(&self, backend: &Backend) -> Result<()> {
        let why = Program::why_no_proof(backend.name()).map(|why| format!(" ({why})"));
        ensure!(
            !self.certify || backend.gives_proofs(),
            "--certify: `{}` gives no proof{}; use varisat, cadical, kissat, picosat, or a --solver-cmd with {{proof}}",
            backend.name(),
            why.unwrap_or_default()
        );
        self.warn_of_unused_options(backend);
        let is_constrained = self.constraints.are_given();
        ensure!(*backend != Backend::Dp || !is_constrained, NoVerdict::DpWithConstraints);
        Ok(())
    }

    fn note_on(&self, backend: &Backend, set: &DataSet, checked: &CheckedVerdict) {
        if checked.is_unchecked {
            let note = "the solver's UNSAT result is unchecked";
            let advice = if backend.gives_proofs() {
                "to check it, use --certify"
            } else {
                "to check it, use --certify with a solver that gives a proof"
            };
            console::note(format_args!("data set {}: {note}; {advice}", set.number));
        }
        constraints::note_the_cause(set, checked, self.limit.limits());
    }

    fn warn_of_unused_options(&self, backend: &Backend) {
        if *backend == Backend::Dp {
            self.formula.warn_if_given("with --solver dp, which uses no formula");
        }
        if self.trust_solver && (self.solver_cmd.is_none() || self.certify) {
            console::warn_no_effect("--trust-solver", "without --solver-cmd, or with --certify");
        }
        if self.whole && *backend != Backend::Varisat {
            console::warn_no_effect("--whole", "on any solver but varisat");
        }
    }

    fn backend(&self) -> Backend {
        let named = || Program::known().find(|program| program.name == self.solver);
        match self.solver_cmd.clone().or_else(named) {
            Some(program) => Backend::External(program),
            None if self.solver == Backend::DP => Backend::Dp,
            None if self.whole => Backend::Varisat,
            None => Backend::Blocks,
        }
    }
}
