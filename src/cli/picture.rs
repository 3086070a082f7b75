//! The option `--svg`, and the file to which a command writes its picture.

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
    /// Opens the picture's file, if `--svg` was given. This fails unless `data` is one data set
    /// that is small enough to draw.
    pub fn open(&self, data: &DataSets) -> Result<Picture> {
        if self.svg.is_some() {
            picture::check_size(&data.only("--svg")?.calendar).context("--svg")?;
        }
        Picture::open(self.svg.as_ref())
    }
}

/// The destination of a command's picture. The file is opened before the work starts, so that a bad
/// path is reported at once.
pub struct Picture {
    /// The open file. It is `None` if no picture is wanted, or if the picture has been written.
    file: Option<OutputFile>,
    /// Whether the picture goes to standard output, which then gets no other results.
    takes_stdout: bool,
}

impl Picture {
    pub fn open(path: Option<&OutputPath>) -> Result<Picture> {
        let file = path.map(OutputFile::create).transpose()?;
        Ok(Picture { file, takes_stdout: path.is_some_and(|OutputPath(path)| is_dash(path)) })
    }

    /// Warns that `option` has no effect, if the picture replaces the other results on standard
    /// output. `option` is the format option that the user gave, if any, such as `--json`.
    pub fn warn_if_it_hides(&self, option: Option<&str>) {
        if let (true, Some(option)) = (self.takes_stdout, option) {
            console::warn_no_effect(option, "with `--svg -`, which prints only the picture");
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.file.is_some()
    }

    /// Writes the picture that `svg` returns. If no picture is wanted, `svg` is not called.
    pub fn draw<T: Display>(&mut self, svg: impl FnOnce() -> Result<T>) -> Result<()> {
        let Some(file) = self.file.take() else { return Ok(()) };
        let svg = svg()?;
        file.fill(|out| writeln!(out, "{svg}"))
    }

    /// Draws a data set under a heading that gives its verdict. `feasible` is `None` if the data
    /// set was not decided.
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
                        "infeasible; this plan is legal after cancelling {}",
                        counted(count, "festival")
                    )
                }
            };
            let days = counted(set.calendar.day_count(), "day");
            Ok(picture::draw(scene, &format!("Data set {}, {days}: {answer}", set.number)))
        })
    }

    /// Prints the command's other results with [`console::print`], unless the picture goes to
    /// standard output.
    pub fn print_unless_replaced(
        &self,
        write: impl FnOnce(&mut Stdout) -> io::Result<()>,
    ) -> Result<()> {
        if self.takes_stdout { Ok(()) } else { console::print(write) }
    }

    /// Prints the result of a check with [`console::report`], unless the picture goes to standard
    /// output.
    pub fn report_unless_replaced(
        &self,
        write: impl FnOnce(&mut Stdout) -> io::Result<()>,
    ) -> Result<()> {
        if self.takes_stdout { Ok(()) } else { console::report(write) }
    }
}
