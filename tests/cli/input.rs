//! Tests each accepted form of input and each input error. Most cases are files in
//! `tests/fixtures`, and each file is named after its case.

use std::fs;

use crate::support::*;

/// Returns the contents of each input file in `tests/fixtures/KIND`, with the text that windgod
/// must write to standard error for that file.
fn fixtures(kind: &str) -> Vec<(Vec<u8>, String)> {
    let paths = files_in(&repository("tests/fixtures").join(kind));
    let inputs =
        paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "in"));
    let message =
        |path| if kind == "accepted" { String::new() } else { fs::read_to_string(path).unwrap() };
    let fixtures: Vec<_> =
        inputs.map(|path| (fs::read(path).unwrap(), message(path.with_extension("err")))).collect();
    assert!(!fixtures.is_empty());
    fixtures
}

#[test]
fn every_accepted_form_gives_the_clean_files_calendars() {
    let desk = Desk::new();
    // The `direct` formula has clauses for every festival, so equal formulas show that the
    // calendars were read in the same way.
    let formula = |input: &[u8], set| {
        desk.feed(&format!("encode --encoding direct --set {set}"), input).exits(0).out
    };
    let clean = [1, 2].map(|set| formula(desk.read("sample.in").as_bytes(), set));
    for (input, warning) in fixtures("accepted").into_iter().chain(fixtures("warned")) {
        assert_eq!(desk.feed("", &input).exits(0).prints("0\n1\n").err, warning);
        assert_eq!([1, 2].map(|set| formula(&input, set)), clean);
    }
}

#[test]
fn every_bad_input_gets_its_message_and_no_answer() {
    let desk = Desk::new();
    for (input, message) in fixtures("refused") {
        assert_eq!(desk.feed("", input).exits(2).prints("").err, message);
    }
}

#[test]
fn a_lone_closing_zero_has_no_answers() {
    assert_eq!(Desk::new().feed("", "0\n").exits(0).prints("").err, "");
}

#[test]
fn an_oversized_or_missing_file_is_refused() {
    let desk = Desk::new();
    fs::File::create(desk.path("big.in")).unwrap().set_len((256 << 20) + 1).unwrap();
    desk.run("big.in").refuses("limit of 256 MiB");
    desk.run("absent.in").refuses("cannot read absent.in");
}

#[test]
fn bad_options_are_refused_by_name() {
    let desk = Desk::new();
    for (options, part) in [
        ("--grid 17x4", "1 to 16"),
        ("--grid 4", "such as 4x4"),
        ("--cloud 5x1", "--cloud 5x1"),
        ("--start 4", "--start 4"),
        ("--set 5", "has 4 data sets"),
        ("--set 0", "--set"),
        ("--jobs 0", "--jobs"),
        ("--timeout nan", "--timeout"),
        ("--plan --json", "--json"),
        ("--solver-cmd \"'\"", "--solver-cmd"),
        ("--solver-cmd ''", "empty"),
    ] {
        desk.run(&format!("solve sample.in {options}")).refuses(part);
    }
}

#[test]
fn a_misplaced_or_misspelled_command_is_named_as_such() {
    for arguments in ["slove sample.in", "--grid 4x4 solve sample.in", "sample.in sample.in"] {
        Desk::new().run(arguments).refuses("a command must come first");
    }
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn the_limit_on_data_sets_counts_only_those_that_are_asked_for() {
    let (desk, rules) = (Desk::new(), "--grid 1x1 --cloud 1x1");
    desk.write("many.in", "1 0 ".repeat(1_000_000) + "1 1 0");
    desk.run(&format!("many.in {rules}")).refuses("exceeds the limit of 1000000 data sets");
    desk.run(&format!("many.in {rules} --set 1000000")).exits(0).prints("1\n");
    desk.run(&format!("many.in {rules} --set 1000001")).exits(0).prints("0\n");
}

#[test]
fn an_option_with_no_effect_gets_a_warning() {
    let desk = Desk::new();
    desk.run("encode sample.in --set 2 -o f.cnf").exits(0);
    desk.write("sat", "SAT\n5 13 19 30 45 52 62 0\n");
    let encoder = format!("--encoder-cmd {}", shell_words::quote(&crate::encoder::encode("")));
    for (command, option) in [
        ("solve --solver dp", "--encoding slack"),
        ("solve --solver dp", "--amo product"),
        ("solve --solver dp", "--whole"),
        ("solve --svg -", "--json"),
        ("explain --svg -", "--json"),
        ("crosscheck --solver varisat --svg -", "--csv"),
        ("audit", "--seed 1"),
        (&format!("audit {encoder}"), "--sets 3"),
        (&format!("audit {encoder}"), "--duration 3"),
        ("encode --format text", "--names"),
        ("study sizes --cnf f.cnf", "--amo product"),
        ("study proof --cnf f.cnf", "--amo product"),
    ] {
        let run = |option| desk.run(&format!("{command} sample.in --set 2 {option}")).exits(0);
        assert!(!run("").err.contains("no effect"), "{command}");
        run(option).says(&format!("{} has no effect", option.split(' ').next().unwrap()));
    }
    desk.run("decode sample.in sat --set 2 --proof f.cnf").exits(0).says("--proof has no effect");
}

#[test]
fn a_formulas_warnings_are_given_for_any_data_set() {
    let desk = Desk::new();
    desk.write("f.cnf", desk.run("encode sample.in --set 2").out.replace("63 183", "63 9"));
    desk.run("crosscheck sample.in --set 2 --solver varisat --cnf f.cnf")
        .exits(0)
        .says("declares 9 clauses");
}
