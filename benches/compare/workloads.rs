//! Generates the benchmarks' input files from fixed seeds.
//!
//! The files are written straight to disk, so that this process uses little memory. That matters
//! because the peak memory that the system reports for a child process is never less than the
//! memory that its parent used.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::WINDGOD;

pub struct Workloads<'a> {
    pub folder: &'a Path,
}

impl Workloads<'_> {
    /// Runs `windgod generate` with `options`, and returns the path of the file that it wrote.
    pub fn generated(&self, options: &str) -> Result<PathBuf> {
        let path = self.folder.join(options.replace(['-', ' '], ""));
        let mut generate = Command::new(WINDGOD);
        generate.arg("generate").args(options.split(' ')).stdout(File::create(&path)?);
        ensure!(generate.status()?.success(), "generate {options} failed");
        Ok(path)
    }

    /// Writes a file of 100 calendars of 365 days. Sixty have random festivals, and forty have
    /// festivals that are placed around a legal plan.
    pub fn years(&self) -> Result<PathBuf> {
        let kinds = [
            ("scattered", 0.03),
            ("scattered", 0.06),
            ("scattered", 0.1),
            ("planted", 0.15),
            ("planted", 0.4),
        ];
        let path = self.folder.join("years");
        let mut out = BufWriter::new(File::create(&path)?);
        for (seed, (kind, density)) in kinds.into_iter().enumerate() {
            let part = self.generated(&format!(
                "--days 365 --sets 20 --kind {kind} --density {density} --seed {seed}"
            ))?;
            for line in BufReader::new(File::open(part)?).lines().take(20 * 366) {
                writeln!(out, "{}", line?)?;
            }
        }
        writeln!(out, "0")?;
        out.flush()?;
        Ok(path)
    }

    pub fn planted(&self, days: usize) -> Result<PathBuf> {
        self.generated(&format!("--days {days} --kind planted --density 0.15"))
    }

    /// Runs the encoder `tests/cli/programs/choices.py`, with the arguments `styles`, on a calendar
    /// with no festivals. Returns the path of the formula. The calendar is in the same folder, as
    /// `formula.in`.
    pub fn formula_of(&self, styles: &str, days: usize) -> Result<PathBuf> {
        let folder = self.folder.join(format!("{styles} {days}"));
        fs::create_dir(&folder)?;
        let (calendar, formula) = (folder.join("formula.in"), folder.join("formula.cnf"));
        fs::rename(self.generated(&format!("--days {days} --density 0"))?, &calendar)?;
        let mut python = Command::new("python3");
        python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/programs/choices.py"));
        python.args(styles.split(' ')).stdin(File::open(calendar)?).stdout(File::create(&formula)?);
        ensure!(python.status()?.success(), "the encoder `{styles}` failed");
        Ok(formula)
    }

    /// Writes a feasible calendar, and then adds a festival in village 1 on each of its last seven
    /// days. That village then cannot get rain for a week, so the result is infeasible.
    pub fn last_week_impossible(&self, days: usize) -> Result<PathBuf> {
        let path = self.folder.join(format!("impossible{days}"));
        let mut out = BufWriter::new(File::create(&path)?);
        for (day, line) in BufReader::new(File::open(self.planted(days)?)?).lines().enumerate() {
            let mut line = line?;
            if (days - 6..=days).contains(&day) {
                line.replace_range(..1, "1");
            }
            writeln!(out, "{line}")?;
        }
        out.flush()?;
        Ok(path)
    }
}
