//! Tests that windgod reads proofs, models and formulas in the forms that other tools write, or
//! says why it cannot.

use serde_json::json;

use crate::certify::{PIGEONS, desk_with_a_proof};
use crate::support::*;

fn decode(desk: &Desk, proof: impl AsRef<[u8]>) -> Run {
    desk.write("proof", proof);
    desk.run(&format!("decode pigeons.in unsat {PIGEONS} --cnf proofs/set-001.cnf --proof proof"))
}

#[test]
fn a_right_proof_is_accepted_under_a_title_or_as_lrat() {
    let desk = desk_with_a_proof();
    let (drat, lrat) = (desk.read("real.drat"), desk.read("proofs/set-001.lrat"));
    for title in ["o proof DRUP\n", "c Glucose\r\no proof DRUP\r\n", "%RUPD32 72 432      \n"] {
        decode(&desk, format!("{title}{drat}")).exits(0).prints("0\n");
        decode(&desk, format!("{title}0\n")).exits(1).says("rejected");
    }
    decode(&desk, &lrat).exits(0).prints("0\n");
    decode(&desk, lrat.trim_end().rsplit_once('\n').unwrap().0).exits(1).says("rejected");
}

#[test]
fn an_unsupported_proof_format_is_named_and_gives_no_verdict() {
    let desk = desk_with_a_proof();
    for (proof, name) in [
        (&b"o 1 5 0\na 2 5 0\n"[..], "the proof is in the format FRAT"),
        (b"d\x04\0a\xe2\x46\x03\0\x02\x0c\0", "the proof is in binary LRAT"),
        (b"pseudo-Boolean proof version 2.0\n", "the proof's first step is neither DRAT nor LRAT"),
        (b"BZh91AY&SY\x8f\0", "the proof's first step is neither DRAT nor LRAT"),
    ] {
        let run = decode(&desk, proof).exits(3).prints("?\n").says(name).says("ask the solver for");
        assert!(!run.err.contains("rejected"));
    }
    desk.run("sample.in --certify --solver cryptominisat5").refuses("writes FRAT");
}

#[test]
fn a_dpr_proof_is_unreadable_and_not_wrong() {
    let desk = desk_with_a_proof();
    // In the proof format DPR, a lemma is followed by an assignment that justifies it. Here the
    // lemma is `-1 -11`, and the rest of its line is that assignment.
    let run = decode(&desk, "-1 -11 -1 -11 2 10 0\n0\n").exits(3).prints("?\n");
    assert!(!run.says("step 1, line 1: the lemma repeats").says("DPR").err.contains("rejected"));
}

#[test]
fn a_verdict_may_be_a_bare_word_in_either_case() {
    let desk = Desk::new();
    let decode = |set, result: &str| desk.feed(&format!("decode sample.in - --set {set}"), result);
    for word in ["SATISFIABLE", "sat", "Sat"] {
        decode(2, &format!("{word}\n5 13 19 30 45 52 62\n")).exits(0).prints("1\n");
        decode(2, &format!("{word}\n5 13 19 30 45 52 61 0\n")).exits(1).prints("?\n");
    }
    decode(3, "unsat\n").exits(0).prints("0\n");
    decode(2, "unsat\n").exits(1).prints("?\n");
    decode(2, "unknown\n").exits(3).prints("?\n");
}

#[test]
fn an_enumeration_of_the_models_is_named_and_is_not_an_unsat_result() {
    let models = ["5 13 19 30 45 52 62 0", "5 13 19 30 45 52 63 0"];
    for before in ["", "v ", "SAT\n", "sat\n", "s SATISFIABLE\nv "] {
        let result = format!("{before}{}\n{before}{}\nUNSAT\n", models[0], models[1]);
        Desk::new().feed("decode sample.in - --set 2", result).refuses("is an enumeration");
    }
}

#[test]
fn weighted_cnf_is_named_as_a_formula_and_as_constraints() {
    let desk = Desk::new();
    desk.write("unsat", "UNSAT\n");
    for format in ["wcnf", "wcnf2022"] {
        desk.run(&format!("encode sample.in --set 2 --format {format} -o f.cnf")).exits(0);
        for command in [
            "solve sample.in --constraints",
            "audit sample.in --cnf",
            "decode sample.in unsat --cnf",
        ] {
            desk.run(&format!("{command} f.cnf --set 2")).exits(2).says("weighted CNF (WCNF)");
        }
    }
}

#[test]
fn a_short_or_split_string_of_digits_is_a_model() {
    let desk = Desk::new();
    desk.generate("one.in", "--days 1 --density 0");
    for lines in ["v 000010000\n", "v 0000\nv 1000\nv 0\n"] {
        desk.feed("decode one.in -", format!("s OPTIMUM FOUND\n{lines}")).exits(0).prints("1\n");
    }
}

#[test]
fn json_says_that_an_answer_was_checked_where_a_check_was_asked_for() {
    let desk = desk_with_a_proof();
    let checked = |command: &str| desk.run(command).json()[0].get("checked").cloned();
    assert_eq!(checked("sample.in --set 3 --json"), None);
    assert_eq!(checked("sample.in --set 3 --json --certify"), Some(json!(true)));
    assert_eq!(checked("sample.in --set 2 --json --certify"), Some(json!(true)));
    let decode = format!("decode pigeons.in unsat {PIGEONS} --cnf proofs/set-001.cnf --json");
    assert_eq!(checked(&decode), None);
    assert_eq!(checked(&format!("{decode} --proof real.drat")), Some(json!(true)));
    desk.write("empty", "");
    assert_eq!(checked(&format!("{decode} --proof empty")), Some(json!(false)));
}

#[test]
#[ignore = "needs picosat, cryptominisat5 and z3"]
fn each_of_debians_solvers_certifies_or_gets_an_error_that_says_why_not() {
    let desk = desk_with_a_proof();
    let certify = |solver: &str| desk.run(&format!("pigeons.in {PIGEONS} --certify {solver}"));
    certify("--solver picosat").exits(0).prints("0\n");
    certify("--solver-cmd 'picosat -R {proof} {}'").exits(0).prints("0\n");
    certify("--solver-cmd 'cryptominisat5 --verb 0 {} {proof}'")
        .exits(3)
        .says("the proof is in the format FRAT");
    let z3 = certify("--solver-cmd 'z3 -dimacs sat.drat.file={proof} {}'");
    // The proofs of current z3 versions are invalid, but the test must also pass if a later version
    // writes a valid proof.
    assert!(z3.out == "0\n" || z3.exits(3).err.contains("known to be invalid"));
}
