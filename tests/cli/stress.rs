//! Tests `stress`, mostly on a contest solution that makes one deliberate mistake at a time.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use std::sync::LazyLock;

use crate::support::*;

/// The path of the executable that is compiled from `programs/contestant.rs`.
static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let program = format!("{}/contestant{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    // The program is built in a temporary folder and then renamed, because a test runner may build
    // it in several processes at once.
    let build_folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (source, built) =
        (repository("tests/cli/programs/contestant.rs"), build_folder.path().join("built"));
    Run::of(Command::new("rustc").args(["--edition=2024", "-O", "-o"]).arg(&built).arg(source))
        .exits(0);
    std::fs::rename(built, &program).unwrap();
    program
});

fn stress(desk: &Desk, mistake: &str, duration: &str) -> Run {
    desk.run(&format!(
        "stress --seed 1 --duration {duration} --timeout 60 -- {} {mistake}",
        shell_words::quote(&CONTESTANT)
    ))
}

/// Checks that `stress` finds `mistake` with only its fixed inputs, which do not depend on the
/// seed, and that the report contains the text `kind`. Returns the numbers of data sets, days and
/// festivals in the failing input, after `stress` has made that input as small as it can.
fn finds(mistake: &str, kind: &str) -> (usize, usize, usize) {
    let desk = Desk::new();
    let input = stress(&desk, mistake, "0.000000001").exits(1).says("seed 1").says(kind).out;
    desk.write("small.in", &input);
    let right = desk.run("small.in").exits(0);
    let wrong = Run::of(
        desk.program(&CONTESTANT, mistake)
            .stdin(std::fs::File::open(desk.path("small.in")).unwrap()),
    );
    assert!(right.err.is_empty() && right.out != wrong.out, "{mistake}: {input}");

    let days = || input.lines().filter(|line| line.contains(' '));
    (right.out.lines().count(), days().count(), days().map(|day| day.matches('1').count()).sum())
}

#[test]
fn a_correct_program_passes_with_crlf_and_trailing_spaces() {
    stress(&Desk::new(), "crlf", "1").exits(0).prints("").says("data sets passed");
}

#[test]
fn each_mistake_in_the_rules_is_found_and_shrunk() {
    let mistakes = "one-more-day every-corner first-day last-day never-stays one-square diagonal \
                    dry-start-strict dry-start-lax dry-end-strict dry-end-lax";
    for mistake in mistakes.split(' ') {
        let (sets, days, festivals) = finds(mistake, "wrong answer");
        assert!(
            sets == 1 && days <= 14 && festivals <= 20,
            "{mistake}: {days} days, {festivals} festivals"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn barely_feasible_calendars_find_a_table_that_overlaps_the_next_days() {
    let program = shell_words::quote(&CONTESTANT);
    let stress = format!("stress --seed 1 --sets 4000 --timeout 60 -- {program} overlap");
    Desk::new().run(&stress).exits(1).says("wrong answer");
}

#[test]
fn leftover_state_takes_two_data_sets() {
    assert!(matches!(finds("leftover", "keeps its value"), (2, _, 0..=20)));
}

#[test]
fn a_table_one_day_short_takes_the_longest_calendar() {
    assert_eq!(finds("short-table", "crash"), (1, 365, 0));
    assert!(matches!(finds("short-table-silent", "wrong answer"), (1, 365, 0..=20)));
}

#[cfg(unix)]
#[test]
fn other_failures_are_named() {
    let desk = Desk::new();
    let smallest = format!("1\n{}0\n0\n", "0 ".repeat(15));
    desk.run("stress --timeout 0.2 -- sleep 60")
        .exits(1)
        .prints(&smallest)
        .says("still running after 0.2 s")
        .says("to allow more time, use --timeout SECS");
    desk.run("stress -- echo yes")
        .exits(1)
        .prints(&smallest)
        .says("malformed output: line 1 is `yes`");
    desk.run("stress -- sh -c 'echo Answers:; echo input.txt is missing >&2'")
        .exits(1)
        .says("the program's output starts with:\n  | Answers:\nthe last lines of the program's error output:\n  | input.txt is missing")
        .says("opens a file by name");
    desk.run("stress -- head -c 3000000 /dev/zero").exits(1).says("the output has 1 MiB or more");
    desk.run("stress -- true")
        .exits(1)
        .prints(&smallest)
        .says("malformed output: expected one line");
    desk.run("stress -- ./no-such-program").refuses("cannot be started");
}

#[cfg(unix)]
#[test]
fn the_fixed_inputs_take_four_runs() {
    let desk = Desk::new();
    desk.write("count.sh", format!("echo >> runs; exec {}", shell_words::quote(WINDGOD)));
    desk.run("stress --duration 0.000000001 -- sh count.sh").exits(0);
    assert_eq!(desk.read("runs").len(), 4);
}

#[cfg(unix)]
#[test]
fn a_time_out_counts_only_on_one_data_set_and_after_the_short_calendars() {
    let desk = Desk::new();
    let hanging_past = |lines: usize, options: &str| {
        let windgod = shell_words::quote(WINDGOD);
        let script = format!(
            "cat > in; [ $(wc -l < in) -gt {lines} ] && sleep 60; exec {windgod} in {options}"
        );
        desk.write("slow.sh", script);
        desk.run("stress --duration 0.000000001 --timeout 2 -- sh slow.sh")
    };
    hanging_past(400, "").exits(0);
    hanging_past(360, "--max-dry 7").exits(1).says("wrong answer");
}
