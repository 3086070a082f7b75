//! `--constraints` and `--fix`.

use serde_json::json;

use crate::support::*;

/// Two empty days, which have 18 position variables. 11, 13, 14, 15 and 17 are day 2's legal ones.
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
    decode(moves, "5 14 -19 0").exits(1).prints("?\n").says("moves.cnf, line 3: the cloud moves");
    decode(moves, "5 14 0").exits(1).says("breaks a constraint: moves.cnf, line 4");
    decode("--fix 2:!2", "5 11 0").exits(1).says("breaks a constraint: --fix 2:!2");
    decode(moves, "UNSAT").exits(1).prints("?\n");
    decode(&format!("{moves} --fix 2:6"), "UNSAT").exits(0).prints("0\n");
}

#[test]
fn encode_shows_the_constraints_and_projects_them_away() {
    let desk = two_days();
    let encode = "encode two.in --constraints moves.cnf --constraints north.cnf --fix 2:!5";
    let dimacs = desk.run(encode).exits(0).shows(" 17 18 0\np cnf 20 ").shows("\n11 -20 0\n");
    let command = dimacs.out.split_once("c command: windgod ").unwrap().1.lines().next().unwrap();
    desk.run(command).prints(&dimacs.out);
    let text = desk.run(&format!("{encode} --format text")).exits(0).shows("\nconstraints\n");
    text.shows("¬at(2,6) ∨ aux(19)          -- moves.cnf, line 3: the cloud moves")
        .shows("-- --fix 2:!5");
}

#[test]
fn a_crosscheck_skips_the_dp_and_says_why() {
    let run =
        two_days().run("crosscheck two.in --solver varisat --constraints moves.cnf --fix 2:6");
    run.exits(0).shows("skipped, since the DP cannot take constraints").shows("All agree");
}

#[test]
fn what_cannot_honour_the_constraints_is_refused() {
    let desk = two_days();
    desk.write("map.cnf", "c var 1 at(2,6)\n-1 0");
    for (command, cause) in [
        ("solve two.in --solver dp --fix 2:6", "the DP cannot"),
        ("encode two.in --format wcnf --fix 2:6", "WCNF takes no constraints"),
        ("decode two.in - --cnf moves.cnf --fix 2:6", "cannot be used with"),
        ("crosscheck two.in --encoder-cmd x --constraints moves.cnf", "cannot be used with"),
        ("solve sample.in --constraints moves.cnf", "needs one data set"),
        ("solve --constraints -", "only one of the files"),
        ("solve two.in --constraints map.cnf", "must have every position"),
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
