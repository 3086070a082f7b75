//! `windgod decode`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::audit::read_submission;
use crate::audit::{Map, Places};
use crate::cli::answers::AnswerOptions;
use crate::cli::input::{self, Selection};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{console, status::Status};
use crate::cnf::{Claim, read_claim};
use crate::encoding::Span;
use crate::problem::Verdict;
use crate::solver::{SolveError, check_proof};

#[derive(Args)]
pub struct Decode {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The solver's output, or its result file; `-` is standard input
    result: PathBuf,
    /// The formula that was solved, if it is your own: the model is read through its `c var` lines
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    cnf: Option<PathBuf>,
    /// Print a 0 only if this DRAT proof refutes the formula that --encoding and --amo name, or --cnf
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
        let span = Span::whole(&set.calendar);
        let own = self.cnf.as_ref().map(|path| read_submission(path, &set.calendar)).transpose()?;
        let (map, own) = match own {
            Some(submission) => (submission.map, Some(submission.formula)),
            None => (Map::new(Places::of(&set.calendar)), None),
        };
        let claim = read_claim(input::open(&self.result)?, map.variables());

        let verdict = match (claim.with_context(|| input::name(&self.result))?, &self.proof) {
            (Claim::Satisfiable(model), _) => {
                let plan = span.checked_plan(&map.translate(&model));
                Some(plan.map(Verdict::Feasible).map_err(|error| SolveError::from(error).into()))
            }
            (Claim::Unsatisfiable, Some(proof)) => {
                let formula = match own {
                    Some(formula) => {
                        console::note(
                            "a proof speaks of your formula; `windgod audit` says if that is right",
                        );
                        formula
                    }
                    None => self.formula.recipe(&data.rules).formula(&span)?,
                };
                Some(check_proof(&formula, input::open(proof)?, self.limit.deadline()))
            }
            (Claim::Unsatisfiable, None) => {
                console::note("UNSAT is the solver's word only; --proof checks its proof");
                Some(Ok(Verdict::Infeasible))
            }
            (Claim::Unknown, _) => {
                console::error("the solver gave up without an answer");
                status.raise(Status::NoAnswer);
                None
            }
        };
        let verdict =
            verdict.and_then(|verdict| verdict.inspect_err(|error| status.fail(set, error)).ok());
        console::print(|out| self.answers.write(set, verdict.as_ref(), out))
    }
}
