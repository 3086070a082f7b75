//! Tests a user's own formula with `study`, `crosscheck`, `explore` and `decode`.

use serde_json::json;

use crate::encoder::{encode, student};
use crate::support::*;

fn encoder(command: &str) -> String {
    format!("--encoder-cmd {}", shell_words::quote(command))
}

/// Returns the CSV lines that `run` printed, without their first `skipped` columns. Those columns
/// name the formula, so they differ between a built-in formula and a file.
fn figures(run: Run, skipped: usize) -> Vec<String> {
    let row = |line: &str| line.splitn(skipped + 1, ',').last().unwrap().to_owned();
    run.exits(0).out.lines().map(row).collect()
}

#[test]
fn our_own_formula_given_back_has_the_same_sizes_propagation_and_strength() {
    let desk = Desk::new();
    for encoding in ENCODINGS {
        let ours = format!("--encoding {encoding} --amo sequential");
        desk.run(&format!("encode sample.in --set 4 {ours} --names -o f.cnf")).exits(0);
        let both = |study: &str| {
            [&ours, "--cnf f.cnf"].map(|formula| {
                desk.run(&format!("study {study} sample.in --set 4 {formula} --csv"))
            })
        };

        let [ours, theirs] = both("sizes").map(|run| figures(run, 2));
        assert_eq!((&ours[1], ours.last()), (&theirs[1], theirs.last()));
        let [ours, theirs] = both("propagate --fix 2:7").map(|run| figures(run, 0));
        assert_eq!(ours, theirs);
        let conclusion =
            |row: &String| row.split(",line").next().unwrap().split('"').nth(1).map(String::from);
        let [ours, theirs] = both("propagate --steps")
            .map(|run| figures(run, 0).iter().map(conclusion).collect::<Vec<_>>());
        assert_eq!(ours, theirs);
        let counts =
            |rows: Vec<String>| rows[1].split(',').take(5).map(String::from).collect::<Vec<_>>();
        let [ours, theirs] = both("strength --walks 200").map(|run| counts(figures(run, 2)));
        assert_eq!(ours, theirs);
    }
}

#[test]
fn strength_ranks_the_encodings_and_its_command_shows_a_missed_dead_end() {
    let desk = Desk::new();
    let run = desk.run("study strength --days 14 --csv").exits(0);
    let rows: Vec<_> =
        csv::Reader::from_reader(run.out.as_bytes()).records().map(Result::unwrap).collect();
    let seen: Vec<usize> = rows.iter().map(|row| row[3].parse().unwrap()).collect();
    assert!(seen[0] < seen[1] && seen[1] < seen[3] && rows[3][2] == rows[3][3], "{seen:?}");

    let missed = rows[1][7].strip_prefix("windgod ").unwrap();
    desk.run(missed).exits(0).shows("no conflict");
    desk.run(&missed.replace("tight", "slack")).exits(0).shows("no plan has the fixed positions");
    desk.run(&format!("{missed} --encoding slack"))
        .exits(0)
        .shows("day  tight")
        .shows("slack: Propagation ends in a");
}

#[test]
fn auxiliaries_have_their_names_and_clauses_their_lines_and_comments() {
    let desk = Desk::new();
    let map = "c var 7 at(1,1)\nc var -7 at(1,2)\nc var 9 west(1, 1)\n";
    desk.write("own.cnf", format!("{map}p cnf 9 2\nc the start #007 <b>\n9 0\n-9 7 7 0\n"));
    let rules = "--grid 1x2 --cloud 1x1 --start 1 --cnf own.cnf";
    desk.run(&format!("study propagate --days 1 {rules} --steps"))
        .exits(0)
        .shows("west(1, 1)")
        .shows("line 7: the start #007 <b>");
    desk.run(&format!("study sizes --days 1 {rules} --csv"))
        .exits(0)
        .shows("own.cnf,,total,2,2,4\n");

    desk.write("own.cnf", format!("{map}p cnf 9 3\n9 0\n-9 7 0\nc a festival\n-7 0\n"));
    let steps =
        desk.feed(&format!("study proof - {rules} --json"), "1 10 0").exits(0).json().remove(0);
    let clauses: Vec<_> =
        steps["steps"].as_array().unwrap().iter().map(|step| &step["clause"]).collect();
    assert!(
        [json!([9]), json!([-9, 7]), json!([-7])].iter().all(|rule| clauses.contains(&rule)),
        "{steps}"
    );
}

#[test]
fn a_wrong_formula_is_blamed_with_the_audit_to_run() {
    let desk = Desk::new();
    let (strict, lax) = (encoder(&encode("--max-step 1")), encoder(&encode("--max-dry 7")));
    for (command, formula) in [
        ("study proof sample.in --set 2", &strict),
        ("study proof sample.in --set 3", &lax),
        ("study strength sample.in --set 2", &strict),
        ("study propagate sample.in --set 2", &strict),
        ("crosscheck sample.in --set 2 --solver varisat", &strict),
        ("crosscheck sample.in --set 3 --solver varisat", &lax),
        ("explore sample.in --set 2 -o page.html", &strict),
    ] {
        let run = desk.run(&format!("{command} {formula}")).exits(1).says("the formula is wrong");
        assert!(!run.out.contains("no legal plan") && !run.out.contains("no plan"), "{run:?}");
        let audit =
            run.err.split_once("to see the fault: windgod ").unwrap().1.lines().next().unwrap();
        desk.run(audit).exits(1).says("does not encode the rules correctly");
    }
    assert!(desk.read("page.html").contains("This formula is wrong"));
    desk.run(&format!("study threshold --days 7 --density 0 --sets 1 {strict}"))
        .exits(1)
        .says("| windgod audit - ");
}

#[test]
#[cfg(unix)]
fn a_lying_solver_is_not_taken_for_a_fault_of_the_formula() {
    let desk = Desk::new();
    for lie in ["echo UNSAT", "echo v 5 0; echo s SATISFIABLE"] {
        desk.write("liar.sh", lie);
        let options = format!("--solver-cmd 'sh liar.sh' {} --json", encoder(&encode("--names")));
        let run = desk.run(&format!("crosscheck sample.in --set 2 {options}")).exits(1);
        assert!(
            run.json()[1]["error"].is_string() && !run.err.contains("formula is wrong"),
            "{run:?}"
        );
    }
    desk.run("crosscheck sample.in --solver varisat --encoder-cmd false").exits(1).says("crash");
    desk.run("study sizes --days 1 --encoder-cmd false").exits(1).says("false: crash");
    desk.run("study sizes --days 1 --cnf nowhere").refuses("nowhere: cannot read the file");
}

#[test]
#[ignore = "needs cadical, and python3 with PySAT"]
fn rain_variables_and_a_binary_code_go_through_every_command() {
    let desk = Desk::new();
    for style in ["rain", "binary"] {
        let own = encoder(&student(style));
        let run = |command: &str| desk.run(&format!("{command} {own}")).exits(0);
        run("study sizes --days 14").shows("student.py");
        run("study propagate --days 7 --fix 2:1").shows("no plan has the fixed positions");
        run("study proof sample.in").shows("data set 2: feasible").shows("there is no legal plan");
        run("study strength --days 14 --encoding tight").shows("student.py");
        run("explore sample.in --set 3 -o -").shows("student.py");
        run("crosscheck sample.in --solver cadical --certify --encoding tight")
            .shows("All agree on 4");
        run("study threshold --density 0,0.9 --sets 2 --encoding tight --csv")
            .shows("\n0.9,0,2,0,0.000,");
    }
}

#[test]
fn decode_checks_a_model_against_the_file_even_if_it_is_partial() {
    let desk = Desk::new();
    desk.generate("day.in", "--days 1 --density 0");
    let decode = |clauses: &str, model: &str| {
        desk.write("f.cnf", format!("5 0\n{clauses}"));
        desk.feed("decode day.in - --cnf f.cnf", format!("SAT\n{model} 0"))
    };
    decode("-5 0", "5").exits(1).prints("?\n").says("clause 2 false");
    decode("10 0", "5 -10").exits(1).says("clause 2 false");
    decode("-5 10 0 -10 11 0 -11 -5 0", "5").exits(1).says("leaves variables out");
    decode("10 11 0 10 -11 0", "5 -10").exits(1).says("leaves variables out");
    decode("4 0", "5").exits(1).says("leaves variables out");
    decode("-5 10 0 -10 11 0", "5").exits(0).prints("1\n");
    decode("10 11 0", "5 -10").exits(0).prints("1\n");
}

#[test]
fn a_file_that_names_other_rules_gets_a_warning() {
    let desk = Desk::new();
    desk.run("encode sample.in --set 4 --max-dry 7 -o f.cnf").exits(0);
    let differ =
        "the rules differ: the formula is for `--max-dry 7`, but the options say `--max-dry 6`";
    for command in ["audit", "crosscheck --solver varisat", "study proof", "explore -o -"] {
        desk.run(&format!("{command} sample.in --set 4 --cnf f.cnf")).says(differ);
    }
    let audit = "audit sample.in --set 4 --cnf f.cnf";
    desk.run(audit).exits(1).shows(differ);
    assert_eq!(
        desk.run(&format!("{audit} --json")).json()[0]["cause"],
        format!("line 2: {differ}")
    );
    assert_eq!(desk.run(&format!("{audit} --max-dry 7")).exits(0).err, "");
}

#[test]
fn explore_goes_on_without_one_of_several_encoders() {
    let desk = Desk::new();
    let (crashes, right) = (encoder(&encode("--no-such-option")), encoder(&encode("")));
    desk.run(&format!("explore --days 8 {crashes} -o page.html")).exits(1).says("crash");
    assert!(!desk.path("page.html").exists());
    desk.run(&format!("explore --days 8 {crashes} {right} -o page.html")).exits(1).says("crash");
    let page = desk.read("page.html");
    assert_eq!(page.matches(" data-encoding=").count(), ENCODINGS.len() + 1);
    assert!(!page.contains("no-such-option"));
}

#[test]
fn threshold_gives_an_encoders_warning_once() {
    let other_rules = encoder(&encode("--max-dry 9"));
    let run = Desk::new().run(&format!("study threshold --days 3 --sets 2 {other_rules}")).exits(0);
    assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
}
