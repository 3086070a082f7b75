//! Implements `crosscheck --keep`, which saves the files of each failed run: the calendar, the
//! formula, the solver's output, and a script that repeats the run. With those files, a user can
//! report a solver's bug to its authors.
//!
//! A *configuration* is one combination of a solver and an encoding that `crosscheck` runs.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::folder::OutputFolder;
use super::input::{DataSet, DataSets, quoted, quoted_path};
use super::{console, sources};
use crate::backend::Backend;
use crate::backend::external::{Files, PROOF, RESULT};
use crate::crosscheck::{Configuration, Row};
use crate::encoding::Dimacs;
use crate::limits::Limits;
use crate::problem::judge;
use crate::process::{INPUT, program_name};
use crate::text::one_line;

/// The extensions of all the files that may be saved for one run.
const EXTENSIONS: [&str; 6] = ["in", "cnf", "out", "result", "drat", "sh"];

pub struct Keep {
    pub folder: OutputFolder,
    /// The command-line options that give the user's constraints, for the saved script. The text is
    /// empty or starts with a space.
    pub constraint_options: String,
    pub certify: bool,
    pub timeout: Option<Duration>,
}

impl Keep {
    /// Checks that none of the files that the runs might save would replace an input or a file of
    /// the user's, and fails if one would. Then creates the folder.
    pub fn prepare(&self, data: &DataSets, configurations: &[Configuration]) -> Result<()> {
        for set in &data.sets {
            for (number, configuration) in (1..).zip(configurations) {
                let stem = file_stem(set, configuration, number);
                for extension in EXTENSIONS {
                    self.folder.ensure_replaceable(&format!("{stem}.{extension}"))?;
                }
            }
        }
        self.folder.prepare(data)
    }

    /// Saves the most recent run of each configuration, if that run failed. `files[i]` holds the
    /// temporary files of the run of `configurations[i]`, if that run had any.
    pub fn save_failures(
        &self,
        set: &DataSet,
        configurations: &[Configuration],
        files: &[Option<Files>],
    ) -> Result<()> {
        for (number, configuration, files) in itertools::izip!(1.., configurations, files) {
            if configuration.rows.last().is_some_and(Row::has_failed) {
                let stem = file_stem(set, configuration, number);
                self.save(set, configuration, &stem, files.as_ref())?;
                let script = self.folder.path(&format!("{stem}.sh"));
                let script = one_line(&quoted_path(&script.to_string_lossy()));
                console::note(format_args!(
                    "the files of this run are kept; to repeat the run: sh {script}"
                ));
            }
        }
        Ok(())
    }

    fn save(
        &self,
        set: &DataSet,
        configuration: &Configuration,
        stem: &str,
        files: Option<&Files>,
    ) -> Result<()> {
        let name = |extension| format!("{stem}.{extension}");
        let calendars = std::slice::from_ref(&set.calendar);
        self.folder.write(&name("sh"), |out| self.write_script(set, configuration, stem, out))?;
        self.folder.write(&name("in"), |out| judge::write(calendars, out))?;
        if let Some(Files { formula, output, result, proof }) = files {
            for (extension, file) in
                [("cnf", formula), ("out", output), ("result", result), ("drat", proof)]
            {
                if extension == "out" || file.path().metadata().is_ok_and(|it| it.len() > 0) {
                    self.folder.write(&name(extension), |out| {
                        io::copy(&mut File::open(file.path())?, out).map(drop)
                    })?;
                }
            }
        } else if let Some(recipe) = configuration.recipe() {
            // The run has left no file with its formula, so the formula is generated again.
            match Dimacs::new(set.span(), recipe, Limits::after(self.timeout)) {
                Ok(dimacs) => {
                    self.folder.write(&name("cnf"), |out| dimacs.write(None, false, out))?;
                }
                Err(_) => console::note(format_args!(
                    "{} is not kept: the formula exceeds the size limit, or could not be written within --timeout",
                    name("cnf")
                )),
            }
        }
        Ok(())
    }

    /// Writes a shell script that repeats the run. For an external solver, the script runs only
    /// that solver on the saved formula, so the solver's authors do not need windgod.
    fn write_script(
        &self,
        set: &DataSet,
        configuration: &Configuration,
        stem: &str,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Configuration { backend, source, rows, name, .. } = configuration;
        let error = rows.last().and_then(|row| row.error.as_deref()).unwrap_or_default();
        writeln!(
            out,
            "#!/bin/sh\n# Data set {}, {}",
            set.number,
            one_line(&format!("{name}: {error}"))
        )?;
        writeln!(out, "run=$(cd \"$(dirname \"$0\")\" && pwd)/{stem}")?;
        let folder = std::env::current_dir().unwrap_or_default();
        writeln!(out, "cd {} 2>/dev/null", quoted(&folder.to_string_lossy()))?;

        // `solve` cannot take a user's own formula, so such a run is repeated with `crosscheck`.
        let is_users_formula = source.as_ref().is_some_and(|source| source.recipe().is_none());
        let command = if is_users_formula { "crosscheck" } else { "solve" };
        let mut windgod_command = format!("windgod {command} \"$run.in\" {}", set.calendar.rules());
        windgod_command
            .extend(source.iter().map(|source| format!(" {}", sources::options(source))));
        windgod_command += &self.constraint_options;
        windgod_command += if self.certify && backend.gives_proofs() { " --certify" } else { "" };
        windgod_command
            .extend(self.timeout.map(|limit| format!(" --timeout {}", limit.as_secs_f64())));
        let program = match backend {
            Backend::External(program) => program,
            Backend::Blocks => return writeln!(out, "{windgod_command}"),
            Backend::Varisat if !is_users_formula => {
                return writeln!(out, "{windgod_command} --whole");
            }
            Backend::Varisat | Backend::Dp => {
                return writeln!(out, "{windgod_command} --solver {}", backend.name());
            }
        };
        let call = program.call(self.certify);
        let unfilled = [INPUT, RESULT, PROOF].map(|placeholder| (placeholder, placeholder));
        let windgod_command =
            format!("{windgod_command} --solver-cmd {}", quoted(&call.for_shell(&unfilled)));
        writeln!(out, "# As windgod checks it: {}", one_line(&windgod_command))?;
        let files = [
            (INPUT, "\"$run.cnf\""),
            (RESULT, "\"$run.again.result\""),
            (PROOF, "\"$run.again.drat\""),
        ];
        let input = if call.has(INPUT) { "" } else { " < \"$run.cnf\"" };
        writeln!(out, "{}{input}", call.for_shell(&files))
    }
}

/// Returns the name, without an extension, of the files for one run. `number` is the
/// configuration's number, from 1.
fn file_stem(set: &DataSet, configuration: &Configuration, number: usize) -> String {
    let first_word = configuration.backend.name().split_whitespace().next().unwrap_or_default();
    let program: String =
        program_name(first_word).chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    let recipe = configuration.recipe().map(|it| format!("-{}-{}", it.encoding, it.amo));
    format!("set-{:03}-{number}-{program}{}", set.number, recipe.unwrap_or_default())
}
