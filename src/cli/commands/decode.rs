//! `windgod decode`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::cli::answers::AnswerOptions;
use crate::cli::input::{self, Selection};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{console, sources, status::Status};
use crate::cnf::{Claim, Formula, read_claim};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::{Calendar, Verdict};
use crate::solver::{NoVerdict, SolveError, check_encoding_proof, check_proof};
use crate::source::{Map, PositionVariables, Submission};

/// What is made of an answer that could be read.
type Judgement = Result<Verdict, NoVerdict>;

#[derive(Args)]
pub struct Decode {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The solver's output, or its result file; `-` is standard input
    result: PathBuf,
    /// The formula that was solved, if it is your own: the model is read through its `c var` lines
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    cnf: Option<PathBuf>,
    /// Print a 0 only if this proof, DRAT or text LRAT, refutes the formula that --encoding and --amo name, or --cnf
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
        let data = self.selection.read(&self.file)?;
        let set = data.only("decode")?;
        let judged = match self.judge(&set.calendar, self.limit.limits()) {
            Err(error) if input::is_time_out(&error) => Some(Err(SolveError::TimedOut.into())),
            other => other?,
        };
        let mut verdict = None;
        match judged {
            Some(Ok(given)) => verdict = Some(given),
            Some(Err(error)) => status.fail(set.number, &error),
            None => {
                console::error("the solver gave up without an answer");
                status.raise(Status::NoAnswer);
            }
        }
        console::print(|out| self.answers.write(set, verdict.as_ref(), self.proof.is_some(), out))
    }

    /// An error if a file cannot be read, and `None` if the solver gave up.
    fn judge(&self, calendar: &Calendar, limits: Limits) -> Result<Option<Judgement>> {
        let (map, own_formula) = match self.submission(calendar)? {
            Some(submission) => (submission.map, Some(submission.formula)),
            None => (Map::new(PositionVariables::of(calendar)), None),
        };
        let result = input::open(&self.result, limits)?;
        let claim =
            read_claim(result, map.variables()).with_context(|| input::name(&self.result))?;
        let judgement = match claim {
            Claim::Satisfiable(model) => {
                match Span::whole(calendar).checked_plan(&map.translate(&model)) {
                    Ok(plan) => Ok(Verdict::Feasible(plan)),
                    Err(error) => Err(SolveError::from(error).into()),
                }
            }
            Claim::Unsatisfiable => self.judge_a_zero(calendar, own_formula.as_ref(), limits)?,
            Claim::Unknown => return Ok(None),
        };
        Ok(Some(judgement))
    }

    fn submission(&self, calendar: &Calendar) -> Result<Option<Submission>> {
        let Some(path) = &self.cnf else { return Ok(None) };
        let source = sources::file(path);
        let submission =
            source.submission(calendar, self.limit.timeout).with_context(|| source.to_string())?;
        sources::warn_of(&source, &submission);
        Ok(Some(submission))
    }

    fn judge_a_zero(
        &self,
        calendar: &Calendar,
        own_formula: Option<&Formula>,
        limits: Limits,
    ) -> Result<Judgement> {
        let Some(path) = &self.proof else {
            console::note("UNSAT is the solver's word only; --proof checks its proof");
            return Ok(Ok(Verdict::Infeasible));
        };
        let proof = input::open(path, limits)?;
        let checked = if let Some(formula) = own_formula {
            console::note("a proof speaks of your formula; `windgod audit` says if that is right");
            check_proof(formula, proof, limits)
        } else {
            let span = Span::whole(calendar);
            let recipe = self.formula.recipe(calendar.rules());
            check_encoding_proof(&span, recipe, &recipe.formula(&span, limits)?, proof, limits)
        };
        Ok(checked.map(|_| Verdict::Infeasible))
    }
}
