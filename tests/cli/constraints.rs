//! Tests the options `--constraints` and `--fix`.

use serde_json::json;

use crate::support::*;

/// Returns a folder with a calendar of two days and no festivals. It has 18 position variables. The
/// variables 11, 13, 14, 15 and 17 are the positions that the cloud can reach on day 2.
fn two_days() -> Desk {
    let desk = Desk::new();
    desk.generate("two.in", "--days 2 --density 0");
    desk.write("moves.cnf", "p cnf 19 2\nc the cloud moves\n-14 19 0\n-19 0\n");
    desk.write("stays.cnf", "p cnf 19 2\n14 -19 0\n19 0\n");
    desk.write("north.cnf", "p cnf 19 2\n11 -19 0\n19 0\n");
    desk
}

#[test]
fn each_file_has_its_own_auxiliary_variables_on_every_encoding() {
    let desk = two_days();
    for encoding in ENCODINGS {
        let solve =
            format!("two.in --encoding {encoding} --amo sequential --constraints moves.cnf");
        let found = desk.run(&format!("{solve} --constraints north.cnf --json")).exits(0);
        assert_eq!((&found.json()[0]["plan"], &found.err[..]), (&json!([6, 2]), ""));
        for more in ["--constraints stays.cnf", "--fix 2:6", "--fix 2:6 --certify"] {
            let run = desk.run(&format!("{solve} {more}")).exits(0).prints("0\n");
            run.says("no legal plan satisfies the constraints");
        }
    }
    desk.feed("two.in --constraints -", "1 -1 0 0").exits(0).prints("0\n");
}

#[test]
fn decode_names_the_constraint_that_a_legal_plan_breaks() {
    let desk = two_days();
    let decode = |options: &str, result| desk.feed(&format!("decode two.in - {options}"), result);
    let moves = "--constraints moves.cnf";
    decode(moves, "5 11 0").exits(0).prints("1\n");
    for model in ["5 14 -19 0", "5 14 0"] {
        let run = decode(moves, model).exits(1).prints("?\n");
        run.says("breaks a constraint: moves.cnf, line 4: the cloud moves");
    }
    // This model is for a formula that had the two files in the opposite order, so the values of
    // the auxiliary variables 19 and 20 are swapped. `decode` must still accept the model's plan.
    decode(&format!("{moves} --constraints north.cnf"), "5 11 19 -20 0").exits(0).prints("1\n");
    decode("--fix 2:!2", "5 11 0").exits(1).says("breaks a constraint: --fix 2:!2");
    decode(moves, "UNSAT").exits(1).prints("?\n");
    decode(&format!("{moves} --fix 2:6"), "UNSAT").exits(0).prints("0\n");
}

#[test]
fn encode_shows_the_constraints_and_projects_them_away() {
    let desk = two_days();
    let encode = "encode two.in --constraints moves.cnf --constraints north.cnf --fix 2:!5";
    let dimacs =
        desk.run(encode).exits(0).shows("\np cnf 20 ").shows(" 17 18 0\n").shows("\n11 -20 0\n");
    let command = dimacs.out.split_once("c command: windgod ").unwrap().1.lines().next().unwrap();
    desk.run(command).prints(&dimacs.out);
    let text = desk.run(&format!("{encode} --format text")).exits(0).shows("\nconstraints\n");
    text.shows("¬at(2,6) ∨ aux(19)          -- moves.cnf, line 3: the cloud moves")
        .shows("-- --fix 2:!5");
}

#[test]
fn a_crosscheck_skips_the_dp_and_says_why() {
    let options = "--solver varisat --constraints moves.cnf --fix 2:6 --timeout 600";
    let run = two_days().run(&format!("crosscheck two.in {options}")).exits(0);
    let run =
        run.shows("skipped, because the DP does not support side constraints").shows("All agree");
    let row = run.out.lines().find(|line| line.starts_with("dp")).unwrap();
    assert_eq!(row.split_whitespace().collect::<Vec<_>>(), ["dp", "0", "0.0", "-"]);
}

/// These constraints put the cloud at 3 on day 3, and at 9 or 11 on day 7. Variable 2 is an
/// auxiliary variable, whose value chooses between 9 and 11.
const NAMED: &str = "c var 70 at(3,3)\nc var 1 at(7,9)\nc var 500 at(7,11)\np cnf 500 3\n\
    70 0\n2 1 0\n-2 500 0\n";

fn assert_agrees_with_the_named_file(run: &Run) {
    for answer in run.json() {
        let plan = &answer["plan"];
        assert!(plan[2] == 3 && (plan[6] == 9 || plan[6] == 11), "{run:#?}");
    }
}

fn several_lengths() -> Desk {
    let desk = Desk::new();
    let empty = |days: usize| format!("{days}\n{}", format!("{}\n", "0 ".repeat(16)).repeat(days));
    desk.write("all.in", [empty(7), empty(14), empty(365), "0".into()].concat());
    desk.write("named.cnf", NAMED);
    desk
}

#[test]
fn a_named_file_means_the_same_for_every_length() {
    let desk = several_lengths();
    for encoding in ENCODINGS {
        let solve = format!("all.in --encoding {encoding} --constraints - --json");
        let run = desk.feed(&solve, NAMED).exits(0);
        assert_eq!((run.json().len(), &run.err[..]), (3, ""));
        assert_agrees_with_the_named_file(&run);
    }
    let too_short = "data set 1: line 3: at(7,11): the days are 1 to 1";
    desk.run("sample.in --constraints named.cnf").refuses(too_short);

    // A file's variable map may give its position variables the same numbers as windgod does. In
    // such a file, an auxiliary variable needs a name if windgod uses its number for a position
    // variable. Here, windgod uses 127 for a position variable in the calendar of 365 days.
    desk.write("ours.cnf", "c var 5 at(1,6)\nc var 127 a(1)\np cnf 127 2\n-5 127 0\n127 0\n");
    let run = desk.run("all.in --constraints ours.cnf").exits(0).prints("1\n1\n1\n");
    run.says("line 2: variable 127 is read as an auxiliary variable because of its name");
}

#[test]
fn a_file_whose_meaning_is_not_certain_is_refused() {
    let desk = several_lengths();
    for (file, cause) in [
        ("c\nc var 126 a(1)\n126 0", "line 2: this comment seems to give a variable a name"),
        (
            "c variable (d-1)*9 + rank + 1\nc var 126 a(1)\n126 0",
            "line 2: variable 126 is named as an auxiliary variable",
        ),
        ("c var 9 at(2,2)\nc var 9 a(1)\n9 0", "line 2: variable 9 is named as an auxiliary"),
        ("c var 5 at(1,6)\np cnf 14 2\n5 0\n-14 0", "line 4: variable 14 has no name"),
        (
            "c calendar: days 7, festivals 0\n5 0",
            "line 1: the file is for a calendar with `days 7`",
        ),
        ("c calendar: days 14, festivals 2\n5 0", "with `festivals 2`, but the given calendar has"),
        ("c\nc rules: --grid 5x5\n5 0", "line 2: the rules differ"),
        ("p cnf 27 3\n5 0", "line 1: the header declares 3 clauses, but the file has 1"),
    ] {
        desk.feed("all.in --set 2 --constraints -", file).refuses(cause);
    }
    desk.write("soft.WCNF", "1 5 0\n");
    desk.run("all.in --set 2 --constraints soft.WCNF").refuses("weights would be read as literals");

    let run = desk.feed("all.in --set 2 --constraints -", "p cnf 14 1\n5 0\n-14 0").exits(0);
    run.says("the header declares 1 clauses, but the file has 2");
    for (encoding, names) in itertools::iproduct!(ENCODINGS, ["", "--names"]) {
        let exported =
            desk.run(&format!("encode all.in --set 2 --encoding {encoding} {names}")).out;
        let run = desk.feed("all.in --set 2 --constraints -", exported).exits(0).prints("1\n");
        assert_eq!(run.err, "");
    }
}

#[test]
fn a_file_with_names_of_its_own_is_never_read_in_our_numbering() {
    let desk = two_days();
    let solve = |comments: &str| {
        desk.feed("two.in --constraints - --certify", format!("{comments}\np cnf 2 1\n1 0"))
    };
    for near_miss in ["c 1 at[2,5]", "c at(2,5) <-> 1", "c var 1 At(2,5)", "c 1 at_2_5"] {
        solve(near_miss).refuses("line 1: this comment seems to name a position variable");
        solve(&format!("c var 2 at(2,6)\n{near_miss}")).refuses("Write `c var 17 at(3,6)`");
    }
    for near_miss in ["c at (2,5) = 1", "c 1 <-> at 2 5"] {
        solve(&format!("c var 2 at(2,6)\n{near_miss}")).refuses("seems to name a position");
    }
    for name in [
        "c1 x[3]",
        "c is_north 1",
        "c 1 x[3]",
        "c north <-> 1",
        "c var 1 north",
        "c var -1 north",
        "c var 99 far",
    ] {
        solve(name).refuses("it has no line such as `c var 17 at(3,6)`");
    }
    let long_introduction = "This file is for the second homework of the course. ".repeat(10);
    solve(&format!("c {long_introduction} Variable 1 means north."))
        .refuses("a numbering of its own");
    solve("c The cloud is at 1 on day 1.\nc day 1").exits(0).prints("0\n");
    solve("c command line: cnfgen -S 1 kcolor 3 gnp 5 .5").exits(0).prints("0\n");
    solve("c var 1 at(2,5)\nc variable 1 puts the cloud at 5").exits(0).prints("1\n");
    solve("c var 1 at(2,5)\nc north <-> 2").exits(0).prints("1\n");
}

#[test]
fn a_term_that_z3_has_not_converted_is_refused_and_the_audit_gives_the_same_advice() {
    let desk = two_days();
    for operator in ["at-most", "=>", "true"] {
        desk.write("z3.cnf", format!("p cnf 2 2\n1 0\n2 0\nc 1 at(2,5)\nc 2 {operator}\n"));
        desk.run("two.in --constraints z3.cnf").refuses("'bit-blast', 'tseitin-cnf'");
        desk.run("audit two.in --cnf z3.cnf").exits(1).says("'bit-blast', 'tseitin-cnf'");
    }
}

#[test]
fn a_term_that_no_clause_uses_is_harmless() {
    let file = "p cnf 2 1\n1 0\nc 2 false\nc 1 at(2,5)\n";
    assert_eq!(two_days().feed("two.in --constraints -", file).exits(0).prints("1\n").err, "");
}

#[test]
fn a_named_auxiliary_variable_with_only_one_sign_gets_a_warning() {
    let desk = two_days();
    let solve = |name: &str, clauses: &str| {
        let file = format!("c var 1 at(2,6)\n{name}\np cnf 2 3\n-1 0\n{clauses}");
        desk.feed("two.in --constraints -", file).exits(0).prints("1\n")
    };
    solve("c var 2 rain(3,1)", "2 0\n2 1 0").says("`rain(3,1)` rule out no plan");
    solve("c 2 rain", "2 0\n2 1 0").says("`rain` rule out no plan");
    assert_eq!(solve("c var 2 rain(3,1)", "2 0\n-2 -1 0").err, "");
}

#[test]
fn the_search_for_a_files_warnings_runs_no_solver() {
    let desk = two_days();
    // A solver would take far too long to refute these pigeonhole clauses. A plan that stays at 6
    // satisfies the file without any search.
    desk.write("pigeons.cnf", pigeons_unless("at(2,6)", 20));
    let run = desk.feed("check two.in - --constraints pigeons.cnf", "6 6").exits(0);
    assert_eq!(run.err, "");
}

#[test]
fn an_infeasible_verdict_names_the_constraints_that_conflict() {
    let desk = two_days();
    desk.generate("weeks.in", "--days 21 --density 0");
    let run = desk.run("weeks.in --fix 2:5,3:1,4:11,20:6").exits(0).prints("0\n");
    run.says("satisfies the constraints; --fix 3:1 and --fix 4:11 together rule out every plan\n");
    let files = "--constraints north.cnf --constraints stays.cnf --constraints moves.cnf";
    desk.run(&format!("two.in --fix 1:6 {files}"))
        .says("; north.cnf and stays.cnf together rule out every plan\n");
    desk.run("two.in --fix 1:6,2:1").says("; --fix 2:1 alone rules out every plan\n");
}

#[test]
fn a_file_that_its_auxiliary_variables_satisfy_gets_a_warning() {
    let desk = two_days();
    // Among the literals of auxiliary variables, at first only -19 is pure: its negation is in no
    // clause. Removing the clause of -19 makes -20 pure, and then -21 becomes pure in the same way.
    let run = desk.feed("two.in --constraints -", "p cnf 21 3\n-19 20 0\n-20 21 -14 0\n-21 -5 0");
    run.exits(0).prints("1\n").says("rules out no plan");
    assert_eq!(desk.run("two.in --constraints moves.cnf").exits(0).err, "");
}

#[test]
fn constraints_keep_the_default_method_and_are_not_blamed_for_the_calendar() {
    let desk = Desk::new();
    desk.generate("hopeless.in", &format!("--days 60 --density 0 {PIGEONHOLE_RULES}"));
    desk.write("clause.cnf", "p cnf 100 1\n-26 -100 0\n");
    for options in ["--fix 1:13", "--constraints clause.cnf", "--fix 60:1 --certify"] {
        let run =
            desk.run(&format!("hopeless.in {PIGEONHOLE_RULES} {options}")).exits(0).prints("0\n");
        assert_eq!(run.err, "note: data set 1: the calendar itself has no legal plan\n");
    }
}

#[test]
fn a_try_of_a_formula_that_is_too_large_is_not_an_error() {
    let desk = Desk::new();
    let rules = "--grid 5x5 --cloud 1x1 --max-dry 24 --max-step 1 --start 2";
    desk.generate("long.in", &format!("--days 100000 --density 0 {rules}"));
    let run = desk.feed(&format!("long.in {rules} --constraints -"), "p cnf 27 1\n-26 -27 0");
    run.exits(0).prints("0\n");
}

#[test]
fn a_clause_on_a_few_days_does_not_need_the_whole_formula() {
    let desk = Desk::new();
    let rules = "--grid 8x8 --cloud 1x1 --max-dry 99999 --max-step 1 --start 1";
    // The whole formula for this many days would exceed the limit on literals.
    desk.generate("long.in", &format!("--days 25000 --density 0 {rules}"));
    let solve = format!("long.in {rules} --encoding direct --constraints - --certify --json");
    let at_either =
        |day: usize| format!("c var 1 at({day},37)\nc var 2 at({day},38)\np cnf 2 1\n1 2 0");
    let run = desk.feed(&solve, at_either(20000)).exits(0);
    let position = &run.json()[0]["plan"][19999];
    assert!(position == 37 || position == 38, "{position}");
    // The cloud cannot reach either position by day 2, because both are more than one move from the
    // start.
    desk.feed(&solve, at_either(2)).exits(0).shows(r#""feasible":false"#);
}

#[test]
fn check_and_study_proof_name_the_constraints_that_they_use() {
    let desk = two_days();
    let check = |plan| desk.feed("check two.in - --constraints moves.cnf --fix 2:!5", plan);
    check("6 2").exits(0).prints("The plan is legal, and satisfies the constraints.\n");
    check("6 6").exits(1).shows("breaks a constraint: moves.cnf, line 4");
    check("6 5").exits(1).shows("breaks a constraint: --fix 2:!5");
    check("6 1").exits(1).shows("breaks a rule on day 2");

    let proof = desk.run("study proof two.in --constraints moves.cnf --fix 2:6").exits(0);
    let proof = proof.shows("(moves.cnf, line 3: the cloud moves)").shows("(--fix 2:6)");
    proof.shows("no legal plan satisfies the constraints");
    desk.run("study proof sample.in --set 3 --fix 7:6").exits(0).shows("there is no legal plan");
}

#[test]
#[ignore = "needs cadical"]
fn a_named_file_gives_right_plans_through_cadical_by_hand() {
    let desk = several_lengths();
    for (encoding, set) in itertools::iproduct!(ENCODINGS, 1..=3) {
        let options = format!("--set {set} --constraints named.cnf");
        desk.run(&format!("encode all.in {options} --encoding {encoding} -o f.cnf")).exits(0);
        let result = Run::of(&mut desk.program("cadical", "-q f.cnf")).exits(10).out;
        let run = desk.feed(&format!("decode all.in - {options} --json"), result).exits(0);
        assert_eq!(run.json().len(), 1);
        assert_agrees_with_the_named_file(&run);
    }
}

#[test]
fn what_cannot_honour_the_constraints_is_refused() {
    let desk = two_days();
    for (command, cause) in [
        ("solve two.in --solver dp --fix 2:6", "the DP does not support"),
        ("encode two.in --format wcnf --fix 2:6", "WCNF output does not support side constraints"),
        ("decode two.in - --cnf moves.cnf --fix 2:6", "cannot be used with"),
        ("crosscheck two.in --encoder-cmd x --constraints moves.cnf", "cannot be used with"),
        ("solve sample.in --constraints moves.cnf", "the data sets have different lengths"),
        ("solve --constraints -", "only one of the files"),
        ("study proof two.in --cnf moves.cnf --fix 2:6", "cannot be used with"),
        (
            "explain two.in --constraints moves.cnf",
            "`solve`, `encode`, `decode`, `crosscheck`, `study proof`, `check`, `prove`, `verify`",
        ),
        ("check two.in - --certify", "no option --certify; it belongs to `solve`, `crosscheck`"),
        ("solve two.in --constraints nowhere.cnf", "nowhere.cnf"),
    ] {
        desk.run(command).refuses(cause);
    }
}

#[test]
#[ignore = "needs minisat and cadical"]
fn other_solvers_get_the_constraints() {
    let desk = two_days();
    for solver in ["minisat", "cadical --certify"] {
        let solve = format!("two.in --solver {solver} --encoding slack --constraints moves.cnf");
        desk.run(&format!("{solve} --constraints north.cnf")).exits(0).prints("1\n");
        desk.run(&format!("{solve} --constraints stays.cnf")).exits(0).prints("0\n");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs cadical, and python3 with PySAT"]
fn the_lessons_script_gives_its_other_options_to_solve() {
    let desk = Desk::new();
    desk.copy_folder("encodings/examples", "examples");
    let rules = "--grid 1x4 --cloud 1x2 --max-step 1 --max-dry 3";
    desk.generate("strip.in", &format!("--days 4 --density 0 {rules}"));
    for options in ["--timeout 600 --certify", "--solver-cmd 'cadical -q {}'", "--fix 2:1"] {
        let script = format!("python3 examples/fewest_moves.py strip.in {rules} {options}");
        crate::manual::shell_in(&desk, &script).exits(0).shows("the optimum is 3");
    }
}
