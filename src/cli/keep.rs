//! `crosscheck --keep`: all that a report of a solver's fault needs.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::input::{DataSet, DataSets, quoted};
use super::output::{self, OutputFile};
use super::{folder, sources};
use crate::crosscheck::Configuration;
use crate::encoding::Dimacs;
use crate::limits::Limits;
use crate::problem::judge;
use crate::process::{INPUT, program_name};
use crate::solver::Backend;
use crate::solver::external::{Files, PROOF, RESULT};
use crate::text::one_line;

const SCRIPT_START: &str = "#!/bin/sh\n# Data set ";
const EXTENSIONS: [&str; 6] = ["in", "cnf", "out", "result", "drat", "sh"];

pub struct Keep<'a> {
    pub folder: &'a Path,
    pub input: &'a Path,
    pub certify: bool,
    pub timeout: Option<std::time::Duration>,
}

impl Keep<'_> {
    /// Makes the folder. Fails if any run would replace a file that an earlier `--keep` did not
    /// write.
    pub fn prepare(&self, data: &DataSets, configurations: &[Configuration]) -> Result<()> {
        for set in &data.sets {
            for (number, configuration) in (1..).zip(configurations) {
                let stem = file_stem(set, configuration, number);
                let is_ours = folder::starts_with(&self.path(&stem, "sh"), SCRIPT_START);
                for path in EXTENSIONS.map(|extension| self.path(&stem, extension)) {
                    output::ensure_not_input(&path, self.input)?;
                    if !is_ours {
                        folder::ensure_free(&[path], "crosscheck --keep")?;
                    }
                }
            }
        }
        folder::prepare(self.folder, data)
    }

    fn path(&self, stem: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{stem}.{extension}"))
    }

    /// Saves the configuration's latest run. `number` is its place among all, from 1.
    pub fn save(
        &self,
        set: &DataSet,
        configuration: &Configuration,
        number: usize,
        files: Option<&Files>,
    ) -> Result<PathBuf> {
        let stem = file_stem(set, configuration, number);
        let create = |extension| OutputFile::create(&self.path(&stem, extension));
        // The script comes first, since it shows whose the other files are.
        create("sh")?.fill(|out| self.write_script(set, configuration, &stem, out))?;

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
        Ok(self.path(&stem, "sh"))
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
        writeln!(out, "{SCRIPT_START}{}, {}", set.number, one_line(&format!("{name}: {error}")))?;
        writeln!(out, "run=$(cd \"$(dirname \"$0\")\" && pwd)/{stem}")?;
        let folder = std::env::current_dir().unwrap_or_default();
        writeln!(out, "cd {} 2>/dev/null", quoted(&folder.to_string_lossy()))?;

        // Only `crosscheck` solves a user's formula.
        let is_own = source.as_ref().is_some_and(|source| source.recipe().is_none());
        let command = if is_own { "crosscheck" } else { "solve" };
        let mut judged = format!("windgod {command} \"$run.in\" {}", set.calendar.rules());
        judged.extend(source.iter().map(|source| format!(" {}", sources::options(source))));
        judged += if self.certify && backend.gives_proofs() { " --certify" } else { "" };
        judged.extend(self.timeout.map(|limit| format!(" --timeout {}", limit.as_secs_f64())));
        let program = match backend {
            Backend::External(program) => program,
            Backend::Blocks => return writeln!(out, "{judged}"),
            Backend::Varisat if !is_own => return writeln!(out, "{judged} --whole"),
            Backend::Varisat | Backend::Dp => {
                return writeln!(out, "{judged} --solver {}", backend.name());
            }
        };
        let call = program.call(self.certify);
        let unfilled = [INPUT, RESULT, PROOF].map(|placeholder| (placeholder, placeholder));
        let judged = format!("{judged} --solver-cmd {}", quoted(&call.for_shell(&unfilled)));
        writeln!(out, "# As windgod checks it: {}", one_line(&judged))?;
        let files = [
            (INPUT, "\"$run.cnf\""),
            (RESULT, "\"$run.again.result\""),
            (PROOF, "\"$run.again.drat\""),
        ];
        let input = if call.has(INPUT) { "" } else { " < \"$run.cnf\"" };
        writeln!(out, "{}{input}", call.for_shell(&files))
    }
}

fn file_stem(set: &DataSet, configuration: &Configuration, number: usize) -> String {
    let first_word = configuration.backend.name().split_whitespace().next().unwrap_or_default();
    let program: String =
        program_name(first_word).chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    let recipe = configuration.recipe().map(|it| format!("-{}-{}", it.encoding, it.amo));
    format!("set-{:03}-{number}-{program}{}", set.number, recipe.unwrap_or_default())
}
