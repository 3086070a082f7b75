//! Tests how windgod runs external solvers. Small shell scripts act as solvers that answer
//! correctly, answer wrongly, crash, print too much, or never finish.

use std::io::Read;
#[cfg(target_os = "linux")]
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// A shell command that prints a legal model of the sample's second data set.
const SATISFIABLE: &str = "echo s SATISFIABLE; echo v 5 13 19 30 45 52 62 0";

fn solve_with(desk: &Desk, script: &str, options: &str) -> Run {
    desk.write("solver.sh", script);
    let run = desk.run(&format!("solve sample.in --solver-cmd 'sh solver.sh {{}}' {options}"));
    assert_eq!(desk.list("tmp"), [""; 0]);
    run
}

#[test]
fn the_solver_gets_what_encode_writes_by_file_or_on_standard_input() {
    let desk = Desk::new();
    let options = "sample.in --set 3 --encoding counter";
    let formula = desk.run(&format!("encode {options}")).out;
    desk.write("my solver.sh", "cat $1 > seen.cnf; echo s UNSATISFIABLE");
    for command in ["sh 'my solver.sh' {}", "sh 'my solver.sh'"] {
        desk.run(&format!("solve {options} --solver-cmd \"{command}\"")).exits(0).prints("0\n");
        assert_eq!(desk.read("seen.cnf"), formula);
    }
}

#[test]
fn a_result_file_is_read_in_place_of_the_output() {
    let desk = Desk::new();
    desk.write(
        "solver.sh",
        "echo s UNSATISFIABLE; printf 'SAT\\n5 13 19 30 45 52 62 0\\n' > $2; exit 10",
    );
    desk.run("sample.in --set 2 --solver-cmd 'sh solver.sh {} {result}'").exits(0).prints("1\n");
}

#[test]
fn exit_codes_that_fit_the_answer_are_taken() {
    let desk = Desk::new();
    for code in [0, 10, 30] {
        solve_with(&desk, &format!("{SATISFIABLE}; exit {code}"), "--set 2").exits(0).prints("1\n");
    }
}

#[test]
fn an_illegal_model_is_never_printed_as_feasible() {
    solve_with(&Desk::new(), SATISFIABLE, "")
        .exits(1)
        .prints("?\n1\n?\n?\n")
        .says("not a legal plan");
}

#[test]
fn each_way_of_failing_is_named_with_the_error_output() {
    let desk = Desk::new();
    for (script, part) in [
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo s UNSATISFIABLE; exit 1", "failed"),
        ("echo hello", "no verdict"),
        ("echo s SATISFIABLE; exit 10", "no model"),
        ("echo s UNSATISFIABLE; exit 10", "contradicts"),
        ("echo s UNSATISFIABLE; exit 30", "contradicts"),
        (&format!("{SATISFIABLE}; exit 20"), "contradicts"),
        ("echo s UNKNOWN", "gave up"),
    ] {
        let run = solve_with(&desk, &format!("echo last words >&2; {script}"), "--set 2");
        run.exits(3).prints("?\n").says(part).says("| last words");
    }
    desk.run("sample.in --solver-cmd 'no-such-solver {}'")
        .exits(3)
        .prints("?\n?\n?\n?\n")
        .says("cannot be started");
}

#[test]
fn a_flood_on_either_pipe_blocks_nothing() {
    let flood = "head -c 5000000 /dev/zero | tr '\\0' c";
    let desk = Desk::new();
    solve_with(&desk, &format!("{flood} >&2; {flood}; echo; {SATISFIABLE}"), "--set 2")
        .exits(0)
        .prints("1\n");
    assert!(solve_with(&desk, &format!("{flood} >&2"), "--set 2").exits(3).err.len() < 2000);
    assert!(
        solve_with(&desk, "yes >&2 & yes v 5", "--set 2 --timeout 0.3").exits(3).err.len() < 2000
    );
}

/// Runs windgod with a solver that starts a child process, sends the `signals` to windgod, and
/// asserts that the child is killed. Returns windgod's exit status.
///
/// The child keeps a named pipe open, so reading that pipe ends exactly when the child has died.
/// `prelude` is the shell text before windgod's path, and it must replace the shell with windgod by
/// `exec`.
fn ends_the_whole_group(prelude: &str, options: &str, signals: &[Signal]) -> ExitStatus {
    let desk = Desk::new();
    Run::of(&mut desk.program("mkfifo", "alive")).exits(0);
    desk.write("solver.sh", "(sleep 60; echo survived) > alive & wait");
    let script = format!(
        "ulimit -c 0; {prelude} \"$0\" sample.in --set 2 --solver-cmd 'sh solver.sh {{}}' {options}"
    );
    let mut command = desk.program("sh", "-c");
    command.args([&script, WINDGOD]).stdout(Stdio::null()).stderr(Stdio::null());
    let mut windgod = command.spawn().unwrap();

    let (mut pipe, mut printed) = (std::fs::File::open(desk.path("alive")).unwrap(), String::new());
    for &signal in signals {
        kill_process(Pid::from_child(&windgod), signal).unwrap();
    }
    pipe.read_to_string(&mut printed).unwrap();
    let status = windgod.wait().unwrap();
    assert_eq!((printed.as_str(), desk.list("tmp").len()), ("", 0));
    status
}

#[test]
fn a_time_out_ends_the_solvers_whole_group() {
    assert_eq!(ends_the_whole_group("exec", "--timeout 2", &[]).code(), Some(3));
}

/// The test process may have inherited ignored signals. `env --default-signal` resets them, but
/// only GNU `env` has that option, so this test runs only on Linux.
#[cfg(target_os = "linux")]
#[test]
fn each_signal_ends_the_solvers_whole_group_and_then_windgod() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT] {
        let status = ends_the_whole_group("exec env --default-signal", "", &[signal]);
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "waits five seconds")]
fn a_signal_that_was_ignored_stays_ignored() {
    let signals = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];
    let status = ends_the_whole_group("trap '' HUP INT QUIT TERM; exec", "--timeout 2", &signals);
    assert_eq!(status.code(), Some(3));
}

#[test]
fn crosscheck_says_who_is_wrong() {
    let desk = Desk::new();
    desk.write("liar.sh", "echo s UNSATISFIABLE");
    let crosscheck =
        |options| desk.run(&format!("crosscheck sample.in --solver-cmd 'sh liar.sh' {options}"));
    crosscheck("--set 3").exits(0).shows("All agree on 1 data set.");
    crosscheck("--set 3 --solver-cmd false").exits(3).shows("no verdict");
    crosscheck("--set 3 --solver-cmd no-such-solver").exits(3).says("not found: no-such-solver");
    crosscheck("--solver-cmd false")
        .exits(1)
        .shows("data set 2: disagreement")
        .shows("is wrong. That answer came from: sh liar.sh on direct");
}

#[test]
fn crosscheck_leaves_out_what_cannot_take_part() {
    let desk = Desk::new();
    let rules = "--grid 6x6 --max-step 5 --max-dry 30";
    desk.generate("wide.in", &format!("--days 40 --density 0 {rules}"));
    let run =
        Run::of(desk.program(WINDGOD, &format!("crosscheck wide.in {rules}")).env("PATH", "tmp"));
    run.exits(0).says("left out: cadical, kissat").shows("skipped").shows("All agree");
}
