//! Tests the reports of `windgod audit`. The tests in `src/audit/tests` check which faults it
//! finds.

use serde_json::json;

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
    audit_of("--max-dry 7").exits(1).shows("sound: no").shows("the dry limit is 6");
}

#[test]
fn a_strict_formula_is_shown_a_plan_and_its_clause() {
    audit_of("--max-step 1").exits(1).shows("complete: no").shows(", line ").shows("¬at(");
}

#[test]
fn slack_is_proved() {
    Desk::new()
        .run("audit --days 12 --encoding slack")
        .exits(0)
        .shows("complete: proved. Each legal plan extends");
}

#[test]
#[ignore = "takes a minute"]
fn a_sample_never_passes() {
    // The audit must prove that the formula is complete, which means that it allows every legal
    // plan. For `slack` on 25 villages, that is a pigeonhole problem, and is too hard for the
    // solver.
    let rules = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 30";
    let run = Desk::new().run(&format!("audit --days 31 {rules} --encoding slack --json")).exits(3);
    let grade = run.json().remove(0);
    assert_eq!(
        json!([grade["complete"], grade["passed"], grade["fault"], grade["sampled"]]),
        json!([null, false, "not judged", true])
    );
}

#[test]
fn an_infeasible_calendar_shows_little() {
    Desk::new().run("audit sample.in --set 3").exits(0).shows("the audit shows little");
    let found = Desk::new().run("audit sample.in --set 3 --json").exits(0).json().remove(0);
    assert!(found["complete"] == true && found["feasible"] == false);
}

#[test]
fn a_malformed_file_refuses_by_line() {
    let desk = Desk::new();
    desk.feed("audit sample.in --set 2 --cnf -", "p cnf 63 1\n\n1 x 0\n").refuses("line 3");
    desk.feed("audit sample.in --set 2 --cnf -", "p cnf 9 0\n")
        .exits(1)
        .says("has 63 position variables")
        .shows("the cloud has no position");
}

#[test]
fn a_fault_on_an_infeasible_calendar_is_still_a_fault() {
    let desk = Desk::new();
    let formula = desk.run("encode sample.in --set 3 --max-dry 7").out;
    let report = desk.feed("audit sample.in --set 3 --cnf -", formula).exits(1).shows("sound: no");
    assert!(report.out.ends_with("The formula does not encode the rules correctly.\n"));
}

#[test]
fn a_time_out_keeps_the_verdict_on_soundness() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 24 --density 0 {PIGEONHOLE_RULES}"));
    // Variable 601 is the only position variable. If it is true, the clauses form a pigeonhole
    // problem, so the audit cannot decide in time whether the formula allows the legal plan. If it
    // is false, every clause is satisfied although the cloud has no position. So the formula is
    // unsound: it has a model that is not a legal plan.
    let hard = desk.run(&format!("encode hard.in {PIGEONHOLE_RULES}")).out;
    let guard = |line: &str| {
        format!(
            "{}{line}\n",
            if line.ends_with(" 0") && !line.starts_with('c') { "-601 " } else { "" }
        )
    };
    let formula = hard
        .replace("p cnf 600", "c var 601 at(1,1)\np cnf 601")
        .lines()
        .map(guard)
        .collect::<String>();
    desk.write("one.in", "1 0 0");
    let audit = "audit one.in --grid 1x1 --cloud 1x1 --timeout 2 --cnf -";
    desk.feed(audit, &formula).exits(1).shows("sound: no").shows("complete: not decided");
}

#[test]
fn the_time_limit_covers_the_audit_of_a_programs_formula() {
    let desk = Desk::new();
    let rules = format!("--days 24 {PIGEONHOLE_RULES}");
    desk.generate("hard.in", &format!("{rules} --density 0"));
    desk.run(&format!("encode hard.in {PIGEONHOLE_RULES} -o hard.cnf")).exits(0);
    // The formula's clauses state a pigeonhole problem over 600 variables. The audited calendar has
    // only one position, and the variable map gives it the new variable 601.
    desk.write("hard.cnf", format!("c var 601 at(1,1)\n{}", desk.read("hard.cnf")));
    let program = format!("--encoder-cmd '{}'", printing("hard.cnf"));
    (desk.run(&format!("audit --days 1 --grid 1x1 --cloud 1x1 {program} --timeout 2")).exits(3))
        .says("not decided in the time allowed");
}

const PAIR: &str = "--grid 1x2 --cloud 1x1 --start 1";

/// Runs `command` on `formula`, for two days without festivals on a grid of two villages. The cloud
/// starts on the first village.
fn on_a_pair(command: &str, formula: &str) -> Run {
    let desk = Desk::new();
    desk.write("pair.in", "2 00 00 0");
    desk.feed(&format!("{command} pair.in {PAIR} --cnf -"), formula)
}

#[test]
fn a_map_may_have_signs_several_literals_and_other_text() {
    let map = "c var 9 at(1,1) west\nc var -9 at(1,2)\nc var 7 wet(1,1)\r\nc var 4 -5 at(2, 1)\n";
    let formula = format!("{map}p cnf 9 3\n9 0\n4 5 0\n-4 -5 0\nc  var 5\tat(2,2)");
    assert_eq!(on_a_pair("audit", &formula).exits(0).shows("is exact").err, "");
    (on_a_pair("audit", &formula.replace("-4 -5 0", "-4 5 0")).exits(1))
        .shows("clause 3, line 8: -4 5 0  -- ¬at(2,1) ∨ at(2,2)");
}

/// A right formula for [`on_a_pair`], with the variables numbered in the reverse of windgod's
/// order.
const BACKWARDS: &str = "4 0 -3 0 1 2 0 -1 -2 0\n";

fn backwards_map(line: fn(usize, &str) -> String) -> String {
    let names = ["at(2,2)", "at(2,1)", "at(1,2)", "at(1,1)"];
    (1..).zip(names).map(|(number, name)| line(number, name) + "\n").collect()
}

#[test]
fn a_map_is_read_as_libraries_write_it() {
    let forms: [fn(usize, &str) -> String; 5] = [
        |number, name| format!("c {number} {name}"),
        |number, name| format!("c varname {number} {name}"),
        |number, name| format!("c var {number}: {name}"),
        |number, name| format!("c var {number} = {name}"),
        |number, name| format!("c var {number} {name}\nc {number} {name}"),
    ];
    for form in forms {
        let formula = format!("p cnf 4 4\n{BACKWARDS}{}", backwards_map(form));
        assert_eq!(on_a_pair("audit", &formula).exits(0).shows("is exact").err, "");
    }
}

#[test]
fn a_doubtful_map_gets_a_warning_that_names_the_line() {
    let map = backwards_map(|number, name| format!("c {name} is {number}"));
    (on_a_pair("audit", &format!("p cnf 4 4\n{BACKWARDS}{map}")).exits(1))
        .says("line 3: this comment seems to name a position but is not a line of a variable map, so it is ignored (the file has 4 such comments)")
        .says("`c var 17 at(3,6)`");
    let map = backwards_map(|number, name| format!("c var {} {name}", number + 1));
    (on_a_pair("audit", &format!("p cnf 4 4\n{BACKWARDS}{map}")).exits(1)).says(
        "line 6: the variable map names variable 5, which is in no clause; the formula has only 4",
    );
    assert_eq!(audit_of("--names --encoding slack").exits(0).err, "");
}

#[test]
fn a_file_that_strict_solvers_refuse_is_audited_with_a_warning() {
    let map = backwards_map(|number, name| format!("c var {number} {name}"));
    for (above, below, warning) in [
        ("p cnf 4 9\n", "", "line 1: the header declares 9 clauses, but the file has 4"),
        (
            "p cnf 2 4\n",
            "",
            "line 1: the file uses variable 4, but the header's number of variables is 2",
        ),
        ("", "", "line 5: expected the header"),
        ("p cnf 4 4\n", "%\n0\n", "line 7: the file ends in `%`"),
    ] {
        let run = on_a_pair("audit --json", &format!("{above}{map}{BACKWARDS}{below}"));
        let found = run.exits(0).says(warning).says("strict solvers will refuse").json().remove(0);
        let [only] = &found["warnings"].as_array().unwrap()[..] else { panic!("{found}") };
        assert!(only.as_str().unwrap().starts_with(warning) && found["complete"] == true);
    }
}

#[test]
fn a_position_with_no_line_is_never_taken() {
    (on_a_pair("audit", "c var 2 at(1,1)\nc var 1 at(2,1)\np cnf 2 2\n1 0 2 0").exits(1))
        .says("no line for 2 positions")
        .shows("sound: proved")
        .shows("    1 2\n  The variable map has no line for at(2,2).");
}

#[test]
fn a_part_of_our_own_numbering_is_all_of_it() {
    on_a_pair("audit", "c var 3 at(2,1)\np cnf 4 4\n1 0 -2 0 3 4 0 -3 -4 0").exits(0);
}

#[test]
fn a_bad_line_of_a_map_is_named() {
    for (line, fault) in [
        ("c var 1 at(3,1)", "at(3,1): the days are 1 to 2"),
        ("c var 1 at(0,1)", "at(0,1): the days are 1 to 2"),
        ("c var 1 at(1,0)", "at(1,0): the cloud's top-left village is one of 1 2"),
        ("c var 1 at(1,99999999999999999999)", "at(1,99999999999999999999): the cloud's"),
        ("c var 1 0 at(1,2)", "at(1,2): `0` is not a literal"),
        ("c var 2000000000 at(1,2)", "at(1,2): `2000000000` is not a literal"),
        ("c var 3 at(1,1)", "at(1,1) is given twice"),
    ] {
        on_a_pair("audit", &format!("c var 2 at(1,1)\n{line}\np cnf 4 0"))
            .refuses(&format!("line 2: {fault}"));
    }
}

#[test]
fn a_formula_with_no_map_that_fails_is_told_which_numbering_was_assumed() {
    let assumed = "windgod's numbering was assumed";
    let swapped = "p cnf 4 4\n2 0 -1 0 3 4 0 -3 -4 0";
    on_a_pair("audit", swapped).exits(1).says(assumed);
    for not_told in ["p cnf 4 4\n1 0 -2 0 3 4 0 -3 -4 0", &format!("c var 1 at(1,1)\n{swapped}")] {
        assert!(!on_a_pair("audit", not_told).err.contains(assumed));
    }

    let desk = Desk::new();
    desk.write("swapped.cnf", swapped);
    desk.write("pair.in", "2 00 00 0");
    let decode = "decode pair.in - --grid 1x2 --cloud 1x1 --start 1 --cnf swapped.cnf";
    desk.feed(decode, "SAT\n-1 2 3 -4 0").exits(1).says(assumed);
}

#[test]
fn json_has_each_verdict_with_its_evidence() {
    let found = |formula| {
        let mut found = on_a_pair("audit --json", formula).json().remove(0);
        let findings =
            "set sound complete sampled illegal_plan broken_rule lost_plan blamed_clauses feasible";
        found.as_object_mut().unwrap().retain(|key, _| findings.split(' ').any(|it| it == key));
        found
    };
    assert_eq!(
        found("p cnf 4 4\n1 0 -2 0 3 4 0 -3 -4 0"),
        json!({"set": 1, "sound": true, "complete": true, "sampled": false, "illegal_plan": null,
            "broken_rule": null, "lost_plan": null, "blamed_clauses": null,
            "feasible": true})
    );
    assert_eq!(found("p cnf 4 4\n2 0\n-1 0 3 0 -4 0")["illegal_plan"], json!([2, 1]));
    assert_eq!(
        found("p cnf 4 4\n1 0 -2 0\n3 0 4 0"),
        json!({"set": 1, "sound": false, "complete": false, "sampled": false,
            "illegal_plan": [1, [1, 2]], "broken_rule": "day 2: the cloud is at both 1 and 2",
            "lost_plan": [1, 2], "blamed_clauses": [{"number": 3, "line": 3, "literals": [3]}],
            "feasible": true})
    );
}

#[test]
fn decode_reads_a_model_through_the_map() {
    let desk = Desk::new();
    desk.write("pair.in", "2 00 00 0");
    desk.write(
        "own.cnf",
        "c var -9 at(1,1)\nc var 9 at(1,2)\nc var -7 at(2,1)\nc var 7 at(2,2)\np cnf 9 0",
    );
    let decode = |model| desk.feed(&format!("decode pair.in - {PAIR} --cnf own.cnf --json"), model);
    assert_eq!(decode("SAT\n7 0").exits(0).json()[0]["plan"], json!([1, 2]));
    decode("SAT\n9 0").exits(1).says("must start at 1");
}

#[test]
fn a_plan_lost_through_clauses_on_two_days_is_found() {
    let desk = Desk::new();
    desk.write("four.in", "4 000 000 000 000 0");
    let one_hot = |a| format!("{a} {} {} 0  -{a} -{0} 0  -{a} -{1} 0  -{0} -{1} 0\n", a + 1, a + 2);
    let days = [1, 4, 7, 10].map(one_hot).concat();
    let tied = format!("p cnf 12 20\n1 0\n{days}-7 10 0  -8 11 0  -9 12 0\n");
    (desk.feed("audit four.in --grid 1x3 --cloud 1x1 --start 1 --cnf -", tied).exits(1))
        .shows("sound: proved")
        .shows("complete: no")
        .shows("The plan is forbidden by 1 clause")
        .shows(", line 7: ");
}

#[test]
fn a_plan_lost_through_a_map_and_auxiliary_variables_on_two_days_is_found() {
    let desk = Desk::new();
    desk.generate("four.in", "--days 4 --density 0");
    let ours = desk.run("encode four.in --encoding direct").exits(0).out;
    let ours = ours.split_once("p cnf 36 ").unwrap().1.split_once('\n').unwrap().1;
    // Multiply every variable's number by ten, so that the formula needs a map. Then add an
    // auxiliary variable for each position, which forces day 4 to have the same position as day 3.
    let mut clauses: Vec<_> = ours.lines().map(|clause| clause.replace(' ', "0 ")).collect();
    let mut map = String::new();
    for (rank, village) in [1, 2, 3, 5, 6, 7, 9, 10, 11].into_iter().enumerate() {
        let (at, auxiliary) = (|day: usize| 10 * (9 * (day - 1) + rank + 1), 401 + rank);
        map.extend((1..=4).map(|day| format!("c var {} at({day},{village})\n", at(day))));
        clauses.extend([format!("-{} {auxiliary} 0", at(3)), format!("-{auxiliary} {} 0", at(4))]);
    }
    let formula = format!("{map}p cnf 409 {}\n{}", clauses.len(), clauses.join("\n"));
    let found = desk.feed("audit four.in --cnf - --json", formula).exits(1).json().remove(0);
    assert!(found["sound"] == true && found["complete"] == false);
    assert_ne!(found["lost_plan"][2], found["lost_plan"][3]);
    assert_eq!(found["blamed_clauses"].as_array().unwrap().len(), 2);
}
