//! Rules with few days to spare: how many of them each way answers in time.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::Value;

use crate::WINDGOD;
use crate::measure::Job;
use crate::workloads::Workloads;

pub struct Case {
    options: String,
    input: PathBuf,
    /// As a judge prints it, once it is known.
    answer: Option<String>,
}

/// Empty calendars of 100 days, with one day too few in a window, none to spare, and one.
pub fn generated(workloads: &Workloads) -> Result<Vec<Case>> {
    let shapes = [
        ("4x4", "1x1", 16),
        ("4x5", "1x1", 20),
        ("5x5", "1x1", 25),
        ("7x8", "2x2", 16),
        ("8x10", "2x2", 20),
    ];
    let case = |((grid, cloud, spaced), fewer)| {
        let options =
            format!("--grid {grid} --cloud {cloud} --max-step 4 --max-dry {}", spaced - fewer);
        let input = workloads.generated(&format!("--days 100 --density 0 {options}"))?;
        Ok(Case { options, input, answer: None })
    };
    itertools::iproduct!(shapes, [2, 1, 0]).map(case).collect()
}

/// A line for each rule set, with `options`, `input` and `answers`.
pub fn listed(list: &Path, workloads: &Workloads) -> Result<Vec<Case>> {
    let case = |(number, line)| {
        let line: Value = serde_json::from_str(line)?;
        let text = |key: &str| line[key].as_str().context("a key is missing");
        let answers = line["answers"].as_array().context("no answers")?;
        let input = workloads.folder.join(format!("listed{number}"));
        fs::write(&input, text("input")?)?;
        let answer = Some(answers.iter().map(|answer| format!("{answer}\n")).join(""));
        Ok(Case { options: text("options")?.into(), input, answer })
    };
    fs::read_to_string(list)?.lines().enumerate().map(case).collect()
}

pub fn race(name: &str, mut cases: Vec<Case>) -> Result<()> {
    println!(
        "\n| {name}: {} rule sets | within 1 s | within 5 s | slowest answer, ms | peak MB |",
        cases.len()
    );
    println!("| --- | ---: | ---: | ---: | ---: |");
    for way in ["", "--encoding tight", "--solver cadical --encoding direct"] {
        let (mut times, mut peak) = (Vec::new(), 0.0);
        for Case { options, input, answer } in &mut cases {
            let figures =
                Job::new(WINDGOD, &format!("{options} --timeout 5 {way}"), input).once()?;
            peak = figures.peak_mb.max(peak);
            if !figures.output.contains('?') {
                let known = answer.get_or_insert_with(|| figures.output.clone());
                ensure!(*known == figures.output, "`windgod {options} {way}` is wrong");
                times.push(figures.wall_ms);
            }
        }
        let [quick, in_time] =
            [1e3, 5e3].map(|limit| times.iter().filter(|&&ms| ms <= limit).count());
        let (label, slowest) = (format!("windgod {way}"), times.into_iter().fold(0.0, f64::max));
        println!("| `{}` | {quick} | {in_time} | {slowest:.0} | {peak:.0} |", label.trim_end());
    }
    Ok(())
}
