//! Tests the commands `encode` and `decode`.

use std::fs;

use crate::support::*;

/// The position variables that are true in one model of the sample's second data set.
const MODEL: &str = "5 13 19 30 45 52 62";

#[test]
fn the_header_has_the_command_that_makes_the_file_again() {
    let desk = Desk::new();
    for (name, options) in itertools::iproduct!(
        ["it's $here.in", "cnf1.in", "p cnf 1 1.in"],
        ["", "--names --encoding counter --amo product --max-dry 5", "--format wcnf"]
    ) {
        desk.write(name, desk.read("sample.in"));
        let name = shell_words::quote(name);
        let first = desk.run(&format!("encode {name} --set 2 {options}")).exits(0).out;
        let command =
            first.lines().find_map(|line| line.strip_prefix("c command: windgod ")).unwrap();
        desk.run(command).prints(&first);
    }
}

/// Checks the two things that `drat-trim` needs in order to read the right clauses: no comment
/// looks like the `p cnf` line, and every line from there to the last clause is a clause.
#[track_caller]
fn assert_no_comment_can_be_misread(formula: &str) {
    let formula = format!("\n{formula}");
    let (comments, rest) = formula.split_once("\np cnf ").unwrap();
    for after_cnf in comments.split(" cnf").skip(1) {
        let next = after_cnf.trim_start_matches([' ', '+', '-']).chars().next();
        assert!(!next.is_some_and(|it| it.is_ascii_digit()), "{comments}");
    }
    let (counts, body) = rest.split_once('\n').unwrap();
    let clause_count: usize = counts.split_once(' ').unwrap().1.parse().unwrap();
    let is_a_clause = |line: &&str| line.split(' ').all(|word| word.parse::<i32>().is_ok());
    assert_eq!(body.lines().take_while(is_a_clause).count(), clause_count, "{formula}");
}

#[test]
fn no_formula_for_another_tool_has_a_comment_that_drat_trim_would_misread() {
    let desk = Desk::new();
    desk.write("cnf3+1.in", desk.read("sample.in"));
    desk.write("cnf 1 1", "c var 1 at(3,1)\nc var 2 cnf2 p cnf 1 1\np cnf 2 2\n1 2 0\n-1 -2 0\n");
    let input = "cnf3+1.in --set 2 --constraints 'cnf 1 1'";
    for encoding in ENCODINGS {
        let formula = desk.run(&format!("encode {input} --encoding {encoding} --names")).exits(0);
        assert_no_comment_can_be_misread(&formula.shows(" c''nf2 p c''nf 1 1\n").out);
    }

    // `crosscheck` keeps a copy of the formula that the solver was given. The test checks that copy
    // for a formula that windgod generated, and for a formula from the user's file.
    desk.write("unknown", "s UNKNOWN\n");
    let own = desk.run("encode sample.in --set 2").out.replace(" 0\n", " 0\nc a reason\n");
    desk.write("own.cnf", format!("c p cnf 1 1\n{own}"));
    let solver = format!("--solver-cmd {}", shell_words::quote(&printing("unknown")));
    desk.run(&format!("crosscheck {input} {solver} --keep ours")).exits(3);
    desk.run(&format!("crosscheck sample.in --set 2 --cnf own.cnf {solver} --keep own")).exits(3);
    desk.run("prove cnf3+1.in --out-dir proofs").exits(0);
    for folder in ["ours", "own", "proofs"] {
        let mut formulas = desk.list(folder);
        formulas.retain(|name| name.ends_with(".cnf"));
        assert!(!formulas.is_empty());
        for name in formulas {
            assert_no_comment_can_be_misread(&desk.read(&format!("{folder}/{name}")));
        }
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_leave_its_comment() {
    let desk = Desk::new();
    desk.write("x\np cnf 1 1\n1 0\r.in", desk.read("sample.in"));
    let text = desk
        .run("encode 'x\np cnf 1 1\n1 0\r.in' --set 1")
        .exits(0)
        .shows("'x p c''nf 1 1 1 0 .in'")
        .out;
    assert_eq!(text.lines().filter(|line| line.starts_with('p')).count(), 1);
}

#[test]
fn files_hold_what_standard_output_would() {
    let desk = Desk::new();
    let expected = desk.run("encode sample.in --set 3").exits(0).out;
    desk.run("encode sample.in --set 3 -o one.cnf").exits(0).prints("");
    desk.run("encode sample.in --out-dir new/all").exits(0).prints("");
    assert_eq!(desk.list("new/all"), ["set-001.cnf", "set-002.cnf", "set-003.cnf", "set-004.cnf"]);
    assert_eq!(
        [desk.read("one.cnf"), desk.read("new/all/set-003.cnf")],
        [expected.clone(), expected]
    );
    desk.run("encode sample.in").refuses("--set");
}

#[cfg(unix)]
#[test]
fn writing_to_standard_output_by_name_keeps_what_it_held() {
    let desk = Desk::new();
    desk.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(desk.path("log")).unwrap();
    Run::of(desk.program(WINDGOD, "encode sample.in --set 1 -o /dev/stdout").stdout(log)).exits(0);
    assert!(desk.read("log").starts_with("earlier\nc windgod"));
}

#[test]
fn the_input_is_never_replaced() {
    let desk = Desk::new();
    let sample = desk.read("sample.in");
    fs::hard_link(desk.path("sample.in"), desk.path("set-004.cnf")).unwrap();
    for arguments in [
        "encode sample.in --set 1 -o ./sample.in",
        "encode sample.in --out-dir .",
        "prove sample.in --out-dir .",
        "solve sample.in --set 1 --svg sample.in",
    ] {
        desk.run(arguments).refuses("is the input");
    }
    let redirected = fs::File::open(desk.path("sample.in")).unwrap();
    Run::of(desk.program(WINDGOD, "encode --set 1 -o sample.in").stdin(redirected))
        .refuses("is the input");
    assert_eq!(desk.list("."), ["sample.in", "set-004.cnf", "tmp"]);
    assert_eq!(desk.read("sample.in"), sample);
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn a_formula_past_the_limit_leaves_the_old_file_alone() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 20000 --density 0");
    desk.write("old.cnf", "old");
    desk.run("encode long.in --max-dry 10000 -o old.cnf").refuses("100000000 literals");
    assert_eq!((desk.read("old.cnf"), desk.list(".").len()), ("old".into(), 4));
}

#[test]
fn text_is_filtered_by_family_and_days() {
    let desk = Desk::new();
    let text =
        desk.run("encode sample.in --set 4 --format text --family rain --days 9-10").exits(0);
    let text = text.shows("village 1 gets rain at least once during days 3–9").out;
    assert_eq!(text.lines().filter(|line| line.contains(" -- ")).count(), 8);
    desk.run("encode --days 10").refuses("windgod generate --days 10 --density 0 | windgod encode");
    desk.run("encode sample.in --set 4 --family rain").refuses("--format text");
    desk.run("encode sample.in --set 4 --format text --days 9-3").refuses("--days");
}

#[test]
fn decode_reads_both_formats_and_partial_models() {
    let desk = Desk::new();
    for result in [
        format!("c hi\r\ns SATISFIABLE\r\nv {MODEL} 0\r\n"),
        format!("\u{feff}SAT\n-1 {MODEL} 900 0\n"),
    ] {
        let decoded =
            desk.feed("decode sample.in - --set 2 --json --encoding counter --amo product", result);
        decoded
            .exits(0)
            .prints("{\"set\":2,\"days\":7,\"feasible\":true,\"plan\":[6,5,1,3,11,9,10]}\n");
    }
}

#[test]
fn decode_reports_each_kind_of_result_with_its_exit_code() {
    let desk = Desk::new();
    let decode = |result: &str| desk.feed("decode sample.in - --set 2", result);
    decode("s UNSATISFIABLE\n").exits(1).prints("?\n").says("the solver is wrong");
    decode("INDET\n").exits(3).prints("?\n");
    decode("hello\n").refuses("no verdict");
    decode("SAT\n5 13 0").exits(1).prints("?\n").says("day 3: the cloud has no position");
    decode(&format!("SAT\n{MODEL} 1 0")).exits(1).says("day 1: the cloud is at both 1 and 6");
    decode(&format!("SAT\n{} 0", MODEL.replace("62", "63"))).exits(0).prints("1\n");
    decode(&format!("SAT\n{} 0", MODEL.replace("62", "61")))
        .exits(1)
        .says("day 7: at 9 the cloud rains");
}

#[test]
fn an_error_names_the_users_path_once_and_no_other() {
    let desk = Desk::new();
    for (arguments, path) in [
        ("encode sample.in --set 2 -o", "nowhere/x.cnf"),
        ("encode sample.in --set 2 -o", "tmp"),
        ("encode sample.in --out-dir", "sample.in/d"),
        ("explain sample.in --set 2 --svg", "nowhere/x.svg"),
        ("study threshold --svg", "nowhere/x.svg"),
        ("audit sample.in --set 2 --cnf", "nowhere/x.cnf"),
    ] {
        let message = desk.run(&format!("{arguments} {path}")).exits(2).err;
        assert_eq!(message.matches(path).count(), 1, "{message}");
        assert!(!message.contains("windgod-"), "{message}");
    }
}

#[test]
fn a_name_that_promises_another_compression_is_refused() {
    let desk = Desk::new();
    for command in ["encode -o f.cnf.bz2", "encode -o f.ZST", "explain --svg f.svgz"] {
        desk.run(&format!("{command} sample.in --set 2")).refuses("use .gz or .xz");
    }
    assert_eq!(desk.list("."), ["sample.in", "tmp"]);
}
