//! `windgod decode`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::audit::{Map, Places};
use crate::cli::answers::AnswerOptions;
use crate::cli::input::{self, Selection};
use crate::cli::options::FormulaOptions;
use crate::cli::{console, status::Status};
use crate::cnf::{Claim, read_claim};
use crate::encoding::Span;
use crate::problem::Verdict;
use crate::solver::SolveError;

const NO_EFFECT: &str =
    "Taken as for `encode`, but changes nothing: all formulas number positions alike";

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help(NO_EFFECT)), mut_arg("amo", |arg| arg.help(NO_EFFECT)))]
pub struct Decode {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// The solver's output, or MiniSat's result file; `-` is standard input
    result: PathBuf,
    /// The formula that was solved, if it is your own: the model is read through its `c var` lines
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    cnf: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    answers: AnswerOptions,
    #[command(flatten)]
    _formula: FormulaOptions,
}

impl Decode {
    pub fn run(self, status: &mut Status) -> Result<()> {
        input::ensure_one_stdin(&self.file, &self.result)?;
        let data = self.selection.read(&self.file)?;
        let set = data.only("decode")?;
        let span = Span::whole(&set.calendar);
        let map = match &self.cnf {
            Some(path) => super::audit::read_submission(path, &set.calendar)?.map,
            None => Map::new(Places::of(&set.calendar)),
        };
        let claim = read_claim(input::open(&self.result)?, map.variables());

        let (verdict, reached) = match claim.with_context(|| input::name(&self.result))? {
            Claim::Satisfiable(model) => match span.checked_plan(&map.translate(&model)) {
                Ok(plan) => (Some(Verdict::Feasible(plan)), Status::Success),
                Err(error) => {
                    console::error(SolveError::WrongModel(error));
                    (None, Status::CheckFailed)
                }
            },
            Claim::Unsatisfiable => {
                console::note(
                    "UNSAT is the solver's word only; `windgod prove` gives a proof that can be checked",
                );
                (Some(Verdict::Infeasible), Status::Success)
            }
            Claim::Unknown => {
                console::error("the solver gave up without an answer");
                (None, Status::NoAnswer)
            }
        };
        status.raise(reached);
        console::print(|out| self.answers.write(set, verdict.as_ref(), out))
    }
}
