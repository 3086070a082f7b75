//! Measures the time to write and to check certificates of infeasibility. There are three cases:
//! long calendars, calendars that have more villages than the cloud can visit within the dry limit,
//! and calendars that a user's extra clauses (`--constraints`) make infeasible.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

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
    let calendar = match std::env::var_os("WINDGOD_OPTIMUM_OF") {
        Some(file) => {
            // Each job writes its certificates in the folder of its input. So the user's file is
            // copied to the temporary folder, and the jobs run on the copy.
            let copy = workloads.folder.join("optimum.in");
            std::fs::copy(file, &copy).context("cannot read WINDGOD_OPTIMUM_OF")?;
            copy
        }
        None => workloads.planted(100)?,
    };
    save_one_move_too_few(&calendar)?;
    certify("one move fewer than the optimum", &calendar, "--constraints too-few.cnf")
}

/// Runs the script `encodings/examples/fewest_moves.py`, which writes `too-few.cnf` beside
/// `calendar`. If the best legal plan has n moves, that file's constraints allow only n - 1 moves.
fn save_one_move_too_few(calendar: &Path) -> Result<()> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/encodings/examples/fewest_moves.py");
    // The script calls `windgod` by name, and must find the program that is being measured.
    let ours = Path::new(WINDGOD).parent().context("no folder")?.to_owned();
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&inherited)))?;
    let mut command = Command::new("python3");
    command.arg(script).arg(calendar).args(["--solver", "cadical", "--save"]);
    command.arg(calendar.with_file_name("too-few.cnf")).env("PATH", path).stdout(Stdio::null());
    ensure!(command.status()?.success(), "fewest_moves.py failed; it needs PySAT and cadical");
    Ok(())
}

fn certify(calendar: &str, input: &Path, options: &str) -> Result<()> {
    let commands = [("prove", "--out-dir proofs"), ("verify", "- proofs"), ("solve --certify", "")];
    let job = |(command, files)| Job::new(WINDGOD, &format!("{command} {files} {options}"), input);
    let figures = in_turn(&commands.map(job))?;

    let mut bytes = 0;
    for file in input.with_file_name("proofs").read_dir()? {
        bytes += file?.metadata()?.len();
    }
    for ((command, _), figures) in commands.iter().zip(&figures) {
        let is_infeasible = figures.output == "0\n" || figures.output.contains(": 0, verified");
        ensure!(is_infeasible, "`{command}`, {calendar}: wrong output");
        let size =
            if *command == "prove" { format!("{:.4}", bytes as f64 / 1e6) } else { String::new() };
        row(&format!("`{command}`, {calendar}"), figures, &size);
    }
    Ok(())
}
