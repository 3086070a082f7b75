//! Tests that windgod prints 0 for an external solver's UNSAT result only if there is evidence for
//! that result, or if the user has chosen to trust the solver.

use serde_json::json;

use crate::support::*;

#[test]
fn no_result_formula_or_proof_makes_a_feasible_calendar_print_0() {
    let desk = Desk::new();
    desk.write("unsat", "s UNSATISFIABLE\n");
    desk.write("wrong.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    desk.write("right.drat", "0\n");
    for (seed, days) in [(1, 1), (2, 7), (3, 45), (4, 400)] {
        desk.generate(
            "ok.in",
            &format!("--days {days} --seed {seed} --kind planted --density 0.5"),
        );
        desk.run("encode ok.in -o right.cnf").exits(0);
        for (options, cause) in [
            ("", "the solver is wrong"),
            ("--cnf right.cnf", "the solver is wrong"),
            ("--cnf wrong.cnf", "the formula is wrong"),
            ("--cnf wrong.cnf --proof right.drat", "the formula is wrong"),
            ("--proof right.drat", "proof is rejected"),
        ] {
            desk.run(&format!("decode ok.in unsat {options}")).exits(1).prints("?\n").says(cause);
        }
    }
    let decode = "decode ok.in unsat --cnf wrong.cnf --proof right.drat --json";
    let found = desk.run(decode).exits(1).json().remove(0);
    assert_eq!(json!([found["feasible"], found["checked"]]), json!([null, false]));
}

#[test]
#[cfg(unix)]
fn a_solver_that_always_reports_unsat_is_right_only_on_infeasible_calendars() {
    let (desk, solver) = (Desk::new(), "--solver-cmd 'echo s UNSATISFIABLE'");
    (desk.run(&format!("sample.in {solver}")).exits(1))
        .prints("0\n?\n0\n?\n")
        .says("data set 2: the solver is wrong");
    let rows =
        desk.run(&format!("crosscheck sample.in --encoding tight {solver} --json")).exits(1).json();
    let verdicts = rows.iter().skip(1).step_by(3).map(|row| &row["feasible"]);
    assert_eq!(json!(verdicts.collect::<Vec<_>>()), json!([false, null, false, null]));
}

#[test]
fn a_result_for_other_rules_is_refused() {
    let (desk, rules) = (Desk::new(), "--grid 10x10 --max-dry 30");
    desk.generate("wide.in", &format!("--days 40 --density 0 {rules}"));
    for option in ["", "--trust-solver"] {
        let run = desk.feed(&format!("decode wide.in - {rules} {option}"), "UNSAT");
        run.exits(1).prints("?\n").says("the calendar has a legal plan");
    }
}

#[test]
fn a_result_that_the_search_cannot_decide_needs_the_users_trust() {
    let desk = Desk::new();
    assert_eq!(desk.feed("decode sample.in - --set 3", "UNSAT").exits(0).prints("0\n").err, "");

    let chessboard = "--grid 5x11 --cloud 1x1 --max-step 1 --max-dry 54";
    desk.generate("hard.in", &format!("--days 56 --density 0 {chessboard}"));
    desk.write("unsat", "UNSAT\n");
    desk.write("any.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    desk.write("any.drat", "0\n");
    let solver = shell_words::quote(&printing("unsat")).into_owned();
    let commands = [
        "decode hard.in unsat --cnf any.cnf --proof any.drat".to_owned(),
        format!("solve hard.in --solver-cmd {solver}"),
        "decode hard.in unsat".to_owned(),
    ];
    for command in &commands[..by_tier(1, 3)] {
        let command = format!("{command} {chessboard}");
        desk.run(&command).exits(3).prints("?\n").says("--trust-solver");
        desk.run(&format!("{command} --trust-solver")).exits(0).prints("0\n").says("unchecked");
    }
    if cfg!(feature = "thorough") {
        let crosscheck = format!("crosscheck hard.in {chessboard} --cnf any.cnf --solver varisat");
        desk.run(&crosscheck).exits(3).shows("not every infeasible verdict has evidence");
    }
}

#[test]
#[cfg(unix)]
fn in_a_crosscheck_a_solver_has_the_whole_time_and_a_slow_dp_is_skipped() {
    let (desk, rules) = (Desk::new(), "--grid 8x8 --max-step 6 --max-dry 40");
    desk.generate("long.in", &format!("--days 600 --density 0 {rules}"));
    let options = "--encoding direct --solver-cmd 'sleep 60' --timeout 0.05 --json";
    let run = desk.run(&format!("crosscheck long.in {rules} {options}"));
    assert!(run.json()[1]["ms"].as_f64().unwrap() >= 49.0, "{run:?}");
    assert!(!run.err.contains("the DP"), "{run:?}");
}
