//! An UNSAT result from outside is printed as 0 only if the built-in solver finds no plan.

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
fn only_a_result_that_the_search_cannot_decide_is_unchecked() {
    let desk = Desk::new();
    assert_eq!(desk.feed("decode sample.in - --set 3", "UNSAT").exits(0).prints("0\n").err, "");

    let chessboard = "--grid 3x11 --cloud 1x1 --max-step 1 --max-dry 32";
    desk.generate("hard.in", &format!("--days 34 --density 0 {chessboard}"));
    let decode = format!("decode hard.in - {chessboard}");
    desk.feed(&decode, "UNSAT").exits(0).prints("0\n").says("the UNSAT result is unchecked");
    desk.write("any.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    desk.write("any.drat", "0\n");
    (desk.feed(&format!("{decode} --cnf any.cnf --proof any.drat --json"), "UNSAT").exits(0))
        .shows("\"checked\":false")
        .says("your formula is unchecked");
}
