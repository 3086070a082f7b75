//! Tests the commands `solve`, `check` and `generate`.

use serde_json::json;

use crate::support::*;

#[test]
fn the_sample_is_answered_however_it_is_asked() {
    let desk = Desk::new();
    for arguments in [
        "",
        "-",
        "solve",
        "sample.in",
        "solve sample.in --encoding direct",
        "--solver dp",
        "--whole",
        "--whole --certify --encoding slack",
        "--timeout 1e300",
    ] {
        assert_eq!(
            desk.feed(arguments, desk.read("sample.in")).exits(0).prints(SAMPLE_ANSWERS).err,
            ""
        );
    }
}

#[test]
fn json_has_the_promised_keys_and_a_plan_that_check_accepts() {
    let desk = Desk::new();
    desk.run("sample.in --json --set 3")
        .prints("{\"set\":3,\"days\":7,\"feasible\":false,\"plan\":null}\n");
    let answer = &desk.run("sample.in --json").exits(0).json()[3];
    assert_eq!(
        (&answer["set"], &answer["days"], &answer["feasible"]),
        (&json!(4), &json!(15), &json!(true))
    );
    let plan = answer["plan"].to_string().replace(['[', ']'], "");
    desk.feed("check sample.in - --set 4", plan).exits(0).prints("The plan is legal.\n");
}

#[test]
fn check_names_the_first_broken_rule() {
    let desk = Desk::new();
    let check = |plan| desk.feed("check sample.in - --set 2", plan);
    check("\u{feff}6 5 1 # on to the east\r\n3 11 9 10\r\n").exits(0);
    check("6 6 6 6 6 6 6")
        .exits(1)
        .shows("day 2: at 6 the cloud rains on the festival in village 7");
    check("6 5").exits(1).shows("day 3: the plan's length is 2");
    check("6\n5 17").refuses("line 2, day 3: `17` is not a village");
    desk.run("check sample.in sample.in").refuses("--set");
    desk.run("check - -").refuses("standard input");
}

#[test]
fn output_is_the_same_whatever_the_number_of_jobs() {
    let desk = Desk::new();
    desk.generate("many.in", &format!("--days 150 --sets {} --density 0.07", by_tier(16, 40)));
    for format in ["", "--json"] {
        let alone = desk.run(&format!("many.in {format} --jobs 1")).exits(0).out;
        desk.run(&format!("many.in {format} --jobs 7")).prints(&alone);
    }
    desk.run("many.in").prints(&desk.run("many.in --solver dp").out).shows("0").shows("1");
}

#[test]
fn a_time_out_stops_the_work_and_other_data_sets_are_still_answered() {
    let desk = Desk::new();
    let empty = |days| format!("{days}\n{}", format!("{}\n", "0".repeat(25)).repeat(days));
    desk.write("hard.in", empty(24) + &empty(2) + "0\n");
    let run = |options| {
        desk.run(&format!("hard.in {PIGEONHOLE_RULES} --encoding tight --timeout 0.5 {options}"))
            .exits(3)
    };
    run("").prints("?\n1\n").says("data set 1: no answer");
    assert_eq!(run("--json").json()[0]["feasible"], json!(null));
}

#[test]
fn with_no_encoding_named_a_pigeonhole_is_answered_and_explained() {
    let desk = Desk::new();
    let rules = "--grid 4x4 --cloud 1x1 --max-dry 14";
    desk.generate("hard.in", &format!("--days 100 --density 0 {rules}"));
    desk.run(&format!("hard.in {rules}")).exits(0).prints("0\n");
    desk.run(&format!("generate --days 100 --kind planted {rules}")).refuses("day 15");
    (desk.run(&format!("explain hard.in {rules}")).exits(0))
        .shows("two of these 16 villages at once:\n    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16.\n")
        .shows("days 1–15.\n  That takes 16 different days, but this period has only 15 days.");
    let known = desk.run(&format!("explain hard.in {rules} --json")).json();
    assert_eq!(known[0]["count"]["useful_days"], 15);
}

#[test]
fn huge_rule_values_cost_nothing() {
    let desk = Desk::new();
    for options in [
        "--encoding direct",
        "--encoding tight",
        "--encoding counter",
        "--encoding slack",
        "--solver dp",
    ] {
        let huge = "--max-dry 99999999999999999999999 --max-step 18446744073709551615";
        desk.run(&format!("sample.in {huge} {options}")).exits(0).prints("0\n1\n1\n1\n");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let desk = Desk::new();
    for arguments in [
        "sample.in --plan",
        "encode sample.in --set 4",
        "generate --days 9",
        "explain sample.in",
        "study sizes --days 9 --csv",
        "completions bash",
        "man",
        "solve sample.in --set 1 --svg -",
    ] {
        assert_eq!(desk.run_unread(arguments).exits(0).err, "");
    }
}

#[test]
fn a_closed_pipe_keeps_the_status_reached() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 24 --density 0 {PIGEONHOLE_RULES}"));
    desk.write("plan", "6 6");
    desk.write("result", "s SATISFIABLE\nv 1 2 0\n");
    let solver = format!("--solver-cmd {}", shell_words::quote(&printing("result")));
    desk.write("lax.cnf", "p cnf 63 0\n");
    let hopeless = format!("{PIGEONHOLE_RULES} --encoding tight --timeout 0.1");
    for (arguments, code) in [
        (format!("solve sample.in {solver}").as_str(), 1),
        (&format!("solve sample.in --set 1 {solver} --svg -"), 1),
        (&format!("crosscheck sample.in {solver}"), 1),
        ("decode sample.in result --set 2", 1),
        ("check sample.in plan --set 2", 1),
        ("audit sample.in --set 2 --cnf lax.cnf", 1),
        ("verify sample.in tmp", 1),
        (&format!("solve hard.in {hopeless}"), 3),
        (&format!("explain hard.in {hopeless}"), 3),
        (&format!("study threshold --days 24 --density 0 --sets 1 {hopeless}"), 3),
    ] {
        assert!(!desk.run_unread(arguments).exits(code).err.contains("pipe"));
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Desk::new().run(&format!("completions {shell}")).exits(0).shows("crosscheck");
    }
}

#[test]
fn the_man_page_has_every_command_and_its_options() {
    let page = Desk::new().run("man").exits(0).shows(".TH windgod 1").shows("EXIT STATUS");
    page.shows(".SH \"WINDGOD STUDY PROPAGATE\"").shows(r"\-\-fix");
}

#[test]
fn generated_calendars_have_the_answers_of_their_kind() {
    let desk = Desk::new();
    for rules in ["", "--grid 3x5 --max-step 3 --max-dry 7 --start 1"] {
        desk.generate(
            "planted.in",
            &format!("--days 50 --sets 3 --density 0.6 --kind planted {rules}"),
        );
        desk.run(&format!("planted.in {rules}")).prints("1\n1\n1\n");
        desk.generate("edge.in", &format!("--days 50 --sets 4 --density 0 --kind edge {rules}"));
        desk.run(&format!("edge.in {rules}")).prints("0\n1\n0\n1\n");
    }
    desk.run("generate --days 9 --kind planted --max-step 1")
        .refuses("no feasible calendar of this length: even with no festivals, day 7");
    desk.run("generate --days 1 --kind edge").refuses("at least 2");
    desk.run("generate --days 1000001").refuses("1000000");
    desk.run("generate --days 5 --density 1.5").refuses("--density");
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn the_whole_formula_is_solved_where_that_is_asked_for() {
    let desk = Desk::new();
    // By default, windgod solves one block of consecutive days at a time. The first block is
    // unsatisfiable, so that method ends at once. The formula for all the days would exceed the
    // limit on literals.
    let rules = "--grid 16x16 --cloud 1x1 --max-step 0 --max-dry 0 --encoding direct";
    desk.generate("long.in", "--days 1600 --density 0 --grid 16x16");
    desk.run(&format!("long.in {rules}")).exits(0).prints("0\n");
    desk.run(&format!("long.in {rules} --whole")).exits(2).says("100000000 literals");
}

#[test]
fn crosscheck_has_a_row_for_the_blocks_unless_a_solver_is_named() {
    let desk = Desk::new();
    let solvers = |options: &str| {
        let crosscheck = format!("crosscheck sample.in --set 4 --encoding tight --json {options}");
        let rows = Run::of(desk.program(WINDGOD, &crosscheck).env("PATH", "tmp")).exits(0).json();
        json!(rows.iter().map(|row| [&row["solver"], &row["variables"]]).collect::<Vec<_>>())
    };
    assert_eq!(solvers(""), json!([["varisat", 135], ["varisat-blocks", null], ["dp", null]]));
    assert_eq!(solvers("--solver varisat"), json!([["varisat", 135], ["dp", null]]));
}

#[cfg(windows)]
#[test]
fn a_batch_file_can_read_the_formula_and_write_the_result() {
    let desk = Desk::new();
    let script = "@type %1 > seen.cnf\r\n@echo SAT> %2\r\n@echo 5 13 19 30 45 52 62 0 >> %2\r\n";
    desk.write("solver.bat", script);
    desk.run(r"solve sample.in --set 2 --solver-cmd '.\solver.bat {} {result}'").prints("1\n");
    assert!(desk.read("seen.cnf").contains("p cnf"));
}
