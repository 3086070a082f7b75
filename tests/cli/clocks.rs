//! Tests that `--timeout` covers the reading of files, that CPU time is reported beside wall-clock
//! time, and that windgod handles the system's limit on file size.

use std::io::Write;

use crate::support::*;

#[test]
fn a_file_that_never_comes_is_a_time_out() {
    let desk = Desk::new();
    desk.write("unsat", "s UNSATISFIABLE\n");
    Run::of(&mut desk.program("mkfifo", "never")).exits(0);
    for files in ["never", "unsat --proof never", "unsat --cnf never"] {
        (desk.run(&format!("decode sample.in {files} --set 3 --timeout 0.2")).exits(3))
            .prints("?\n")
            .says("no answer in the time allowed");
    }
    desk.run("audit sample.in --set 3 --cnf never --timeout 0.2").exits(3).shows("not decided");
    for (placeholder, cause) in
        [("{proof} --certify", "no answer in the time"), ("{result}", "in the time")]
    {
        desk.write("solver.sh", "rm $1; mkfifo $1; cat unsat");
        let (placeholder, option) = placeholder.split_once(' ').unwrap_or((placeholder, ""));
        let solver = format!("--solver-cmd 'sh solver.sh {placeholder}' {option}");
        desk.run(&format!("sample.in --set 3 --timeout 1 {solver}")).exits(3).says(cause);
    }
}

#[test]
fn a_proof_that_decompresses_to_endless_blanks_is_a_time_out_and_not_wrong() {
    let desk = Desk::new();
    let mut compressor = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    compressor.write_all(&[b' '; 1 << 20]).unwrap();
    desk.write("blanks.gz", compressor.finish().unwrap().repeat(1500));
    desk.feed("decode sample.in - --set 3 --proof blanks.gz --timeout 0.05", "s UNSATISFIABLE")
        .exits(3)
        .prints("?\n");
}

#[cfg(target_os = "linux")]
fn cpu_seconds(message: &str) -> f64 {
    let before = message.split_once(" s of CPU time").unwrap().0;
    before.rsplit(' ').next().unwrap().parse().unwrap()
}

/// In `busy.sh` a child process does the work. That child is still running at the time-out, and its
/// CPU time must be counted too.
#[test]
#[cfg(target_os = "linux")]
fn a_time_out_tells_a_program_that_works_from_one_that_waits() {
    let desk = Desk::new();
    desk.write("busy.sh", "(while :; do :; done) & wait");
    let busy = desk.run("stress --timeout 1 --grid 1x1 --cloud 1x1 -- sh busy.sh").exits(1);
    assert!(cpu_seconds(&busy.err) > 0.0);
    desk.run("stress --timeout 0.5 -- sleep 60").exits(1).says("mostly waiting");
    let solver = desk.run("sample.in --set 1 --timeout 1 --solver-cmd 'sh busy.sh'").exits(3);
    assert!(cpu_seconds(&solver.err) > 0.0);

    let crosscheck = "crosscheck sample.in --set 1 --encoding tight --json --timeout 0.5";
    let rows = desk.run(&format!("{crosscheck} --solver-cmd 'sleep 60'")).exits(3).json();
    assert!(rows[1]["ms"].as_f64() > Some(400.0) && rows[1]["cpu_ms"].as_f64() < Some(200.0));
}

#[test]
fn a_file_past_the_systems_size_limit_is_an_error_and_leaves_nothing() {
    let desk = Desk::new();
    for command in ["encode sample.in --set 4 -o tmp/f.cnf", "explore sample.in --set 2 -o tmp/p"] {
        let script = format!("ulimit -f 1; exec \"$0\" {command}");
        Run::of(desk.program("sh", "-c").args([&script, WINDGOD])).refuses("File too large");
        assert_eq!(desk.list("tmp"), [""; 0]);
    }
}

#[test]
fn study_threshold_switches_to_slack_as_solve_does() {
    let rules = "--grid 4x4 --cloud 1x1 --max-dry 14";
    let sweep = format!("study threshold {rules} --density 0 --sets 1 --csv --timeout 60");
    Desk::new().run(&sweep).exits(0).shows("\n0,0,1,0,");
}
