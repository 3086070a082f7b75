//! Measures the cost of side constraints, which are a user's extra clauses from `--constraints` or
//! `--fix`. Each calendar is solved with and without them.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{Job, in_turn};
use crate::workloads::Workloads;
use crate::{WINDGOD, heading, row};

const PIGEONS: &str = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 23";

pub fn measure(workloads: &Workloads) -> Result<()> {
    let clause = "c var 1 at(2,1)\nc var 2 at(40,1)\np cnf 2 1\n-1 -2 0\n";
    fs::write(workloads.folder.join("clause.cnf"), clause)?;
    heading("calendar, options", "÷ no option");
    race("20,000 planted days", &workloads.planted(20_000)?, "", "--fix 1:6", "1\n")?;
    let empty = workloads.generated(&format!("--days 60 --density 0 {PIGEONS}"))?;
    race("25 villages, a day too few", &empty, PIGEONS, "--fix 1:13", "0\n")
}

fn race(calendar: &str, input: &Path, rules: &str, fix: &str, answer: &str) -> Result<()> {
    let ways = ["", fix, "--constraints clause.cnf"];
    let figures = in_turn(&ways.map(|way| Job::new(WINDGOD, &format!("{rules} {way}"), input)))?;
    for (way, each) in ways.iter().zip(&figures) {
        ensure!(each.output == answer, "{calendar}, `{way}`: wrong output");
        row(
            &format!("{calendar} {way}"),
            each,
            &format!("{:.2}", each.wall_ms / figures[0].wall_ms),
        );
    }
    Ok(())
}
