//! The main benchmark. Run it with `cargo bench --bench compare -- [FILE]...`.
//!
//! It prints the wall time, CPU time and peak memory of whole processes as Markdown tables, and
//! fails if an answer is wrong. It needs `g++` to compile the baseline solver,
//! `benches/contest_dfs.cpp`. It also needs `python3` with PySAT, the SAT solver `cadical` and the
//! proof checker `rate`.
//!
//! Each FILE is either calendars in the judge's format, or a `.jsonl` list of rule sets. To print
//! only some tables, name them in an environment variable, as in
//! `WINDGOD_TABLES=long,certificates`.

mod certificates;
mod constraints;
mod easy;
mod hard;
mod measure;
mod shape;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use self::measure::{Figures, Job, in_turn};
use self::workloads::Workloads;

const WINDGOD: &str = env!("CARGO_BIN_EXE_windgod");

const WAYS: [&str; 11] = [
    "",
    "--jobs 1",
    "--whole",
    "--json",
    "--amo sequential",
    "--amo product",
    "--encoding direct",
    "--encoding counter",
    "--encoding slack",
    "--solver dp",
    "--solver cadical",
];

fn main() -> Result<()> {
    let (flags, files): (Vec<_>, Vec<_>) =
        std::env::args_os().skip(1).partition(|argument| argument == "--bench");
    if flags.is_empty() {
        // `cargo test --all-targets` also starts this program, but in an unoptimised build that is
        // not worth timing.
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let (baseline, workloads) =
        (build_baseline(folder.path())?, Workloads { folder: folder.path() });

    for file in &files {
        let file = std::path::absolute(file)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".jsonl") {
            hard::race(&name, hard::listed(&file, &workloads)?)?;
        } else {
            race(&name, &file, &baseline, &WAYS[..2])?;
        }
    }
    let wanted = std::env::var("WINDGOD_TABLES").ok();
    let is_wanted =
        |table| wanted.as_ref().is_none_or(|list| list.split(',').any(|it| it == table));
    if is_wanted("years") {
        race("100 generated years", &workloads.years()?, &baseline, &WAYS)?;
    }
    if is_wanted("easy") {
        easy::race(&workloads)?;
    }
    if is_wanted("hard") {
        hard::race("random", hard::random(&workloads)?)?;
    }
    if is_wanted("long") {
        long_calendars(&workloads)?;
    }
    if is_wanted("constraints") {
        constraints::measure(&workloads)?;
    }
    if is_wanted("certificates") {
        certificates::measure(&workloads)?;
    }
    if is_wanted("checking") {
        proof_checking(&workloads)?;
    }
    Ok(())
}

fn long_calendars(workloads: &Workloads) -> Result<()> {
    heading("command, calendar, days", "÷ row above");
    let planted = |days| workloads.planted(days);
    let scattered = |days| workloads.generated(&format!("--days {days} --density 0.25"));
    growth("solve", "planted", "1\n", &[365, 3_650, 36_500, 1_000_000], planted)?;
    growth("solve", "last week impossible", "0\n", &[3_650, 36_500], |days| {
        workloads.last_week_impossible(days)
    })?;
    growth("count", "empty", "\n", &[365], |days| {
        workloads.generated(&format!("--days {days} --density 0"))
    })?;
    growth("explain", "scattered at 0.25", "repair is to cancel", &[365, 3_650], scattered)?;
    growth("audit", "planted", "is exact", &[365, 3_650, 36_500], planted)?;
    growth("audit --encoding counter", "planted", "is exact", &[365, 3_650], planted)?;
    growth("audit --encoding slack", "planted", "is exact", &[365, 3_650], planted)?;
    for styles in ["unary axis window", "circuit", "one-hot bits chosen"] {
        let audit = |days| workloads.formula_of(styles, days);
        growth("audit formula.in --cnf -", styles, "is exact", &[365, 1_460], audit)?;
    }
    let in_binary = |days| workloads.formula_of("one-hot+binary bits numbered", days);
    growth(
        "audit formula.in --cnf -",
        "every choice in binary",
        "is exact",
        &[200, 2_000],
        in_binary,
    )?;
    growth("explain --max-step 1 --max-dry 9", "the same", "repair is to cancel", &[365], scattered)
}

fn build_baseline(folder: &Path) -> Result<PathBuf> {
    let (source, program) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/benches/contest_dfs.cpp"), folder.join("baseline"));
    let status = Command::new("g++").args(["-O2", source, "-o"]).arg(&program).status();
    ensure!(status.context("cannot run g++")?.success(), "cannot compile the baseline");
    Ok(program)
}

/// Prints a table that compares the baseline solver with windgod on one file. Each of the `ways` is
/// a list of options for windgod.
fn race(name: &str, input: &Path, baseline: &Path, ways: &[&str]) -> Result<()> {
    let mut jobs = vec![Job::new(baseline, "", input)];
    jobs.extend(ways.iter().map(|arguments| Job::new(WINDGOD, arguments, input)));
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

/// Returns the verdicts in `output`, which has either a line with 0 or 1, or a JSON object, for
/// each data set.
fn answers(output: &str) -> impl Iterator<Item = bool> {
    output.lines().map(|line| line == "1" || line.contains("\"feasible\":true"))
}

/// Prints a row with the cost of `command` for each of the `lengths` of calendar. `make` writes the
/// input for a length. The output of each run must contain `expected`.
fn growth(
    command: &str,
    calendar: &str,
    expected: &str,
    lengths: &[usize],
    make: impl Fn(usize) -> Result<PathBuf>,
) -> Result<()> {
    let jobs = lengths.iter().map(|&days| Ok(Job::new(WINDGOD, command, &make(days)?)));
    let mut above: Option<f64> = None;
    for (days, figures) in lengths.iter().zip(&in_turn(&jobs.collect::<Result<Vec<_>>>()?)?) {
        let label = format!("`{command}`, {calendar}, {days}");
        ensure!(figures.output.contains(expected), "{label}: wrong output");
        let ratio =
            above.replace(figures.wall_ms).map(|above| format!("{:.1}", figures.wall_ms / above));
        row(&label, figures, &ratio.unwrap_or_default());
    }
    Ok(())
}

/// Compares the speeds of windgod's proof checker and `rate`. The proof is CaDiCaL's, and shows
/// that a cloud of one square cannot rain on eleven villages in ten days.
fn proof_checking(workloads: &Workloads) -> Result<()> {
    let rules = "--grid 1x11 --cloud 1x1 --max-step 11 --max-dry 9";
    let input = workloads.generated(&format!("--days 10 --density 0 {rules}"))?;
    Job::new(WINDGOD, &format!("encode {rules} --encoding direct -o f.cnf"), &input).once()?;
    let solving = ["-q", "--no-binary", "f.cnf", "f.drat"];
    let result = Command::new("cadical").args(solving).current_dir(workloads.folder).output()?;
    std::fs::write(workloads.folder.join("result"), result.stdout)?;

    let decode = format!("decode - result {rules} --encoding direct --proof f.drat");
    let rate = Job::new("rate", "--skip-unit-deletions f.cnf f.drat", &input);
    let figures = in_turn(&[rate, Job::new(WINDGOD, &decode, &input)])?;
    ensure!(figures[1].output == "0\n", "the proof is not accepted");
    let megabytes = workloads.folder.join("f.drat").metadata()?.len() / 1_000_000;
    heading(&format!("{megabytes} MB of text DRAT"), "÷ rate");
    for (label, each) in ["`rate`", "`windgod decode --proof`"].iter().zip(&figures) {
        row(label, each, &format!("{:.2}", each.wall_ms / figures[0].wall_ms));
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
