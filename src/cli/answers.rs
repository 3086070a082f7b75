//! How answers are shown: the judge's line, a plan, JSON, or a picture.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};

use super::input::{DataSet, DataSets};
use super::output::{self, OutputFile};
use crate::render::{Scene, counted, grids, json, picture};
use crate::solver::Verdict;

#[derive(Args, Default)]
pub struct AnswerOptions {
    /// Show each plan, day by day
    #[arg(long, conflicts_with = "json")]
    plan: bool,
    /// Print one JSON object for each data set
    #[arg(long)]
    json: bool,
}

impl AnswerOptions {
    pub fn shows_plans(&self) -> bool {
        self.plan || self.json
    }

    pub fn write(
        &self,
        set: &DataSet,
        verdict: Option<&Verdict>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let DataSet { number, calendar } = set;
        match verdict {
            _ if self.json => json::verdict(*number, calendar, verdict, out),
            None => writeln!(out, "?"),
            Some(Verdict::Infeasible) => writeln!(out, "0"),
            Some(Verdict::Feasible(plan)) if self.plan => {
                writeln!(out, "1\nplan for data set {number}:")?;
                grids::write_plan(calendar, plan, out)?;
                writeln!(out)
            }
            Some(Verdict::Feasible(_)) => writeln!(out, "1"),
        }
    }
}

#[derive(Args)]
pub struct PictureOptions {
    /// Draw the calendar to this SVG file; needs one data set
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath)]
    svg: Option<PathBuf>,
}

/// A picture's file, opened before the solving so that a bad path costs no time.
pub struct Picture(OutputFile);

impl PictureOptions {
    pub fn open(&self, data: &DataSets, input: &Path) -> Result<Option<Picture>> {
        let Some(path) = &self.svg else { return Ok(None) };
        picture::check_size(&data.only("--svg")?.calendar)?;
        output::ensure_not_input(path, input)?;
        Ok(Some(Picture(OutputFile::create(path)?)))
    }
}

impl Picture {
    pub fn draw(self, set: &DataSet, scene: &Scene, feasible: Option<bool>) -> Result<()> {
        let outcome = match (feasible, scene.cancel.len()) {
            (None, _) => "no answer".into(),
            (Some(true), _) => "feasible".into(),
            (Some(false), 0) => "infeasible".into(),
            (Some(false), count) => {
                format!("infeasible; this plan works with {} cancelled", counted(count, "festival"))
            }
        };
        let heading = format!(
            "Data set {}, {}: {outcome}",
            set.number,
            counted(set.calendar.day_count(), "day")
        );
        self.0.fill(|out| writeln!(out, "{}", picture::draw(scene, &heading)))
    }
}
