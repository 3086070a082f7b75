//! Tests `audit --encoder-cmd`, on windgod's own `encode` command and on programs in Python.

use std::fs::File;

use serde_json::Value;

use crate::support::*;

fn audit(command: &str, options: &str) -> Run {
    let command = shell_words::quote(command);
    let seeded = by_tier("--sets 2", "--duration 0.1");
    Desk::new()
        .run(&format!("audit --encoder-cmd {command} --seed 1 {seeded} --timeout 60 {options}"))
}

pub fn encode(options: &str) -> String {
    format!("{} encode {options}", shell_words::quote(WINDGOD))
}

/// Returns the numbers of days and festivals in the failing calendar of a JSON report.
fn size(found: &Value) -> (usize, usize) {
    let mut numbers = found["calendar"].as_str().unwrap().split_whitespace();
    (numbers.next().unwrap().parse().unwrap(), numbers.filter(|&flag| flag == "1").count())
}

#[test]
fn a_right_encoder_passes_on_standard_input_or_a_file() {
    let rules = by_tier("--grid 1x3 --cloud 1x2 --max-dry 3", "");
    audit(&encode(&format!("--encoding counter {rules}")), rules).exits(0).prints("").says(
        " formulas proved exact\nThe longest calendar had 365 days. This result holds only for the calendars that were tried.",
    );
    let rules = "--grid 2x3 --cloud 1x2 --max-dry 4";
    let found = audit(&encode(&format!("{{}} --names {rules}")), &format!("{rules} --json"))
        .exits(0)
        .json();
    assert!(found[0]["complete"] == true && found[0]["calendars_proved"].as_u64() > Some(20));
}

#[test]
fn a_wrong_encoder_gets_a_smallest_calendar_and_its_report() {
    let empty_week = format!("7\n{}0\n", "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n".repeat(7));
    audit(&encode("--max-dry 7"), "").exits(1).prints(&empty_week).says("sound: no");
    let found =
        audit(&encode("--max-step 1"), "--json").exits(1).says("complete: no").json().remove(0);
    assert_eq!((size(&found), &found["fault"]), ((3, 0), &"wrong formula".into()));
}

#[test]
#[cfg(unix)]
fn a_program_that_gives_no_formula_is_reported_as_in_stress() {
    audit("sh -c 'echo oops >&2; exit 4'", "").exits(1).says("crash").says("| oops");
    audit("echo p cnf 1", "").exits(1).says("malformed output: line 1: expected the header");
    audit("true", "")
        .exits(1)
        .says("the program printed nothing")
        .says("written its formula to a file");
    let prompted = audit("echo Days? p cnf 1 0", "").exits(1).says("`Days?`").says("is not DIMACS");
    assert!(!prompted.err.contains("formula to a file"));
    audit("echo c var 1 at(0,6)", "").exits(1).says("the days are 1 to 1");
    Desk::new()
        .run("audit --days 1 --encoder-cmd 'sleep 60' --timeout 0.1")
        .exits(1)
        .says("time-out");
    Desk::new()
        .run("audit --grid 1x2 --cloud 1x1 --encoder-cmd 'sleep 60' --timeout 2")
        .exits(1)
        .says("time-out");
    audit("no-such-encoder", "").refuses("cannot be started");
    audit("true", "--encoding tight").refuses("cannot be used with");
    Desk::new().run("audit sample.in --set 2 --seed 1").exits(0).says("--seed has no effect");
}

#[test]
#[cfg(unix)]
fn a_right_encoder_with_no_header_passes_with_one_warning() {
    let rules = "--grid 1x2 --cloud 1x1 --max-dry 2";
    let script = format!("{} | grep -v ^p", encode(rules));
    let run = audit(&format!("sh -c {}", shell_words::quote(&script)), &format!("{rules} --json"));
    let found = run.exits(0).says("warning: line 11: expected the header").json().remove(0);
    assert_eq!(found["warnings"].as_array().unwrap().len(), 1);
}

pub fn student(arguments: &str) -> String {
    let script = repository("tests/cli/programs/student.py");
    format!("python3 {} {arguments}", shell_words::quote(&script.to_string_lossy()))
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn encoders_in_their_own_numbering_pass() {
    for style in ["card-seqcounter", "rain", "binary"] {
        audit(&student(style), "").exits(0).says(" formulas proved exact\n");
    }
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn the_usual_styles_of_auxiliaries_are_proved_on_a_month() {
    let desk = Desk::new();
    desk.generate("month.in", "--days 30 --density 0.05 --kind planted");
    let cardinalities = ["seqcounter", "sortnetwrk", "cardnetwrk", "totalizer", "kmtotalizer"];
    let styles =
        cardinalities.iter().flat_map(|kind| [format!("card-{kind}"), format!("dry-{kind}")]);
    for style in
        styles.chain(["card-bitwise", "rain", "binary", "order", "spells"].map(String::from))
    {
        let script = format!("{} < month.in", student(&style));
        let formula = Run::of(desk.program("sh", "-c").arg(script)).exits(0).out;
        desk.feed("audit month.in --cnf -", formula).exits(0).shows("complete: proved");
    }
}

fn choices(styles: &str) -> String {
    let script = repository("tests/cli/programs/choices.py");
    format!("python3 {} {styles}", shell_words::quote(&script.to_string_lossy()))
}

/// Audits the formula that `program` prints for a calendar of 60 days. That is long enough for the
/// audit to work on the clauses of a few days at a time, as it does for long calendars. See
/// `Witness::repair_nearby` in `src/audit/witness/repair.rs`.
fn report_on_two_months(program: &str, density: f64) -> Run {
    let desk = Desk::new();
    desk.generate("days.in", &format!("--days 60 --density {density} --kind planted"));
    let formula = Run::of(desk.program("sh", "-c").arg(format!("{program} < days.in")));
    desk.feed("audit days.in --cnf -", formula.exits(0).out).exits(0)
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn gates_codes_and_counters_need_no_resolvent() {
    let own = ["circuit", "half-circuit", "one-hot+binary edge window"];
    let cardinalities = ["seqcounter", "totalizer", "sortnetwrk"];
    let of_pysat = cardinalities.map(|kind| [format!("card-{kind}"), format!("dry-{kind}")]);
    let styles = of_pysat.concat().into_iter().chain(["binary", "order"].map(String::from));
    for program in styles.map(|style| student(&style)).chain(own.map(choices)) {
        for density in [0.0, 0.15] {
            report_on_two_months(&program, density).shows("The proof added 0 clauses");
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn choices_over_a_few_days_are_proved_with_resolvents() {
    let eliminated = ["lines axis chosen", "one-hot direction window", "unary edge numbered"];
    // A resolvent on x is the clause `A ∨ B`, which follows from `A ∨ x` and `B ∨ ¬x`. For the
    // styles in `eliminated`, the audit removes some auxiliary variables, by replacing the clauses
    // of each such variable with all their resolvents on it. In the style "binary direction
    // window", the variables for a move's direction have too many resolvents for that method. The
    // audit then adds only the resolvents that it needs, one at a time (see
    // `src/audit/witness/repair.rs`).
    for styles in eliminated.into_iter().chain(["binary direction window"]) {
        let report = report_on_two_months(&choices(styles), 0.05).shows("is exact");
        assert!(!report.out.contains("The proof added 0 "), "{styles}");
    }
    for styles in ["unary axis window", "circuit"] {
        audit(&choices(styles), "").exits(0).says("The longest calendar had 365 days");
    }
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn a_variable_for_each_wet_village_is_proved() {
    let script = repository("tests/cli/programs/wet_villages.py");
    let script = shell_words::quote(script.to_str().unwrap());
    for (kind, density) in [("totalizer", 0.0), ("totalizer", 0.15), ("seqcounter", 0.05)] {
        report_on_two_months(&format!("python3 {script} {kind}"), density).shows("is exact");
    }
}

#[test]
#[ignore = "needs python3"]
fn two_years_with_many_choices_on_each_day_are_proved_within_the_budget() {
    let desk = Desk::new();
    desk.generate("days.in", "--days 730 --density 0");
    let program = format!("{} < days.in", choices("one-hot bits chosen"));
    let formula = Run::of(desk.program("sh", "-c").arg(program)).exits(0).out;
    desk.feed("audit days.in --cnf -", formula).exits(0).shows("is exact");
}

#[test]
fn a_limit_on_days_is_stated_with_the_pass() {
    let rules = "--grid 1x3 --cloud 1x2 --max-dry 3";
    let run = audit(&encode(rules), &format!("{rules} --max-days 9 --json")).exits(0);
    let found = run.says("left out every calendar of more than 9 days").json().remove(0);
    assert_eq!((&found["longest_calendar"], &found["max_days"]), (&9.into(), &9.into()));
    Desk::new().run("audit --days 3 --max-days 2").exits(0).says("--max-days has no effect");
}

#[test]
fn the_smallest_limit_on_days_that_is_accepted_still_tests_the_dry_limit_and_the_step() {
    for (rules, least, wrong_rules) in [
        ("", 15, "--max-dry 99"),
        ("--grid 1x3 --cloud 1x1 --max-dry 9", 21, "--grid 1x3 --cloud 1x1 --max-dry 10"),
        (
            "--grid 1x16 --cloud 1x1 --start 1 --max-step 1 --max-dry 3",
            20,
            "--grid 1x16 --cloud 1x1 --start 1 --max-step 2 --max-dry 3",
        ),
    ] {
        let with_at_most =
            |days| audit(&encode(wrong_rules), &format!("{rules} --max-days {days} --csv"));
        with_at_most(least - 1).refuses(&format!("need --max-days {least} or more"));
        with_at_most(least).exits(1).shows("wrong formula").shows(&format!(",{least}\n"));
    }
}

#[test]
#[cfg(unix)]
fn a_limit_on_days_is_advised_only_if_it_still_tests_every_rule() {
    let (desk, rules) = (Desk::new(), "--grid 1x1 --cloud 1x1");
    desk.generate("hard.in", &format!("--days 24 {PIGEONHOLE_RULES} --density 0"));
    let pigeons = desk.run(&format!("encode hard.in {PIGEONHOLE_RULES}")).exits(0).out;
    desk.write("hard.cnf", format!("c var 601 at(1,1)\n{pigeons}"));
    // The encoder is right, except on a calendar of exactly `days` days. For that calendar it
    // prints a formula that is too hard for the audit to decide.
    let hard_on = |days: usize| {
        let right = encode(&format!("\"$1\" {rules}"));
        let script =
            format!("read days; if [ $days = {days} ]; then cat hard.cnf; else {right}; fi");
        desk.write("encoder.sh", script);
        desk.run(&format!("audit {rules} --encoder-cmd 'sh encoder.sh {{}}' --sets 0 --timeout 2"))
            .exits(3)
    };
    hard_on(16).says("add --max-days 15;");
    assert!(
        !hard_on(13)
            .says("the test of every rule needs calendars of up to 15 days")
            .err
            .contains("add --max-days")
    );
}

#[test]
fn a_dry_limit_that_no_calendar_can_test_gets_a_warning() {
    let rules = "--grid 1x2 --cloud 1x1 --max-dry 365";
    audit(&encode(rules), &format!("{rules} --max-days 15"))
        .exits(0)
        .says("too short to test --max-dry 365");
}

#[test]
#[ignore = "takes a minute"]
fn an_encoder_that_is_not_judged_gets_its_object_and_advice() {
    let rules = "--grid 3x3 --cloud 1x1 --max-dry 11";
    let run = audit(&encode(&format!("{rules} --encoding slack")), &format!("{rules} --json"));
    assert!(!run.err.contains("add --max-days"), "{}", run.err);
    let found = run
        .exits(3)
        .says("the test of every rule needs calendars of up to 25 days")
        .json()
        .remove(0);
    assert_eq!((&found["fault"], &found["passed"]), (&"not judged".into(), &false.into()));
    let cause = found["cause"].as_str().unwrap();
    assert!(
        cause.contains("proved exact, for calendars of up to ")
            && cause.contains("3 formulas not decided"),
        "{cause}"
    );
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn each_common_mistake_is_found_and_shrunk() {
    for (arguments, half, smallest) in [
        ("card-seqcounter no-festivals", "sound", (1, 1)),
        ("rain no-last-festivals", "sound", (1, 1)),
        ("rain no-last-window", "sound", (7, 0)),
        ("card-ladder long-windows", "sound", (7, 0)),
        ("binary short-windows", "complete", (6, 0)),
        ("card-seqcounter no-sliding", "sound", (10, 0)),
        ("binary diagonals", "sound", (2, 0)),
        ("rain no-staying", "complete", (2, 0)),
        ("rain no-amo", "sound", (1, 0)),
        ("binary free-code", "sound", (2, 0)),
        ("rain skips-empty-windows", "sound", (7, 7)),
        ("card-pairwise day-in-a-byte", "complete", (257, 0)),
    ] {
        let found = audit(&student(arguments), "--json").exits(1).json().remove(0);
        assert_eq!((&found[half], size(&found)), (&false.into(), smallest), "{arguments}");
    }
}

#[test]
#[ignore = "needs python3 with z3 and CNFgen"]
fn formulas_from_other_libraries_are_audited_as_they_come() {
    let desk = Desk::new();
    desk.generate("month.in", "--days 30 --density 0.1 --kind planted");
    let program = repository("tests/cli/programs/libraries.py");
    for library in ["z3-solver", "z3-goal", "cnfgen"] {
        let audit = |max_step: &str| {
            let mut python = desk.program("python3", "");
            python.arg(&program).args([library, max_step]);
            let formula = Run::of(python.stdin(File::open(desk.path("month.in")).unwrap()));
            desk.feed("audit month.in --cnf -", formula.exits(0).out)
        };
        assert_eq!(audit("2").exits(0).shows("is exact").err, "", "{library}");
        audit("1").exits(1).shows("sound: proved").shows("complete: no");
    }
}
