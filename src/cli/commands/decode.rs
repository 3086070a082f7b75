//! `windgod decode`

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::cli::answers::AnswerOptions;
use crate::cli::input::{self, Selection};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{console, sources, status::Status};
use crate::cnf::{Claim, read_claim};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};
use crate::solver::{CheckedVerdict, NoVerdict, SolveError, check_unsat_proof, confirm_unsat};
use crate::source::{Instance, Map, PositionVariables};

/// What the checks make of a result that could be read.
type Outcome = Result<CheckedVerdict, NoVerdict>;

#[derive(Args)]
pub struct Decode {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The solver's output, or its result file; `-` is standard input
    result: PathBuf,
    /// The formula that was solved, if it is your own: the model is read through its `c var` lines
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    cnf: Option<PathBuf>,
    /// Print 0 only if this proof, DRAT or text LRAT, refutes the formula that --encoding and --amo
    /// name, or --cnf
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    proof: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    answers: AnswerOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Decode {
    pub fn run(self, status: &mut Status) -> Result<()> {
        input::ensure_one_stdin(itertools::chain!(
            [&self.file, &self.result],
            &self.cnf,
            &self.proof
        ))?;
        if self.cnf.is_some() {
            self.formula.warn_if_given("with --cnf");
        } else if self.proof.is_none() {
            self.formula
                .warn_if_given("without --proof: every encoding numbers its positions alike");
        }
        let data = self.selection.read(&self.file)?;
        let set = data.only("decode")?;
        let outcome = match self.check(&set.calendar, self.limit.limits()) {
            Err(error) if input::is_time_out(&error) => Some(Err(SolveError::TimedOut.into())),
            other => other?,
        };
        let checked = match outcome {
            Some(Ok(checked)) => Some(checked),
            Some(Err(error)) => {
                match &self.cnf {
                    Some(path) => sources::fail(status, &sources::file(path), &data, set, &error),
                    None => status.fail(set.number, &error),
                }
                None
            }
            None => {
                console::error("the solver gave up without an answer");
                status.raise(Status::NoAnswer);
                None
            }
        };
        if checked.as_ref().is_some_and(|checked| checked.is_unchecked) {
            console::note(match self.proof {
                None => "the UNSAT result is unchecked; --proof checks its proof",
                Some(_) => {
                    "the proof is right, but your formula is unchecked; `windgod audit` checks it"
                }
            });
        }
        console::print(|out| self.answers.write(set, checked.as_ref(), self.proof.is_some(), out))
    }

    /// An error if a file cannot be read, and `None` if the solver gave up.
    fn check(&self, calendar: &Calendar, limits: Limits) -> Result<Option<Outcome>> {
        let instance = match &self.cnf {
            Some(path) => sources::instance(&sources::file(path), calendar, self.limit.timeout)?,
            None => Instance::BuiltIn(self.formula.recipe(calendar.rules())),
        };
        let our_numbering = Map::new(PositionVariables::of(calendar));
        let map = instance.user().map_or(&our_numbering, |user| &user.submission.map);
        let result = input::open(&self.result, limits)?;
        let claim =
            read_claim(result, map.variables()).with_context(|| input::name(&self.result))?;

        Ok(match claim {
            Claim::Satisfiable(model) => {
                if self.proof.is_some() {
                    console::warn_no_effect("--proof", "on a SAT result");
                }
                Some(match Span::whole(calendar).checked_plan(&map.translate(&model)) {
                    Ok(plan) => Ok(Verdict::Feasible(plan).into()),
                    Err(error) => Err(SolveError::from(error).into()),
                })
            }
            Claim::Unsatisfiable => {
                let proof =
                    self.proof.as_ref().map(|path| input::open(path, limits)).transpose()?;
                Some(check_unsat(calendar, &instance, proof, limits))
            }
            Claim::Unknown => None,
        })
    }
}

fn check_unsat(
    calendar: &Calendar,
    instance: &Instance,
    proof: Option<impl BufRead>,
    limits: Limits,
) -> Outcome {
    let proof =
        proof.map(|proof| check_unsat_proof(calendar, instance, proof, limits)).transpose()?;
    confirm_unsat(calendar, instance, proof, limits)
}
