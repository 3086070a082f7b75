//! `windgod encode`: writes the formula of a calendar, for another solver or for a person to read.

use std::io;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum, ValueHint};

use crate::cli::console;
use crate::cli::constraints::ConstraintOptions;
use crate::cli::folder::{self, OutputFolder};
use crate::cli::input::{DataSet, DataSets, InputOptions};
use crate::cli::options::{self, FormulaOptions};
use crate::cli::output::{Out, OutputFile, OutputPath};
use crate::encoding::listing::{self, Filter};
use crate::encoding::{Dialect, Dimacs, Family, Recipe, Span, Wcnf};
use crate::limits::Limits;
use crate::problem::Days;

#[derive(Args)]
pub struct Encode {
    #[command(flatten)]
    input: InputOptions,
    /// Write to this file instead of standard output; a name that ends in .gz or .xz is compressed
    #[arg(short, long, value_name = "PATH", conflicts_with = "out_dir", value_hint = ValueHint::FilePath)]
    output: Option<OutputPath>,
    /// Write a file for each data set to this folder: set-001.cnf, set-002.cnf, …
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: Option<OutputPath>,
    /// The format of the output
    #[arg(long, default_value = "dimacs")]
    format: OutputFormat,
    /// Add a comment `c var NUMBER NAME MEANING` for every variable
    #[arg(long)]
    names: bool,
    /// With `--format text`, show only the clauses of these families (a family is the rule that a
    /// clause encodes)
    #[arg(long, value_delimiter = ',')]
    family: Vec<Family>,
    /// With `--format text`, show only the clauses of this day, or of a range of days such as 3-9
    #[arg(long, value_name = "A[-B]", value_parser = days)]
    days: Option<Days>,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OutputFormat {
    /// DIMACS CNF, for SAT solvers
    Dimacs,
    /// Clauses with named variables and a reason for each clause, for people to read
    Text,
    /// Weighted CNF, for MaxSAT solvers. The optimum is the smallest number of festivals to cancel
    Wcnf,
    /// Weighted CNF in the format that the MaxSAT Evaluation has used since 2022
    Wcnf2022,
}

/// A formula that is ready to be written. Its size has been checked against the limit on literals.
enum Export<'a> {
    Dimacs(Dimacs<'a>),
    Text(Span<'a>, Recipe),
    Wcnf(Wcnf<'a>, Dialect),
}

impl Encode {
    pub fn run(self) -> Result<()> {
        self.check_options()?;
        self.constraints.ensure_one_stdin([&self.input.file])?;
        let mut data = self.input.read()?;
        self.constraints.add_to(&mut data, None)?;

        let Some(folder) = &self.out_dir else {
            let set = data.only("without --out-dir, encode")?;
            let export = self.export(&data, set)?;
            let path = self.output.clone().unwrap_or(OutputPath("-".into()));
            return OutputFile::create(&path)?.fill(|out| self.write(&data, set, &export, out));
        };

        let folder = OutputFolder::open(folder, "encode")?;
        let extension = match self.format {
            OutputFormat::Dimacs => "cnf",
            OutputFormat::Text => "txt",
            OutputFormat::Wcnf | OutputFormat::Wcnf2022 => "wcnf",
        };
        // Check every file name and every formula's size first, so that a refusal leaves the folder
        // unchanged.
        for set in &data.sets {
            folder.ensure_replaceable(&folder::file_name(set, extension))?;
            self.export(&data, set)?;
        }
        folder.prepare(&data)?;
        for set in &data.sets {
            let (name, export) = (folder::file_name(set, extension), self.export(&data, set)?);
            folder.write(&name, |out| self.write(&data, set, &export, out))?;
        }
        Ok(())
    }

    fn check_options(&self) -> Result<()> {
        if self.format == OutputFormat::Text {
            if self.names {
                console::warn_no_effect(
                    "--names",
                    "with --format text, which always shows the variables' names",
                );
            }
            return Ok(());
        }
        ensure!(
            self.format == OutputFormat::Dimacs || !self.constraints.are_given(),
            "WCNF output does not support side constraints; use --format dimacs or text"
        );
        ensure!(self.family.is_empty(), "--family needs --format text");
        if let Some(days) = self.days {
            bail!(
                "here --days selects the clauses to show, and needs --format text. For the formula of an \
                 empty calendar, run: windgod generate --days {} --density 0 | windgod encode",
                days.last
            );
        }
        Ok(())
    }

    fn export<'a>(&self, data: &DataSets, set: &'a DataSet) -> Result<Export<'a>> {
        let recipe = self.formula.recipe(&data.rules);
        let wcnf =
            |dialect| Wcnf::new(&set.calendar, recipe).map(|wcnf| Export::Wcnf(wcnf, dialect));
        let export = match self.format {
            OutputFormat::Dimacs => {
                Dimacs::new(set.span(), recipe, Limits::NONE).map(Export::Dimacs)
            }
            OutputFormat::Wcnf => wcnf(Dialect::Before2022),
            OutputFormat::Wcnf2022 => wcnf(Dialect::Since2022),
            OutputFormat::Text => {
                let span = set.span();
                recipe.check_size(&span, Limits::NONE).map(|()| Export::Text(span, recipe))
            }
        };
        export.with_context(|| format!("data set {}", set.number))
    }

    fn write(
        &self,
        data: &DataSets,
        set: &DataSet,
        export: &Export,
        out: &mut Out,
    ) -> io::Result<()> {
        let mut command = data.encode_command(set, self.formula.recipe(&data.rules));
        command += match self.format {
            OutputFormat::Wcnf => " --format wcnf",
            OutputFormat::Wcnf2022 => " --format wcnf2022",
            OutputFormat::Dimacs | OutputFormat::Text => "",
        };
        command += if self.names { " --names" } else { "" };
        match export {
            Export::Dimacs(dimacs) => dimacs.write(Some(&command), self.names, out),
            Export::Wcnf(wcnf, dialect) => wcnf.write(*dialect, Some(&command), self.names, out),
            Export::Text(span, recipe) => {
                let filter =
                    Filter { families: &self.family, days: self.days.unwrap_or(span.days) };
                listing::write(span, *recipe, &filter, out)
            }
        }
    }
}

/// Parses the value of `--days`, which is one day or a range such as `3-9`.
fn days(text: &str) -> Result<Days, String> {
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    let days = Days::new(options::day(first)?, options::day(last)?);
    if days.first <= days.last {
        Ok(days)
    } else {
        Err("the first day comes after the last".into())
    }
}
