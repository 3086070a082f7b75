//! Tests that windgod ends the workers of a launcher such as `mpirun`, although they are in
//! separate process groups.

use std::io::Read;
use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// Runs the script `launcher` as a solver, and checks that no worker survives. windgod is ended by
/// `signal`, or by a time-out if `signal` is `None`. Each worker keeps a named pipe open, so
/// reading that pipe ends exactly when the last worker has ended.
fn no_worker_is_left(launcher: &str, workers: usize, signal: Option<Signal>) {
    let desk = Desk::new();
    Run::of(&mut desk.program("mkfifo", "alive")).exits(0);
    // The worker waits for one second, and then starts a child process. If the test sends windgod a
    // signal, that child starts after windgod has sent TERM to the launcher, while windgod waits
    // for the launcher to end. windgod must end that new child too.
    desk.write("worker.sh", "exec > alive; echo; sleep 1; (sleep 60; echo survived) & wait");
    desk.write("launcher.sh", launcher);
    let limit = if signal.is_some() { "" } else { "--timeout 5" };
    let solve = format!("--default-signal {} sample.in --set 2", shell_words::quote(WINDGOD));
    let mut command =
        desk.program("env", &format!("{solve} --solver-cmd 'sh launcher.sh' {limit}"));
    let mut windgod = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

    let mut pipe = std::fs::File::open(desk.path("alive")).unwrap();
    pipe.read_exact(&mut vec![0; workers]).unwrap();
    if let Some(signal) = signal {
        kill_process(Pid::from_child(&windgod), signal).unwrap();
    }
    let mut printed = String::new();
    pipe.read_to_string(&mut printed).unwrap();
    assert_eq!(
        (printed.as_str(), windgod.wait().unwrap().code()),
        ("", signal.is_none().then_some(3))
    );
}

#[test]
fn a_launcher_gets_the_time_to_tidy_up() {
    let desk = Desk::new();
    desk.write("launcher.sh", "trap 'sleep 0.2; touch tidied; exit' TERM; sleep 60 & wait");
    desk.run("sample.in --set 2 --solver-cmd 'sh launcher.sh' --timeout 1").exits(3);
    assert!(desk.path("tidied").exists());
}

#[test]
fn the_workers_of_a_launcher_that_ignores_term_are_ended_too() {
    no_worker_is_left("trap '' TERM; setsid -w sh worker.sh", 1, Some(Signal::TERM));
}

#[test]
#[ignore = "needs Open MPI's mpirun"]
fn no_worker_of_mpirun_outlives_a_time_out_or_a_signal() {
    Run::of(&mut Desk::new().program("mpirun", "--version")).exits(0);
    let local = "--allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo";
    for signal in [None, Some(Signal::INT), Some(Signal::TERM)] {
        no_worker_is_left(&format!("exec mpirun {local} -n 2 sh worker.sh"), 2, signal);
    }
}
