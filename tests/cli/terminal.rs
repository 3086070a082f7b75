//! Tests what happens at a terminal: a solver that asks for a password, Ctrl-Z, and the progress
//! bar.

use std::fs::File;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

#[test]
#[ignore = "needs script and timeout"]
fn a_solver_that_prompts_on_the_terminal_fails_with_the_cause() {
    let desk = Desk::new();
    desk.write("read.sh", "read password < /dev/tty");
    desk.write("hide.sh", "stty -echo < /dev/tty");
    // The system sends a signal to stop a background program that uses the terminal. In the last
    // case, `timeout` ignores that signal, so only its child `sh` is stopped.
    for solver in ["sh read.sh", "sh hide.sh", "timeout 60 sh read.sh"] {
        let solve = format!("\"$WINDGOD\" sample.in --set 2 --timeout 50 --solver-cmd '{solver}'");
        let mut at_a_terminal = desk.program("script", "--quiet --return /dev/null --command");
        at_a_terminal.arg(solve).env("WINDGOD", WINDGOD).stdin(Stdio::null());
        Run::of(&mut at_a_terminal).exits(3).shows("tried to use the terminal");
    }
}

/// Waits until the process `id` is stopped if `is_stopped` is true, or until it runs again
/// otherwise.
fn wait_until(id: &str, is_stopped: bool) {
    let state = || std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
    for _ in 0..3000 {
        if state().contains(") T ") == is_stopped {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("{}", state());
}

#[test]
fn the_solver_stops_and_continues_with_windgod() {
    let desk = Desk::new();
    Run::of(&mut desk.program("mkfifo", "id answer")).exits(0);
    desk.write("solver.sh", "echo $$ > id; read line < answer; echo $line");
    let windgod = shell_words::quote(WINDGOD);
    let solve = format!("--default-signal {windgod} sample.in --set 3 --solver-cmd 'sh solver.sh'");
    let windgod = desk.program("env", &solve).stdout(Stdio::piped()).spawn().unwrap();
    let solver = std::io::read_to_string(File::open(desk.path("id")).unwrap()).unwrap();

    for (signal, is_stopped) in [(Signal::TSTP, true), (Signal::CONT, false)] {
        kill_process(Pid::from_child(&windgod), signal).unwrap();
        wait_until(&windgod.id().to_string(), is_stopped);
        wait_until(solver.trim(), is_stopped);
    }
    desk.write("answer", "UNSAT\n");
    assert_eq!(windgod.wait_with_output().unwrap().stdout, b"0\n");
}

#[test]
#[ignore = "needs script"]
fn the_progress_line_of_a_long_search_says_how_many_days_are_feasible() {
    let desk = Desk::new();
    // On days 41 to 59, every village except village 1 holds a festival. In a window of 40 days
    // that contains those days, only 21 days remain for the other 24 villages. A search on `direct`
    // cannot prove that impossible in any practical time.
    let rules = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 39";
    let days = (1..=100).map(|day| {
        if (41..=59).contains(&day) { format!("0{}", "1".repeat(24)) } else { "0".repeat(25) }
    });
    desk.write("pigeons.in", format!("100\n{}\n0", itertools::join(days, "\n")));
    let solve = format!(
        "stty cols 100 rows 9; \"$WINDGOD\" pigeons.in {rules} --encoding direct --timeout 3"
    );
    let mut at_a_terminal = desk.program("script", "--quiet --return /dev/null --command");
    at_a_terminal.arg(solve).env("WINDGOD", WINDGOD).env("TERM", "xterm").stdin(Stdio::null());
    let line = "/100 days; data set 1 is known to be feasible up to day ";
    Run::of(&mut at_a_terminal).exits(3).shows(line);
}
