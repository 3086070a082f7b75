//! Tests the command `count`, and the comments that tell a model counter which variables to count.

use itertools::Itertools;
use serde_json::json;

use crate::support::*;

#[test]
fn each_data_set_gets_its_count_and_its_plans_pass_check() {
    let desk = Desk::new();
    let counts = desk.run("count sample.in --json").exits(0).json();
    let is_zero = counts.iter().map(|set| set["count"].as_str().unwrap() == "0").collect_vec();
    assert_eq!(is_zero, [true, false, true, false]);

    let listed = desk.run("count sample.in --set 4 --list 3").exits(0).out;
    let (count, plans) = listed.split_once('\n').unwrap();
    assert_eq!((json!(count), plans.lines().unique().count()), (counts[3]["count"].clone(), 3));
    for plan in plans.lines() {
        desk.feed("check sample.in - --set 4", plan).exits(0);
    }
}

#[test]
fn fixed_positions_limit_the_count_and_the_list() {
    let desk = Desk::new();
    desk.run("count --days 2 --fix 2:!6,2:!2 --fix 2:!5,2:!7 --list 9")
        .exits(0)
        .prints("1\n6 10\n");
    let none = desk.run("count --days 7 --fix 2:1 --list 1 --json").exits(0);
    assert_eq!(none.json(), [json!({"set": 1, "days": 7, "count": "0", "plans": []})]);
    desk.run("count sample.in --fix 3:1").refuses("data set 1: --fix 3:1: the calendar ends");
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn past_the_dps_limit_there_is_no_count_but_still_a_list() {
    let run = Desk::new().run("count --days 60 --grid 6x6 --max-step 5 --max-dry 30 --list 2");
    let out = run.exits(2).says("the DP stopped at its limit").out;
    assert_eq!((out.lines().next(), out.lines().count()), (Some("?"), 3));
}

#[test]
fn too_many_days_are_refused_before_any_is_counted() {
    Desk::new().run("count --days 10001").exits(2).prints("?\n").says("at most 10000 days");
    Desk::new().run("count --days 10000 --grid 2x2").exits(0).prints("1\n");
}

#[test]
fn a_counters_count_is_compared_with_ours() {
    let desk = Desk::new();
    let count = |output| {
        desk.write("output", output);
        let counter = shell_words::quote(&printing("output")).into_owned();
        desk.run(&format!("count --days 8 --json --solver-cmd {counter}"))
    };
    let same = count("c s exact arb int 1200\n").exits(0).says("the same count");
    assert_eq!(same.json()[0]["solver_count"], "1200");
    count("s mc 3008\n").exits(1).says("counts 3008, but there are 1200 plans").says("estimate");
    count("c s approx arb int 1216\n").exits(3).says("its count is an estimate");
    count("c s exact double int 1201\n").exits(1);
    desk.write("output", "c s exact double prec-sci 3.12498e+08");
    let counter = format!("--solver-cmd {}", shell_words::quote(&printing("output")));
    desk.run(&format!("count --days 21 {counter}"))
        .exits(3)
        .says("the counter prints a rounded count");
    desk.run(&format!("count --days 8 {counter} --encoding slack")).exits(1).says("projection");
    let wide = desk.run(&format!("count --days 2 {counter} --grid 9x9")).exits(1);
    assert!(!wide.err.contains("projection"));
    let none = count("s SATISFIABLE\n").exits(3).says("gave no count").json().remove(0);
    assert_eq!(json!([none["count"], none["solver_count"]]), json!(["1200", null]));
}

#[test]
fn only_a_formula_with_auxiliary_variables_is_projected() {
    let desk = Desk::new();
    desk.generate("day.in", "--days 1 --density 0");
    let projected = desk.run("encode day.in --amo sequential").exits(0);
    let projected = projected.shows("c t pmc\np cnf 17 25\n").out;
    assert!(projected.ends_with(" 0\nc p show 1 2 3 4 5 6 7 8 9 0\n"), "{projected}");
    assert!(!desk.run("encode day.in").exits(0).out.contains("c p show"));
}

#[test]
fn the_projection_is_the_last_line_for_a_calendar_of_any_length() {
    let desk = Desk::new();
    for days in [7, 1420] {
        desk.generate("empty.in", &format!("--days {days} --density 0"));
        let out = desk.run("encode empty.in --amo product").exits(0).out;
        let line = out.lines().filter(|line| line.starts_with("c p show")).exactly_one().unwrap();
        assert_eq!(line, format!("c p show {} 0", (1..=9 * days).format(" ")));
        assert_eq!(out.lines().last(), Some(line));
    }
}

#[test]
#[cfg(unix)]
fn a_counter_that_prints_for_ever_is_stopped_and_the_error_suggests_its_quiet_options() {
    let run = Desk::new().run(&format!("count --days 1 --solver-cmd 'yes {}'", "v".repeat(999)));
    run.exits(3).says("printed more than 256 MiB").says("`clasp -n 0 -q`");
}

#[test]
#[ignore = "needs pyganak, picosat and clasp"]
fn real_counters_count_the_plans_and_not_the_models() {
    let desk = Desk::new();
    desk.copy_folder("encodings/examples", ".");
    let count = "count --days 8 --encoding slack --solver-cmd 'python3 ganak.py {}'";
    desk.run(count).exits(0).prints("1200\n");
    desk.run(&format!("{count} --fix 3:1,5:!6")).exits(0).says("the same count");
    for counter in ["picosat --all", "picosat --all -n {}", "clasp -n 0", "clasp -n 0 -q {}"] {
        for calendar in ["--days 8", "--days 2 --grid 9x9", "--days 7 --max-step 1"] {
            desk.run(&format!("count {calendar} --solver-cmd '{counter}'")).exits(0);
        }
    }
    desk.run("count --days 8 --solver-cmd clasp").exits(3).says("gave no count");

    for (formula, count) in [
        ("p cnf 3 1\n1 2 0\n", 6),
        ("c p show 1 0\nc p show 4 0\np cnf 5 1\n1 2 0\n", 4),
        ("c p show 0\np cnf 2 1\n1 2 0\n", 1),
        ("p cnf 2 0\n", 4),
        ("p cnf 2 2\n1 0\n-1 0\n", 0),
    ] {
        desk.write("small.cnf", formula);
        Run::of(&mut desk.program("python3", "ganak.py small.cnf"))
            .shows(&format!("int {count}\n"));
    }
}
