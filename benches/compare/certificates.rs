//! What it takes to certify an infeasible calendar: where a count is needed, and where the calendar is long.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::measure::{Job, in_turn};
use crate::workloads::Workloads;
use crate::{WINDGOD, heading, row};

pub fn measure(workloads: &Workloads) -> Result<()> {
    heading("command, calendar", "files, MB");
    for days in [3_000, 400_000] {
        let input = workloads.last_week_impossible(days)?;
        certify(&format!("{days} days, last week impossible"), &input, "")?;
    }
    for side in [4, 6, 8] {
        let villages = side * side;
        let rules = format!("--grid {side}x{side} --cloud 1x1 --max-dry {}", villages - 2);
        let input = workloads.generated(&format!("--days 100 --density 0 {rules}"))?;
        certify(&format!("{villages} villages, a day too few"), &input, &rules)?;
    }
    Ok(())
}

fn certify(calendar: &str, input: &Path, rules: &str) -> Result<()> {
    let commands = [("prove", "--out-dir proofs"), ("verify", "- proofs"), ("solve --certify", "")];
    let job = |(command, files)| Job::new(WINDGOD, &format!("{command} {files} {rules}"), input);
    let figures = in_turn(&commands.map(job))?;

    let mut bytes = 0;
    for file in input.with_file_name("proofs").read_dir()? {
        bytes += file?.metadata()?.len();
    }
    for ((command, _), figures) in commands.iter().zip(&figures) {
        let is_zero = figures.output == "0\n" || figures.output.contains(": 0, verified");
        ensure!(is_zero, "`{command}`, {calendar}: wrong output");
        let size =
            if *command == "prove" { format!("{:.4}", bytes as f64 / 1e6) } else { String::new() };
        row(&format!("`{command}`, {calendar}"), figures, &size);
    }
    Ok(())
}
