//! `crosscheck --keep`: all that a report of a solver's fault needs.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::input::{DataSet, quoted};
use super::output::{self, OutputFile};
use super::sources;
use crate::crosscheck::Configuration;
use crate::encoding::Dimacs;
use crate::limits::Limits;
use crate::problem::judge;
use crate::process::INPUT;
use crate::solver::Backend;
use crate::solver::external::{Files, PROOF, RESULT};

pub struct Keep<'a> {
    pub folder: &'a Path,
    pub input: &'a Path,
    pub certify: bool,
    pub timeout: Option<std::time::Duration>,
}

impl Keep<'_> {
    /// Saves the witness's latest run. `number` tells it from others of the same program.
    pub fn save(
        &self,
        set: &DataSet,
        configuration: &Configuration,
        number: usize,
        files: Option<&Files>,
    ) -> Result<PathBuf> {
        let program = configuration.backend.name().split_whitespace().next().unwrap_or_default();
        let program = program.rsplit('/').next().unwrap_or_default();
        let program: String =
            program.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
        let recipe = configuration.recipe().map(|it| format!("-{}-{}", it.encoding, it.amo));
        let stem =
            format!("set-{:03}-{number}-{program}{}", set.number, recipe.unwrap_or_default());
        let path = |extension| self.folder.join(format!("{stem}.{extension}"));
        let create = |extension| {
            output::ensure_not_input(&path(extension), self.input)?;
            OutputFile::create(&path(extension))
        };

        create("in")?.fill(|out| judge::write(std::slice::from_ref(&set.calendar), out))?;
        if let Some(Files { formula, output, result, proof }) = files {
            for (extension, file) in
                [("cnf", formula), ("out", output), ("result", result), ("drat", proof)]
            {
                if extension == "out" || file.path().metadata().is_ok_and(|it| it.len() > 0) {
                    create(extension)?
                        .fill(|out| io::copy(&mut File::open(file.path())?, out).map(drop))?;
                }
            }
        } else if let Some(Ok(dimacs)) =
            configuration.recipe().map(|it| Dimacs::new(&set.calendar, it, Limits::NONE))
        {
            create("cnf")?.fill(|out| dimacs.write(None, false, out))?;
        }
        create("sh")?.fill(|out| self.write_script(set, configuration, &stem, out))?;
        Ok(path("sh"))
    }

    /// It runs another program alone on the formula, so its authors need no windgod.
    fn write_script(
        &self,
        set: &DataSet,
        configuration: &Configuration,
        stem: &str,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Configuration { backend, source, rows, name, .. } = configuration;
        let error = rows.last().and_then(|row| row.error.as_deref()).unwrap_or_default();
        writeln!(out, "#!/bin/sh\n# Data set {}, {name}: {error}", set.number)?;
        writeln!(out, "run=$(cd \"$(dirname \"$0\")\" && pwd)/{stem}")?;
        let folder = std::env::current_dir().unwrap_or_default();
        writeln!(out, "cd {} 2>/dev/null", shell_words::quote(&folder.to_string_lossy()))?;

        // Only `crosscheck` solves a user's formula.
        let is_own = source.as_ref().is_some_and(|source| source.recipe().is_none());
        let command = if is_own { "crosscheck" } else { "solve" };
        let mut judged = format!("windgod {command} \"$run.in\" {}", set.calendar.rules());
        judged.extend(source.iter().map(|source| format!(" {}", sources::options(source))));
        judged += if self.certify && backend.gives_proofs() { " --certify" } else { "" };
        judged.extend(self.timeout.map(|limit| format!(" --timeout {}", limit.as_secs_f64())));
        let Backend::External(program) = backend else {
            return writeln!(out, "{judged} --solver {}", backend.name());
        };
        let call = program.call(self.certify);
        let unfilled = [INPUT, RESULT, PROOF].map(|placeholder| (placeholder, placeholder));
        writeln!(
            out,
            "# As windgod judges it: {judged} --solver-cmd {}",
            quoted(&call.for_shell(&unfilled))
        )?;
        let files = [
            (INPUT, "\"$run.cnf\""),
            (RESULT, "\"$run.again.result\""),
            (PROOF, "\"$run.again.drat\""),
        ];
        let input = if call.has(INPUT) { "" } else { " < \"$run.cnf\"" };
        writeln!(out, "{}{input}", call.for_shell(&files))
    }
}
