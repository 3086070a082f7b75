//! `windgod study proof` prints a short proof, in words, for each infeasible data set.

use std::io::Write;

use anyhow::{Result, ensure};
use clap::Args;

use crate::backend::{NoVerdict, check_result};
use crate::cli::console::{self, Progress};
use crate::cli::constraints::ConstraintOptions;
use crate::cli::input::{DataSet, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::sources::{self, OwnFormulas};
use crate::cli::{answers, status::Status};
use crate::encoding::Encoding;
use crate::limits::Limits;
use crate::source::Instance;
use crate::study::proof::report::{ArgumentReport, Steps};
use crate::study::proof::{Argument, Infeasibility};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("How the rules are encoded [default: direct; or slack, if the solver needed slack's cardinality constraints to find that the data set is infeasible]")))]
#[command(mut_group("constrained", |group| group.conflicts_with_all(["cnf", "encoder_cmd"])))]
pub struct Proof {
    #[command(flatten)]
    input: InputOptions,
    /// List every lemma that one run of the solver learned, and mark the steps that the proof uses
    #[arg(long)]
    all: bool,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    own: OwnFormulas,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Proof {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let own = self.own.sources(Some(&self.input.file))?;
        let formulas = own.len() + usize::from(self.formula.names_an_encoding());
        ensure!(
            formulas <= 1,
            "a proof is about one formula: give one --encoding, --cnf or --encoder-cmd"
        );
        if !own.is_empty() {
            self.formula.warn_if_given("on your own formula");
        }
        self.constraints.ensure_one_stdin([&self.input.file])?;
        let mut data = self.input.read()?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;
        if !self.own.cnf.is_empty() {
            data.only("--cnf")?;
        }
        let progress = Progress::new(data.sets.len(), "data sets");
        for set in &data.sets {
            let span = set.span();
            let number = set.number;
            let limits = self.limit.limits();
            let instance = own
                .first()
                .map(|source| sources::instance(source, &set.calendar, self.limit.timeout));
            let found = self.refute(set, instance.transpose()?, limits);
            progress.while_hidden(|| match &found {
                Ok(Some((instance, argument))) => console::print(|out| {
                    let report = ArgumentReport::new(&span, instance, argument, self.all);
                    if self.json {
                        return answers::write_json(set, report.data(), out);
                    }
                    write!(out, "data set {number}: ").and_then(|()| report.write(out))
                }),
                Ok(None) => {
                    let words =
                        format!("data set {number}: feasible, so there is nothing to refute.");
                    if !self.json {
                        return console::print(|out| writeln!(out, "{words}"));
                    }
                    console::note(words);
                    console::print(|out| answers::write_json(set, Steps::default(), out))
                }
                Err(error) => {
                    match own.first() {
                        Some(source) => sources::fail(status, source, &data, set, error),
                        None => status.fail(set.number, error),
                    }
                    console::print(|out| {
                        if self.json {
                            answers::write_json(set, serde_json::json!({"steps": null}), out)
                        } else {
                            writeln!(out, "data set {number}: no answer.")
                        }
                    })
                }
            })?;
            progress.advance(1);
        }
        Ok(())
    }

    /// Finds a proof that `set` is infeasible, and returns it with the formula that it refutes.
    /// Returns `None` if `set` is feasible. `given` is the user's formula, if there is one.
    fn refute(
        &self,
        set: &DataSet,
        given: Option<Instance>,
        limits: Limits,
    ) -> Result<Option<(Instance, Argument)>, NoVerdict> {
        // A refutation is reported as "there is no legal plan". A wrong formula could make that
        // statement false. So the user's formula is solved first, and the solver's SAT or UNSAT
        // result is checked against the calendar.
        if let Some(instance) = &given {
            check_result(&set.calendar, instance, limits)?;
        }
        let span = set.span();
        let Some(infeasibility) = Infeasibility::of(&span, limits)? else { return Ok(None) };
        let default = if infeasibility.needed_slack() { Encoding::Slack } else { Encoding::Direct };
        let recipe = self.formula.recipe_or(default, set.calendar.rules());
        if given.is_none() && infeasibility.needed_slack() && recipe.encoding != Encoding::Slack {
            console::note(format_args!(
                "data set {}: the solver needed the cardinality constraints of `slack` to find that the data set is infeasible, so a proof on `{}` may take very long; try --encoding slack",
                set.number, recipe.encoding
            ));
        }
        let instance = given.unwrap_or(Instance::BuiltIn(recipe));
        let argument = infeasibility.argue(&instance, self.all, limits)?;
        Ok(Some((instance, argument)))
    }
}
