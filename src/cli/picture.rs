//! `--svg`: where a picture goes.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::console::{self, Stdout};
use super::input::{DataSet, DataSets, is_dash};
use super::output::{OutputFile, OutputPath};
use crate::render::{Scene, picture};
use crate::text::counted;

#[derive(Args)]
pub struct PictureOptions {
    /// Draw one data set in this SVG file; with `-`, print the picture instead of the answer
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    svg: Option<OutputPath>,
}

impl PictureOptions {
    pub fn open(&self, data: &DataSets) -> Result<Picture> {
        if self.svg.is_some() {
            picture::check_size(&data.only("--svg")?.calendar).context("--svg")?;
        }
        Picture::open(self.svg.as_ref())
    }
}

/// The picture's file, if one is wanted. It is opened first, so that a bad path costs no time.
pub struct Picture {
    file: Option<OutputFile>,
    takes_stdout: bool,
}

impl Picture {
    pub fn open(path: Option<&OutputPath>) -> Result<Picture> {
        let file = path.map(OutputFile::create).transpose()?;
        Ok(Picture { file, takes_stdout: path.is_some_and(|OutputPath(path)| is_dash(path)) })
    }

    /// `option` chooses the form of the command's other results, if one does.
    pub fn warn_if_it_hides(&self, option: Option<&str>) {
        if let (true, Some(option)) = (self.takes_stdout, option) {
            console::warn_no_effect(option, "with `--svg -`, which prints only the picture");
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.file.is_some()
    }

    pub fn draw<T: Display>(&mut self, svg: impl FnOnce() -> Result<T>) -> Result<()> {
        let Some(file) = self.file.take() else { return Ok(()) };
        let svg = svg()?;
        file.fill(|out| writeln!(out, "{svg}"))
    }

    pub fn draw_set(&mut self, set: &DataSet, scene: &Scene, feasible: Option<bool>) -> Result<()> {
        self.draw(|| {
            let answer = match (feasible, scene.cancel.len()) {
                (None, _) => "no answer".into(),
                (Some(true), _) => "feasible".into(),
                (Some(false), 0) if set.constraints.is_some() => {
                    "infeasible under the constraints".into()
                }
                (Some(false), 0) => "infeasible".into(),
                (Some(false), count) => {
                    format!(
                        "infeasible; this plan works with {} cancelled",
                        counted(count, "festival")
                    )
                }
            };
            let days = counted(set.calendar.day_count(), "day");
            Ok(picture::draw(scene, &format!("Data set {}, {days}: {answer}", set.number)))
        })
    }

    /// Prints the command's other results, unless standard output is the picture's.
    pub fn or_print(&self, write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<()> {
        if self.takes_stdout { Ok(()) } else { console::print(write) }
    }

    /// The same, for the findings of a check.
    pub fn or_report(&self, write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> Result<()> {
        if self.takes_stdout { Ok(()) } else { console::report(write) }
    }
}
