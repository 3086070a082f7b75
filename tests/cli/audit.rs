//! What `audit` reports. What it finds is tested beside its code.

use crate::support::*;

fn audit_of(encode_options: &str) -> Run {
    let desk = Desk::new();
    let formula = desk.run(&format!("encode sample.in --set 2 {encode_options}")).exits(0).out;
    desk.feed("audit sample.in --set 2 --cnf -", formula)
}

#[test]
fn a_right_formula_is_exact() {
    audit_of("--encoding counter")
        .exits(0)
        .shows("sound: proved")
        .shows("complete: proved")
        .shows("exact");
}

#[test]
fn a_lax_formula_is_shown_a_plan_and_its_rule() {
    audit_of("--max-dry 7").exits(1).shows("sound: no").shows("a dry spell may last only 6");
}

#[test]
fn a_strict_formula_is_shown_a_plan_and_its_clause() {
    audit_of("--max-step 1").exits(1).shows("complete: no").shows(", line ").shows("¬at(");
}

#[test]
fn a_sample_is_never_called_a_proof() {
    let desk = Desk::new();
    desk.generate("empty.in", "--days 14 --density 0");
    let report = desk.run("audit empty.in --encoding counter").exits(0).out;
    let complete = report.split_once("complete: ").unwrap().1;
    assert!(
        complete.starts_with("sampled")
            && !complete.contains("proved")
            && !complete.contains("exact")
    );
}

#[test]
fn an_infeasible_calendar_shows_little() {
    Desk::new().run("audit sample.in --set 3").exits(0).shows("the audit shows little");
}

#[test]
fn a_malformed_file_refuses_by_line() {
    let desk = Desk::new();
    desk.feed("audit sample.in --set 2 --cnf -", "p cnf 63 1\n\n1 x 0\n").refuses("line 3");
    desk.feed("audit sample.in --set 2 --cnf -", "p cnf 9 0\n")
        .exits(1)
        .says("take 63")
        .shows("nowhere");
}

#[test]
fn a_fault_on_an_infeasible_calendar_is_still_a_fault() {
    let desk = Desk::new();
    let formula = desk.run("encode sample.in --set 3 --max-dry 7").out;
    let report = desk.feed("audit sample.in --set 3 --cnf -", formula).exits(1).shows("sound: no");
    assert!(report.out.ends_with("The formula does not say what the rules say.\n"));
}

#[test]
fn a_time_out_keeps_the_half_that_is_settled() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 24 --density 0 {HOPELESS}"));
    let audit = format!("audit hard.in {HOPELESS} --timeout 2 --cnf -");
    desk.feed(&audit, "p cnf 600 0\n").exits(1).shows("sound: no").shows("complete: not settled");
}
