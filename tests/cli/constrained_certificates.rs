//! Tests `prove` and `verify` with side constraints.

use itertools::Itertools;

use crate::support::*;

/// Returns constraints that allow at most `bound` moves in 9 days. The auxiliary variable of a day
/// is true if the cloud moves on that day, and a clause forbids each set of `bound + 1` such days.
fn at_most_moves(bound: usize) -> String {
    const POSITIONS: [usize; 9] = [1, 2, 3, 5, 6, 7, 9, 10, 11];
    let at = |day: usize, position: usize| 100 * day + position;
    let mut names = String::new();
    let mut clauses = Vec::new();
    for (day, position) in itertools::iproduct!(1..=9, POSITIONS) {
        names += &format!("c var {} at({day},{position})\n", at(day, position));
        if day > 1 {
            clauses.push(format!("-{} {} {day} 0", at(day - 1, position), at(day, position)));
        }
    }
    for days in (2..=9).combinations(bound + 1) {
        clauses.push(format!("-{} 0", days.iter().join(" -")));
    }
    format!("{names}p cnf 1000 {}\n{}\n", clauses.len(), clauses.join("\n"))
}

/// Returns a folder with a calendar of nine days and no festivals. A plan for it needs 5 moves: 2
/// to reach a corner, and 3 to visit the other corners.
fn nine_days() -> Desk {
    let desk = Desk::new();
    desk.generate("nine.in", "--days 9 --density 0");
    desk.write("four.cnf", at_most_moves(4));
    desk.write("five.cnf", at_most_moves(5));
    desk
}

#[test]
fn both_halves_of_an_optimum_verify_only_under_their_own_bound() {
    let desk = nine_days();
    for encoding in ENCODINGS {
        let prove = format!("prove nine.in --encoding {encoding}");
        desk.run(&format!("{prove} --constraints four.cnf --out-dir no")).exits(0).prints("0\n");
        desk.run(&format!("{prove} --constraints five.cnf --out-dir yes")).exits(0).prints("1\n");

        let verify = |words: &str| desk.run(&format!("verify nine.in {words}"));
        verify("no --constraints four.cnf").exits(0).shows("0, verified");
        verify("yes --constraints five.cnf").exits(0).shows("satisfies the constraints");
        verify("no --constraints five.cnf").exits(1).shows("made for other constraints");
        verify("yes --constraints four.cnf").exits(1).shows("made for other constraints");
        verify("no").exits(1).shows("made for side constraints, but none are given");
        verify("yes").exits(0).shows("1, verified: the plan is legal\n");
    }
    // The values of the auxiliary variables are in comments, so `check` can still read the plan
    // file.
    desk.run("check nine.in yes/set-001.plan --constraints five.cnf").exits(0);
    let without_values = desk.read("yes/set-001.plan").replace("# auxiliary", "#");
    desk.write("yes/set-001.plan", without_values);
    desk.run("verify nine.in yes --constraints five.cnf").exits(1).shows("it breaks five.cnf");
}

#[test]
fn a_refutation_of_fixed_positions_has_only_their_days() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 500 --density 0");
    desk.run("prove long.in --fix 9:6,300:1,301:11 --out-dir no").exits(0).prints("0\n");
    assert!(desk.read("no/set-001.cnf").contains("format 3\nc days 300-301\n"));
    desk.run("verify long.in no --fix 301:11,300:1").exits(0);
    desk.run("verify long.in no --fix 9:6,300:1").exits(1).shows("made for other constraints");
}

#[test]
fn constraints_that_contradict_each_other_have_a_certificate() {
    let desk = nine_days();
    let no_position = "c var 9 at(2,6)\np cnf 9 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0";
    for file in [no_position, "p cnf 0 1\n0"] {
        desk.feed("prove nine.in --constraints - --out-dir no", file).exits(0).prints("0\n");
        desk.feed("verify nine.in no --constraints -", file).exits(0);
    }
}

#[test]
fn a_certificate_that_needs_no_constraint_is_in_an_earlier_format() {
    let desk = Desk::new();
    desk.run("prove sample.in --fix 1:6 --out-dir proofs").exits(0).prints(SAMPLE_ANSWERS);
    assert!(desk.read("proofs/set-002.plan").starts_with("# windgod certificate format 1\n"));
    desk.run("prove sample.in --set 3 --fix 7:6 --out-dir three").exits(0);
    assert!(desk.read("three/set-003.cnf").starts_with("c windgod certificate format 2\n"));
}

#[test]
fn a_proof_may_not_define_a_variable_of_the_constraints() {
    let desk = nine_days();
    desk.write("one.cnf", "p cnf 83 1\n82 83 0\n");
    std::fs::create_dir(desk.path("forged")).unwrap();
    let header = "c windgod certificate format 3\nc days 1-1\nc constraints 1\np cnf 83 1";
    desk.write("forged/set-001.cnf", format!("{header}\n82 83 0\n"));
    desk.write("forged/set-001.drat", "-82 0\n-83 0\n0\n");
    desk.write("forged/set-001.lrat", "2 -82 0 0\n3 -83 0 0\n4 0 2 3 1 0\n");
    let run = desk.run("verify nine.in forged --constraints one.cnf");
    run.exits(1).shows("variable 82 is not new");
}

#[test]
fn certificates_stored_in_format_3_still_verify() {
    let desk = Desk::new();
    desk.copy_folder("tests/fixtures/certificates-format-3", "stored");
    let verify = "verify stored/calendars.in stored --constraints stored/constraints.cnf";
    let run = desk.run(&format!("{verify} --fix 2:!5")).exits(0);
    run.shows("1: 0, verified").shows("2: 1, verified");
    desk.run(verify).exits(1).shows("1: rejected");
}
