//! `cargo bench --bench counting` draws `encodings/counting.svg`. The plot shows how proofs of the
//! pigeonhole principle grow. It compares windgod's proofs, which define new variables, with
//! CaDiCaL's, which do not. `cadical` must be on PATH.

#[path = "../src/render/plot.rs"]
mod plot;
#[expect(dead_code)]
#[path = "../src/text.rs"]
mod text;

use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use windgod::{Calendar, Certificate, Encoding, Options, Rules};

fn main() -> Result<()> {
    if !std::env::args().any(|argument| argument == "--bench") {
        // `cargo test --all-targets` also starts this program, which should then do nothing.
        return Ok(());
    }
    let series = vec![
        series("windgod, with definitions", 16, our_proof)?,
        // CaDiCaL's curve ends at 11 villages, because CaDiCaL takes about a minute for 12.
        series("CaDiCaL on direct", 11, cadicals_proof)?,
    ];
    let panel = plot::Panel { x_label: "villages", y_label: "steps, as a power of ten", series };
    let svg = plot::draw("Proofs that a day is missing", &[panel])?;
    Ok(fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/encodings/counting.svg"), svg)?)
}

/// Returns a line of the plot: for each number of villages, the base-10 logarithm of the number of
/// steps in the proof. Each calendar has one day fewer than it has villages, so it is infeasible.
fn series(
    name: &str,
    most_villages: usize,
    prove: fn(&Calendar) -> Result<String>,
) -> Result<(String, Vec<(f64, f64)>)> {
    let mut points = Vec::new();
    for villages in 4..=most_villages {
        let row = Rules::builder().grid(1, villages).cloud(1, 1).max_step(villages);
        let calendar = Calendar::new(row.max_dry(villages - 2).build()?, villages - 1, [])?;
        let steps = prove(&calendar)?.lines().filter(|step| !step.starts_with('d')).count();
        println!("{name}, {villages} villages: {steps} steps");
        points.push((villages as f64, (steps as f64).log10()));
    }
    Ok((name.into(), points))
}

fn on(encoding: Encoding) -> Options {
    let mut options = Options::default();
    options.encoding = encoding;
    options
}

fn our_proof(calendar: &Calendar) -> Result<String> {
    match windgod::prove(calendar, &on(Encoding::Slack))? {
        Certificate::Refutation { drat, .. } => Ok(String::from_utf8(drat)?),
        _ => bail!("the calendar has a plan"),
    }
}

fn cadicals_proof(calendar: &Calendar) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (formula, proof) = (folder.path().join("f.cnf"), folder.path().join("f.drat"));
    windgod::write_dimacs(calendar, &on(Encoding::Direct), File::create(&formula)?)?;
    let run = Command::new("cadical").args(["-q", "--no-binary"]).args([&formula, &proof]).output();
    ensure!(
        run.context("cannot run cadical")?.status.code() == Some(20),
        "cadical did not report UNSAT"
    );
    Ok(fs::read_to_string(proof)?)
}
