//! `windgod decode`: reads the result of a solver that the user has run, checks it, and prints the
//! verdict.

use std::io::BufRead;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use crate::backend::{
    CheckedVerdict, NoVerdict, Trust, check_plan, check_unsat_proof, confirm_unsat, user_formula,
};
use crate::cli::answers::AnswerOptions;
use crate::cli::constraints::{self, ConstraintOptions};
use crate::cli::input::{self, Selection};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{
    console, sources,
    status::{self, Status},
};
use crate::cnf::{Claim, LemmasToCheck, read_claim};
use crate::encoding::Span;
use crate::limits::{Limits, MAX_LITERALS};
use crate::solver::SolveError;
use crate::source::{Instance, Source, SourceError};

/// The outcome of checking a solver's result: a verdict, or the reason why the result gives no
/// verdict.
type Outcome = Result<CheckedVerdict, NoVerdict>;

#[derive(Args)]
pub struct Decode {
    /// Calendar file; `-` is standard input
    file: PathBuf,
    /// File with the solver's result, such as its saved output; `-` is standard input
    result: PathBuf,
    /// Your own formula, if the solver was run on it. Its `c var` lines say which variables are
    /// positions, and the model must satisfy its clauses
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, conflicts_with = "constrained")]
    cnf: Option<PathBuf>,
    /// Check this DRAT or text LRAT proof, and print 0 only if the proof is valid. With --cnf, the
    /// proof must refute that formula. Without --cnf, it must refute the formula that --encoding
    /// and --amo select
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    proof: Option<PathBuf>,
    /// Print 0 for an UNSAT result even if neither a proof nor the built-in solver confirms it
    #[arg(long)]
    trust_solver: bool,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    answers: AnswerOptions,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Decode {
    pub fn run(self, status: &mut Status) -> Result<()> {
        self.constraints.ensure_one_stdin(itertools::chain!(
            [&self.file, &self.result],
            &self.cnf,
            &self.proof
        ))?;
        if self.cnf.is_some() {
            self.formula.warn_if_given("with --cnf");
        } else if self.proof.is_some() {
            if self.trust_solver {
                console::warn_no_effect("--trust-solver", "with --proof, unless --cnf is given");
            }
        } else {
            self.formula.warn_if_given(
                "without --proof: all encodings give the position variables the same numbers",
            );
        }
        let mut data = self.selection.read(&self.file)?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;
        let set = data.only("decode")?;
        let source = self.cnf.as_ref().map(|path| sources::file(path, MAX_LITERALS));
        let outcome = match self.check(&set.span(), source.as_ref(), self.limit.limits()) {
            Err(error) if status::is_time_out(&error) => Some(Err(SolveError::TimedOut.into())),
            other => other?,
        };
        let checked = match outcome {
            Some(Ok(checked)) => Some(checked),
            Some(Err(error)) => {
                match &source {
                    Some(source) => sources::fail(status, source, &data, set, &error),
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
        if let Some(checked) = &checked {
            note_what_is_checked(checked);
            constraints::note_the_cause(set, checked, self.limit.limits());
        }
        console::print(|out| self.answers.write(set, checked.as_ref(), self.proof.is_some(), out))
    }

    /// Reads the solver's result, and checks it. Returns `None` if the solver gave up, and an error
    /// if a file cannot be read.
    fn check(
        &self,
        span: &Span,
        source: Option<&Source>,
        limits: Limits,
    ) -> Result<Option<Outcome>> {
        let calendar = span.calendar;
        let instance = match source {
            Some(source) => sources::instance(source, calendar, self.limit.timeout)?,
            None => Instance::BuiltIn(self.formula.recipe(calendar.rules())),
        };
        let variables = instance.user().map_or(span.common_variables(), |it| it.highest_variable);
        let result = input::open(&self.result, limits)?;
        let claim = read_claim(result, variables)
            .map_err(|error| status::fatal_error(SourceError::of_file(error)))
            .with_context(|| input::name(&self.result))?;

        let outcome = match claim {
            Claim::Satisfiable(model) => {
                if self.proof.is_some() {
                    console::warn_no_effect("--proof", "on a SAT result");
                }
                Some(match instance.user() {
                    Some(user) => user_formula::check_model(calendar, user, &model, limits),
                    None => check_plan(span, &model, limits),
                })
            }
            Claim::Unsatisfiable => {
                let proof =
                    self.proof.as_ref().map(|path| input::open(path, limits)).transpose()?;
                Some(self.check_unsat(span, &instance, proof, limits))
            }
            Claim::Unknown => None,
        };
        if let (Some(source), Some(Err(error))) = (source, &outcome)
            && Status::of(error) == Status::CheckFailed
            // `warn_if_unmapped`, below, warns that the formula has no variable map (the `c var`
            // lines). A missing map cannot be the reason why a proof fails, because a proof is
            // checked with the formula's own variable numbers.
            && !matches!(error, NoVerdict::Proof(_))
        {
            sources::warn_if_unmapped(source, &instance);
        }
        Ok(outcome)
    }

    fn check_unsat(
        &self,
        span: &Span,
        instance: &Instance,
        proof: Option<impl BufRead>,
        limits: Limits,
    ) -> Outcome {
        // A proof is a list of derived clauses, which are called lemmas. `decode` tells the user
        // that the proof is valid. So it checks all the lemmas, and not only the lemmas that are
        // needed to derive the contradiction.
        let check = |proof| check_unsat_proof(span, instance, proof, LemmasToCheck::All, limits);
        let proof = proof.map(check).transpose()?;
        let trust = if self.trust_solver { Trust::User } else { Trust::None };
        confirm_unsat(span, instance, proof, trust, limits)
    }
}

fn note_what_is_checked(checked: &CheckedVerdict) {
    console::note(match (checked.proof, checked.is_unchecked) {
        (None, false) => return,
        (None, true) => {
            "the UNSAT result is unchecked; to check it, give the solver's proof with --proof"
        }
        (Some(_), false) => "the proof is valid",
        (Some(_), true) => {
            "the proof is valid, but your formula is unchecked; to check the formula, run `windgod audit`"
        }
    });
}
