//! `cargo bench --bench compare -- [JUDGE_FILE]...`
//!
//! Prints wall time, CPU time and peak memory of whole processes as Markdown tables, and fails if
//! an answer is wrong. It needs `g++` for the baseline, and `cadical`.

mod measure;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::measure::{Figures, Job, in_turn};
use self::workloads::Workloads;

const WINDGOD: &str = env!("CARGO_BIN_EXE_windgod");

fn main() -> Result<()> {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args_os().skip(1).partition(|argument| argument == "--bench");
    if flags.is_empty() {
        // `cargo test --all-targets` starts this program too, in a build that is not worth timing.
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let (baseline, workloads) =
        (build_baseline(folder.path())?, Workloads { folder: folder.path() });

    for file in files.iter().map(Path::new) {
        race(&file.file_name().unwrap_or_default().to_string_lossy(), file, &baseline)?;
    }
    race("100 generated years", &workloads.years()?, &baseline)?;
    growth("planted", "1\n", &[365, 3_650, 36_500, 1_000_000], |days| workloads.planted(days))?;
    growth("last week impossible", "0\n", &[365, 3_650, 36_500], |days| {
        workloads.last_week_impossible(days)
    })?;
    repairs(&workloads)
}

fn build_baseline(folder: &Path) -> Result<PathBuf> {
    let (source, program) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/contest_dfs.cpp"), folder.join("baseline"));
    let status = Command::new("g++").args(["-O2", source, "-o"]).arg(&program).status();
    ensure!(status.context("cannot run g++")?.success(), "cannot compile the baseline");
    Ok(program)
}

/// Every way of solving one file, against the baseline.
fn race(name: &str, input: &Path, baseline: &Path) -> Result<()> {
    let ways = [
        "",
        "--jobs 1",
        "--json",
        "--amo sequential",
        "--amo product",
        "--encoding direct",
        "--encoding counter",
        "--solver dp",
        "--solver cadical",
        "explain",
    ];
    let mut jobs = vec![Job::new(baseline, "", input)];
    jobs.extend(ways.map(|arguments| Job::new(WINDGOD, arguments, input)));
    let figures = in_turn(&jobs)?;

    heading(name, "÷ baseline");
    let (baseline, known) =
        (&figures[0], std::fs::read_to_string(input.with_extension("out")).ok());
    ensure!(
        known.is_none_or(|known| known.lines().eq(baseline.output.lines())),
        "{name}: the .out file differs"
    );
    row("baseline", baseline, "1.00");
    for (arguments, figures) in ways.iter().zip(&figures[1..]) {
        ensure!(
            answers(&figures.output).eq(answers(&baseline.output)),
            "{name}: `windgod {arguments}` is wrong"
        );
        let label = format!("`{}`", ["windgod", arguments].join(" ").trim_end());
        row(&label, figures, &format!("{:.2}", figures.wall_ms / baseline.wall_ms));
    }
    Ok(())
}

/// The verdicts in a judge's output, in JSON, or in `explain`'s text.
fn answers(output: &str) -> impl Iterator<Item = bool> {
    output.lines().filter_map(|line| match line {
        "0" | "1" => Some(line == "1"),
        _ if line.starts_with('{') => Some(line.contains("\"feasible\":true")),
        _ => line.starts_with("data set").then(|| line.contains(": feasible")),
    })
}

fn growth(
    name: &str,
    answer: &str,
    lengths: &[usize],
    make: impl Fn(usize) -> Result<PathBuf>,
) -> Result<()> {
    let jobs = lengths.iter().map(|&days| Ok(Job::new(WINDGOD, "", &make(days)?)));
    let figures = in_turn(&jobs.collect::<Result<Vec<_>>>()?)?;

    heading(&format!("days, {name}"), "÷ row above");
    let mut above: Option<f64> = None;
    for (days, figures) in lengths.iter().zip(&figures) {
        ensure!(figures.output == answer, "{name}, {days} days: wrong answer");
        let ratio =
            above.replace(figures.wall_ms).map(|above| format!("{:.1}", figures.wall_ms / above));
        row(&days.to_string(), figures, &ratio.unwrap_or_default());
    }
    Ok(())
}

fn repairs(workloads: &Workloads) -> Result<()> {
    heading("`explain`: days, density", "cancelled");
    for (days, density) in [(365, 0.25), (365, 0.5), (3_650, 0.25), (36_500, 0.05)] {
        let input = workloads.generated(&format!("--days {days} --density {density}"))?;
        let figures = in_turn(&[Job::new(WINDGOD, "explain --json", &input)])?.remove(0);
        let known: serde_json::Value = serde_json::from_str(&figures.output)?;
        ensure!(known["smallest"] == true, "the repair is not proved smallest");
        row(&format!("{days}, {density}"), &figures, &known["cancel_at_least"].to_string());
    }
    Ok(())
}

fn heading(first: &str, last: &str) {
    println!(
        "\n| {first} | wall ms | CPU ms | peak MB | {last} |\n| --- | ---: | ---: | ---: | ---: |"
    );
}

fn row(label: &str, Figures { wall_ms, cpu_ms, peak_mb, .. }: &Figures, last: &str) {
    println!("| {label} | {wall_ms:.1} | {cpu_ms:.1} | {peak_mb:.1} | {last} |");
}
