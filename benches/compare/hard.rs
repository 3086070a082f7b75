//! Counts how many hard rule sets each solving method answers within a time limit.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use itertools::Itertools;
use serde_json::Value;

use crate::WINDGOD;
use crate::measure::Job;
use crate::shape::Shape;
use crate::workloads::Workloads;

const SEED: u64 = 2003;
const RULE_SETS: usize = 100;
const LIMIT_SECONDS: f64 = 10.0;
/// The options that select each method. The empty string selects the built-in solver.
const METHODS: [&str; 3] =
    ["", "--solver cadical --encoding slack", "--solver cadical --encoding direct"];

/// One rule set, with its input file.
pub struct Case {
    options: String,
    input: PathBuf,
    /// The expected output, with a line for each data set. It is `None` until the answer is known.
    answer: Option<String>,
}

/// Generates calendars of 100 days, on grids with 12 to 30 spaced villages (see [`Shape`]). Each
/// spaced village needs a day of its own in every `max_dry + 1` days. The dry limit is chosen so
/// that `max_dry + 1` is only 0 to 8 more than the number of spaced villages.
pub fn random(workloads: &Workloads) -> Result<Vec<Case>> {
    let mut random = ChaCha8Rng::seed_from_u64(SEED);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut cases = Vec::new();
    while cases.len() < RULE_SETS {
        let Shape { options: shape, spaced_villages } = Shape::draw(14, 12..=30, &mut below);
        let max_dry = spaced_villages - 1 + below(9);
        let max_step = 1 + below(6);
        let density = [0.0, 0.02, 0.05, 0.1][below(4)];
        let options = format!("{shape} --max-step {max_step} --max-dry {max_dry}");
        let seed = cases.len();
        let input = workloads
            .generated(&format!("--days 100 --density {density} --seed {seed} {options}"))?;
        cases.push(Case { options, input, answer: None });
    }
    Ok(cases)
}

/// Reads cases from a file that has one JSON object on each line. The keys are `options`, `input`
/// and, if the answers are known, `answers`.
pub fn listed(list: &Path, workloads: &Workloads) -> Result<Vec<Case>> {
    let case = |(number, line)| {
        let line: Value = serde_json::from_str(line)?;
        let text = |key: &str| line[key].as_str().context("a key is missing");
        let input = workloads.folder.join(format!("listed{number}"));
        fs::write(&input, text("input")?)?;
        let as_printed = |answers: &Vec<Value>| answers.iter().map(|it| format!("{it}\n")).join("");
        let answer = line["answers"].as_array().map(as_printed);
        Ok(Case { options: text("options")?.into(), input, answer })
    };
    fs::read_to_string(list)?.lines().enumerate().map(case).collect()
}

/// Runs every method on every case, checks that the answers agree, and prints a table. Its PAR-2
/// column is the mean time, where a case with no answer counts as twice the time limit.
pub fn race(name: &str, mut cases: Vec<Case>) -> Result<()> {
    // For each method, this holds the seconds that each of its answers took. All methods run on one
    // case before the next case starts, so that a busy machine slows them equally.
    let mut times = METHODS.map(|_| Vec::new());
    for Case { options, input, answer } in &mut cases {
        for (method, times) in METHODS.iter().zip(&mut times) {
            let arguments = format!("{options} --jobs 1 --timeout {LIMIT_SECONDS} {method}");
            let figures = Job::new(WINDGOD, &arguments, input).once()?;
            if !figures.output.contains('?') {
                let known = answer.get_or_insert_with(|| figures.output.clone());
                ensure!(*known == figures.output, "`windgod {options} {method}` is wrong");
                times.push(figures.wall_ms / 1e3);
            }
        }
    }

    let count = cases.len();
    println!("\n| {name}: {count} rule sets | within 1 s | within {LIMIT_SECONDS} s | PAR-2, s |");
    println!("| --- | ---: | ---: | ---: |");
    for (method, times) in METHODS.iter().zip(&times) {
        let quick = times.iter().filter(|&&seconds| seconds <= 1.0).count();
        let penalty = (count - times.len()) as f64 * 2.0 * LIMIT_SECONDS;
        let par2 = (times.iter().sum::<f64>() + penalty) / count as f64;
        let label = format!("windgod {method}");
        println!("| `{}` | {quick} | {} | {par2:.2} |", label.trim_end(), times.len());
    }
    Ok(())
}
