//! Tests the commands `prove` and `verify`.

use std::fs;

use crate::support::*;

fn proved() -> Desk {
    let desk = Desk::new();
    desk.run("prove sample.in --out-dir proofs").exits(0).prints(SAMPLE_ANSWERS);
    desk
}

#[test]
fn each_answer_gets_its_files() {
    let desk = proved();
    let names = "set-001.cnf set-001.drat set-001.lrat set-002.plan set-003.cnf set-003.drat set-003.lrat set-004.plan";
    assert_eq!(desk.list("proofs").join(" "), names);
    desk.run("verify sample.in proofs")
        .exits(0)
        .shows("data set 3: 0, verified")
        .shows("data set 4: 1, verified");
}

#[test]
fn certificates_stored_in_each_format_still_verify() {
    let desk = Desk::new();
    desk.copy_folder("tests/fixtures/certificates-format-2", "counted");
    let verify = "verify counted/calendars.in counted --grid 1x4 --cloud 1x1 --max-step 3";
    desk.run(&format!("{verify} --max-dry 3"))
        .exits(0)
        .shows("1: 0, verified")
        .shows("2: 1, verified");
    desk.run(&format!("{verify} --max-dry 4")).exits(1).shows("1: rejected");

    desk.copy_folder("tests/fixtures/certificates-format-1", "stored");
    desk.run("verify sample.in stored").exits(0);
}

#[test]
fn in_format_1_the_formula_and_each_proof_are_checked_separately() {
    let desk = Desk::new();
    desk.copy_folder("tests/fixtures/certificates-format-1", "stored");
    let another_second_clause = desk.read("stored/set-001.cnf").replacen("\n-1 0\n", "\n-3 0\n", 1);
    for (name, forgery, flaw) in [
        ("set-001.cnf", another_second_clause.as_str(), "clause 2 differs"),
        ("set-003.drat", "", "set-003.drat: the proof ends without the empty clause"),
        ("set-003.lrat", "9999 0 1 0\n", "set-003.lrat: step 1"),
    ] {
        let path = format!("stored/{name}");
        let genuine = desk.read(&path);
        desk.write(&path, forgery);
        desk.run("verify sample.in stored").exits(1).shows(flaw);
        desk.write(&path, genuine);
    }
}

#[test]
fn a_missing_cut_or_swapped_file_is_rejected() {
    let desk = proved();
    for name in desk.list("proofs") {
        let (path, set) = (format!("proofs/{name}"), &name[6..7]);
        let whole = desk.read(&path);
        let twin = name.replace(
            set,
            match set {
                "1" => "3",
                "3" => "1",
                "2" => "4",
                _ => "2",
            },
        );
        let rejected = || {
            desk.run("verify sample.in proofs").exits(1).shows(&format!("data set {set}: rejected"))
        };

        fs::remove_file(desk.path(&path)).unwrap();
        rejected();
        desk.write(&path, &whole[..whole.len().saturating_sub(3)]);
        rejected();
        desk.write(&path, desk.read(&format!("proofs/{twin}")));
        rejected();
        desk.write(&path, whole);
    }
}

#[test]
fn a_true_proof_of_another_formula_is_rejected() {
    let desk = proved();
    fs::remove_file(desk.path("proofs/set-002.plan")).unwrap();
    desk.write("proofs/set-002.cnf", "c windgod certificate format 1\np cnf 1 2\n1 0\n-1 0\n");
    desk.write("proofs/set-002.lrat", "3 0 1 2 0\n");
    desk.write("proofs/set-002.drat", "0\n");
    desk.run("verify sample.in proofs --set 2").exits(1).shows("not this calendar's formula");
}

#[test]
fn a_proof_that_skips_its_steps_is_rejected() {
    let desk = Desk::new();
    desk.generate("empty.in", "--days 7 --density 0");
    for (name, forgery, flaw) in
        [("drat", "0\n", "not the LRAT proof's step"), ("lrat", "9999 0 1 0\n", "no conflict")]
    {
        desk.run(&format!("prove empty.in --max-step 1 --out-dir {name}")).exits(0).prints("0\n");
        desk.write(&format!("{name}/set-001.{name}"), forgery);
        desk.run(&format!("verify empty.in {name} --max-step 1")).exits(1).shows(flaw);
    }
}

#[test]
fn the_rules_come_from_the_command_line_alone() {
    let desk = Desk::new();
    desk.run("prove sample.in --out-dir proofs --max-step 1").exits(0).prints("0\n0\n0\n0\n");
    desk.run("verify sample.in proofs --max-step 1").exits(0);
    desk.run("verify sample.in proofs").exits(1).shows("data set 2: rejected");

    desk.run("prove sample.in --out-dir proofs").exits(0).says("removed");
    desk.run("verify sample.in proofs").exits(0);
}

#[test]
fn a_later_format_is_named() {
    let desk = proved();
    desk.write(
        "proofs/set-002.plan",
        desk.read("proofs/set-002.plan").replace("format 1", "format 4"),
    );
    desk.run("verify sample.in proofs").exits(1).shows("certificate format 4");
}

#[test]
fn a_refutation_that_needs_the_counting_argument_gets_a_certificate() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 30 --density 0 {PIGEONHOLE_RULES}"));
    assert_eq!(
        desk.run(&format!("prove hard.in {PIGEONHOLE_RULES} --out-dir proofs"))
            .exits(0)
            .prints("0\n")
            .err,
        ""
    );
    assert!(
        desk.read("proofs/set-001.cnf")
            .starts_with("c windgod certificate format 2\nc days 1-24\n")
    );
    desk.run(&format!("verify hard.in proofs {PIGEONHOLE_RULES}")).exits(0);
    desk.run(&format!("verify hard.in proofs {}", PIGEONHOLE_RULES.replace("23", "25"))).exits(1);
}

#[test]
fn a_time_out_leaves_no_part_of_a_certificate() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 24 --density 0 {PIGEONHOLE_RULES}"));
    desk.run(&format!(
        "prove hard.in {PIGEONHOLE_RULES} --encoding direct --out-dir proofs --timeout 0.2"
    ))
    .exits(3)
    .prints("?\n");
    assert_eq!(desk.list("proofs"), [""; 0]);
}

#[test]
fn files_that_are_not_certificates_are_neither_removed_nor_checked() {
    let desk = Desk::new();
    desk.run("encode sample.in --set 2 --out-dir d").exits(0);
    let own = ["d/set-002.cnf", "d/set-002.drat", "d/set-003.plan"];
    desk.write(own[1], "my proof");
    desk.write(own[2], "6 6 6");
    let before = own.map(|path| desk.read(path));
    desk.run("prove sample.in --out-dir d").exits(0);
    assert_eq!(own.map(|path| desk.read(path)), before);
    desk.run("verify sample.in d").exits(0);
}

#[test]
fn a_command_replaces_only_what_it_wrote_itself() {
    let (prove, encode) = ("prove sample.in --out-dir d", "encode sample.in --out-dir d");
    let text = &format!("{encode} --format text");
    for (first, replaced, second, named) in [
        (encode, Some("set-003.drat"), prove, "set-001.cnf"),
        (prove, None, encode, "set-001.cnf"),
        (prove, Some("set-003.drat"), prove, "set-003.drat"),
        (prove, Some("set-003.lrat"), prove, "set-003.lrat"),
        (prove, Some("set-004.plan"), prove, "set-004.plan"),
        (encode, Some("set-004.cnf"), encode, "set-004.cnf"),
        (text, Some("set-004.txt"), text, "set-004.txt"),
    ] {
        let desk = Desk::new();
        for _ in 0..2 {
            desk.run(first).exits(0);
        }
        if let Some(name) = replaced {
            desk.write(&format!("d/{name}"), "0\n");
        }
        // Remove this file, so that the test notices if the command writes it again.
        let _ = fs::remove_file(desk.path("d/set-002.plan"));
        let files =
            || desk.list("d").into_iter().map(|name| (desk.read(&format!("d/{name}")), name));
        let before: Vec<_> = files().collect();
        desk.run(second).refuses(named);
        assert_eq!(files().collect::<Vec<_>>(), before);
    }
}

#[test]
fn prove_removes_only_its_own_part_of_an_earlier_certificate() {
    let desk = Desk::new();
    desk.run("prove sample.in --set 2 --out-dir d --max-step 1").exits(0).prints("0\n");
    desk.write("d/set-002.drat", "my proof");
    desk.run("prove sample.in --set 2 --out-dir d").exits(0).prints("1\n");
    assert_eq!(desk.read("d/set-002.drat"), "my proof");
    desk.run("verify sample.in d --set 2").exits(0);
}

#[test]
fn files_from_a_longer_input_get_a_warning() {
    for command in ["prove", "encode"] {
        let desk = Desk::new();
        desk.generate("two.in", "--days 1 --sets 2");
        desk.run(&format!("{command} sample.in --out-dir d")).exits(0);
        desk.run(&format!("{command} two.in --out-dir d"))
            .exits(0)
            .says("starting with set-003.cnf");
        let again = desk.run(&format!("{command} sample.in --set 2 --out-dir d")).exits(0);
        assert!(!again.err.contains("keeps"));
    }
}

#[test]
fn a_path_that_is_not_a_folder_is_bad_usage() {
    let desk = Desk::new();
    for folder in ["nowhere", "sample.in"] {
        assert_eq!(
            desk.run(&format!("verify sample.in {folder}")).exits(2).prints("").err.lines().count(),
            1
        );
    }
    desk.run("verify sample.in -").refuses("`-` (a folder cannot come from standard input)");
    desk.run("prove sample.in --out-dir -").refuses("cannot be standard output");
}
