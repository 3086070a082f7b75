//! `windgod study proof`

use std::io::Write;

use anyhow::Result;
use clap::Args;

use crate::cli::commands::prove::decide_before_proving;
use crate::cli::console::{self, Progress};
use crate::cli::input::{DataSet, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::{answers, status::Status};
use crate::encoding::{Encoding, Recipe, Span};
use crate::solver::SolveError;
use crate::study::proof::report::{Steps, Told};
use crate::study::proof::{Argument, all_learned, shortest_found};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("How the rules become clauses [default: direct]")))]
pub struct Proof {
    #[command(flatten)]
    input: InputOptions,
    /// List all that one run of the solver learned, and mark what was used
    #[arg(long)]
    all: bool,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
}

impl Proof {
    pub fn run(self, status: &mut Status) -> Result<()> {
        let data = self.input.read()?;
        let recipe = self.formula.recipe_or(Encoding::Direct, &data.rules);
        let progress = Progress::new(data.sets.len(), "data sets");
        for set in &data.sets {
            let (span, number) = (Span::whole(&set.calendar), set.number);
            let found = self.refute(set, recipe);
            progress.aside(|| match &found {
                Ok(Some(argument)) => console::print(|out| {
                    let told = Told::new(&span, recipe, argument, self.all);
                    if self.json {
                        return answers::write_json(set, told.data(), out);
                    }
                    write!(out, "data set {number}: ").and_then(|()| told.write(out))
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
                    status.fail(set, &error.clone().into());
                    console::print(|out| match self.json {
                        true => answers::write_json(set, serde_json::json!({"steps": null}), out),
                        false => writeln!(out, "data set {number}: no answer."),
                    })
                }
            })?;
            progress.advance(1);
        }
        Ok(())
    }

    fn refute(&self, set: &DataSet, recipe: Recipe) -> Result<Option<Argument>, SolveError> {
        let deadline = self.limit.deadline();
        if decide_before_proving(set, recipe, "try --encoding slack", deadline)?.plan().is_some() {
            return Ok(None);
        }
        let find = if self.all { all_learned } else { shortest_found };
        let formula = recipe.formula(&Span::whole(&set.calendar))?;
        find(&formula, deadline)?.ok_or(SolveError::Inconsistent).map(Some)
    }
}
