//! Tests grading: on a teacher's own calendars, with results that are the same on every run, and
//! for a whole class of students.

use itertools::Itertools;
use serde_json::json;

use crate::encoder::encode;
use crate::support::*;

fn encoder(options: &str) -> String {
    format!("--encoder-cmd {}", shell_words::quote(&encode(options)))
}

#[test]
fn an_encoder_is_judged_on_just_the_teachers_calendars() {
    let desk = Desk::new();
    let lax = encoder("--max-dry 7");
    desk.run(&format!("audit sample.in --set 1 {lax}"))
        .exits(0)
        .says("None of the calendars is feasible");
    let grade = desk.run(&format!("audit sample.in {lax} --json")).exits(1).json().remove(0);
    assert_eq!(
        json!([grade["set"], grade["calendars_proved"], grade["fault"]]),
        json!([2, 1, "wrong formula"])
    );
    desk.run(&format!("audit --days 6 {lax}")).exits(0).says("no fault found on 1 calendar");
}

#[test]
fn a_count_of_sets_gives_the_same_json_on_every_run() {
    let (desk, rules) = (Desk::new(), "--grid 1x3 --cloud 1x1 --max-dry 3");
    let audit = |sets| {
        desk.run(&format!("audit {rules} {} --seed 5 --sets {sets} --json", encoder(rules)))
            .exits(0)
    };
    let (none, seven) = (audit(0).json().remove(0), audit(7));
    audit(7).prints(&seven.out);
    let proved = |grade: &serde_json::Value| grade["calendars_proved"].as_u64().unwrap();
    assert_eq!((proved(&seven.json()[0]), &none["seed"]), (proved(&none) + 7, &json!(5)));
}

#[test]
fn a_class_gets_a_row_each_whatever_was_handed_in() {
    let desk = Desk::new();
    desk.run("encode sample.in --set 2 -o right.cnf").exits(0);
    desk.run("encode sample.in --set 2 --max-step 1 -o =wrong.cnf").exits(0);
    desk.write("essay.cnf", "Dear teacher");
    let files = "--cnf right.cnf --cnf =wrong.cnf --cnf essay.cnf --cnf missing.cnf";
    let class =
        format!("audit sample.in --set 2 {files} {} --encoder-cmd no-such", encoder("--set 9"));

    let grades = desk.run(&format!("{class} --json")).exits(2).json();
    let faults: Vec<_> =
        grades.iter().map(|grade| grade["fault"].as_str().unwrap_or("none")).collect();
    assert_eq!(
        faults,
        ["none", "wrong formula", "malformed output", "not judged", "crash", "not judged"]
    );
    let keys = ["name", "passed", "variables", "clauses"].map(|key| &grades[0][key]);
    assert_eq!(json!(keys), json!(["right.cnf", true, 63, 183]));
    assert!(
        grades[4]["cause"].as_str().unwrap().contains("--set 9: standard input has 1 data set")
    );
    assert_eq!(
        desk.run(&format!("{class} --csv")).shows("\n'=wrong.cnf,,false,").out.lines().count(),
        7
    );
    assert_eq!(desk.run(&class).out.lines().count(), 7);
}

#[test]
fn a_goal_is_missed_only_past_its_figure() {
    let desk = Desk::new();
    for formula in ["", &encoder("")] {
        let audit = |goal| desk.run(&format!("audit sample.in --set 2 {formula} {goal} --json"));
        audit("--max-clauses 183 --max-variables-per-day 9").exits(0);
        audit("--max-clauses 182").exits(1).shows("183 clauses for 7 days").shows("missed goal");
        audit("--max-variables-per-day 8").exits(1).shows("63 variables for 7 days");
    }
}

#[test]
#[cfg(unix)]
fn stress_repeats_and_keeps_to_a_length_and_says_what_passed_before_a_time_out() {
    let desk = Desk::new();
    let windgod = shell_words::quote(WINDGOD);
    let stress = |options: &str| desk.run(&format!("stress --seed 3 --sets 21 --json {options}"));
    let capped = stress(&format!("--days 6 -- {windgod} --max-dry 7")).exits(0);
    assert_eq!(capped.json()[0]["longest_passed"], 6);
    let wrong = stress(&format!("-- {windgod} --max-dry 7")).exits(1);
    stress(&format!("-- {windgod} --max-dry 7")).prints(&wrong.out);
    assert_eq!(json!([wrong.json()[0]["expected"], wrong.json()[0]["answers"]]), json!([[0], [1]]));

    desk.write("slow.sh", format!("cat > in; grep -qx 365 in && sleep 60; {windgod} in"));
    let slow = stress("--timeout 1 -- sh slow.sh")
        .exits(1)
        .says("passed before the time-out; the longest had");
    assert!(
        slow.json()[0]["fault"] == "time-out" && slow.json()[0]["sets_passed"].as_u64() > Some(50)
    );
}

#[test]
fn a_missed_goal_gives_the_worst_formula() {
    let audit = format!("audit sample.in {} --max-clauses 1 --json", encoder(""));
    let grade = Desk::new().run(&audit).exits(1).json().remove(0);
    let cause = format!("{} clauses for 15 days, but the goal is at most 1", grade["clauses"]);
    assert_eq!(grade["cause"], cause);
}

/// Writes a folder of submissions. In the order of their names they are: a right formula, a wrong
/// formula, a file that is not DIMACS, an incomplete formula, and an empty folder. The incomplete
/// formula forbids some legal plans. Thousands of its clauses are needed together to forbid one
/// plan, and that is too many for the audit to list.
fn write_a_class(desk: &Desk) {
    std::fs::create_dir_all(desk.path("class/drafts")).unwrap();
    desk.generate("week.in", "--days 7 --density 0");
    let right = desk.run("encode week.in").exits(0).out;
    let clauses = right.split_once("p cnf").unwrap().1.split_once('\n').unwrap().1;
    desk.write("class/.hidden", "");
    desk.write("class/a.cnf", format!("c 1 at(1,6) is the start, clause 1\n{right}"));
    desk.run("encode week.in --max-dry 7 -o class/b.cnf").exits(0);
    desk.write("class/c.txt", "Dear teacher");
    let new = 100..by_tier(2_100, 20_100);
    let implications = new.clone().map(|variable| format!("-{variable} 1 0\n")).join("");
    desk.write("class/d.cnf", format!("{clauses}{implications}{} 0\n", new.format(" ")));
}

#[test]
fn a_folder_is_a_class_with_the_same_rows_for_any_number_of_jobs() {
    let desk = Desk::new();
    write_a_class(&desk);
    let audit = |options| desk.run(&format!("audit week.in --cnf class {options}")).exits(2);
    let grades = audit("--json").json();
    let faults = grades.iter().map(|grade| &grade["fault"]).collect_vec();
    assert_eq!(
        json!(faults),
        json!([null, "wrong formula", "malformed output", "wrong formula", "not judged"])
    );
    assert_eq!(json!([grades[3]["complete"], grades[3]["blamed_clauses"]]), json!([false, null]));

    // Remove the incomplete formula, because the search for its faulty clauses is slow.
    std::fs::remove_file(desk.path("class/d.cnf")).unwrap();
    let csv = audit("--csv").out;
    audit("--csv --jobs 3").prints(&csv);
    let rows = csv.lines().collect_vec();
    assert!(
        rows[1].contains("is not a line of a variable map") && !rows[1].contains("was assumed")
    );
    assert!(rows[2].contains("windgod's numbering was assumed"));
}

#[test]
fn each_study_gives_each_submission_a_row() {
    let desk = Desk::new();
    write_a_class(&desk);
    let class = "week.in --cnf class/c.txt --cnf class/b.cnf --cnf class/a.cnf --json";
    for study in ["sizes", "strength", "propagate"] {
        let rows = desk.run(&format!("study {study} {class}")).exits(2).json();
        let names = rows.iter().map(|row| row["encoding"].as_str().unwrap()).unique();
        assert_eq!(names.count(), 3, "{study}");
        let unread = rows.iter().find(|row| row["encoding"] == "class/c.txt").unwrap();
        assert!(unread["cause"].as_str().unwrap().contains("found `Dear`"), "{study}");
    }
    let rows = desk.run(&format!("study strength {class}")).json();
    let grades = rows.iter().map(|row| json!([row["passed"], row["fault"]])).collect_vec();
    assert_eq!(
        json!(grades),
        json!([[false, "malformed output"], [false, "wrong formula"], [true, null]])
    );

    let encoders = format!("{} {}", encoder("--set 9"), encoder(""));
    let threshold = format!("study threshold --days 7 --density 0 --sets 1 {encoders} --json");
    let rows = desk.run(&threshold).exits(1).json();
    assert_eq!(json!([rows[0]["cause"].is_string(), rows[1]["feasible"]]), json!([true, 1]));
}

#[test]
fn strength_lists_each_dead_end_that_is_missed() {
    let run = Desk::new().run("study strength --days 14 --encoding tight --missed --json").exits(0);
    assert_eq!(run.json()[0]["missed"].as_array().unwrap().len(), 375 - 334);
}

#[test]
#[cfg(unix)]
fn a_folder_of_encoders_is_run_by_one_command() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("class")).unwrap();
    desk.write("class/a's {} answer.sh", encode(""));
    desk.write("class/b.sh", "exit 4");
    let audit = |command| {
        desk.run(&format!("audit --days 7 --encoder-dir class --encoder-cmd '{command}' --json"))
    };
    let grades = audit("sh {encoder}").exits(1).json();
    assert_eq!(
        json!([grades[0]["passed"], grades[1]["name"], grades[1]["fault"]]),
        json!([true, "sh class/b.sh", "crash"])
    );
    audit("sh").refuses("needs {encoder}");
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn a_submission_past_the_limit_fails_only_its_own_row() {
    let desk = Desk::new();
    desk.write("huge.cnf", "1 2 3 4 5 0\n".repeat(1_000_001));
    desk.write("wordy.cnf", "c a b c d\n".repeat(1_000_001));
    let class = format!("audit --days 7 --cnf huge.cnf --cnf wordy.cnf {} --json", encoder(""));
    let grades =
        desk.run(&class).exits(2).shows("limit of 5000000 literals").shows("5000000 words");
    assert_eq!(grades.json()[2]["passed"], true);
}

#[test]
fn every_entry_of_a_downloaded_class_gets_one_row() {
    let desk = Desk::new();
    desk.generate("week.in", "--days 7 --density 0");
    let right = &desk.run("encode week.in").exits(0).out[..];
    for (path, content) in [
        ("ann.cnf", right),
        ("bo/src/deep/hw.cnf", "p cnf 63 0"),
        ("bo/notes.txt", "cnf"),
        ("bo/__MACOSX/._hw.cnf", ""),
        ("bo/.git/old.cnf", ""),
        ("cy/answer.txt", right),
        ("di/report.pdf", "%PDF-1.7"),
        ("ed/a.cnf", right),
        ("ed/b.CNF", right),
        ("flo.zip", "PK"),
        ("gus.tar.gz", ""),
        ("hal/work.zip", "PK"),
    ] {
        let path = desk.path("class").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let grades = desk.run("audit week.in --cnf class --json").exits(2).json();
    let expected = [
        ("ann", None, ""),
        ("bo", Some("wrong formula"), "day 1"),
        ("cy", None, ""),
        ("di", Some("not judged"), "the submission has no formula"),
        ("ed", Some("not judged"), "several formulas"),
        ("flo", Some("not judged"), "is an archive, and must be unpacked"),
        ("gus", Some("not judged"), "is an archive"),
        ("hal", Some("not judged"), "has an archive that must be unpacked"),
    ];
    for (grade, (student, fault, cause)) in grades.iter().zip_eq(expected) {
        assert!(grade["name"].as_str().unwrap()["class/".len()..].starts_with(student));
        assert_eq!(grade["fault"].as_str(), fault, "{grade}");
        assert!(grade["cause"].as_str().unwrap_or_default().contains(cause), "{grade}");
    }
}

#[test]
#[cfg(unix)]
fn an_encoder_may_be_a_folder() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("class/ann")).unwrap();
    std::fs::create_dir_all(desk.path("class/bo")).unwrap();
    desk.write("class/ann/encoder.sh", encode(""));
    desk.write("class/cy.zip", "PK");
    let audit =
        "audit sample.in --encoder-dir class --encoder-cmd 'sh {encoder}/encoder.sh' --json";
    let faults = desk.run(audit).exits(2).json().into_iter().map(|grade| grade["fault"].clone());
    assert_eq!(json!(faults.collect_vec()), json!([null, "crash", "not judged"]));
}

#[test]
fn a_classs_table_has_five_columns_and_names_a_missing_variable_map_first() {
    let desk = Desk::new();
    desk.generate("day.in", "--days 1 --density 0");
    desk.write("numbered-by-village.cnf", "6 0 -1 0 -2 0 -3 0 -5 0 -7 0 -9 0 -10 0 -11 0");
    desk.run("encode day.in -o right.cnf").exits(0);
    let table = desk.run("audit day.in --cnf right.cnf --cnf numbered-by-village.cnf").exits(1);
    let heading = table.out.lines().next().unwrap().split_whitespace().collect_vec();
    assert_eq!(heading, ["name", "entry", "passed", "fault", "cause"]);
    table.shows("wrong formula     the formula has no variable map; read in windgod's numbering, it has a model with a fault on day 1");
}

#[test]
fn a_class_is_graded_as_it_is_exported() {
    let desk = Desk::new();
    let right = desk.run("encode sample.in --set 2").out;
    for (path, content) in [
        ("ann/start.cnf", "p cnf 1 0"),
        ("ann/work/answer.cnf", &right),
        ("ann/__MACOSX/work/answer.cnf", "junk"),
        ("bo/start.cnf", "p cnf 1 0"),
        ("__MACOSX/ann/answer.cnf", "junk"),
        ("submission_metadata.yml", "---"),
    ] {
        let path = desk.path("class").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    let programs = format!("--encoder-dir class --encoder-cmd '{}'", printing("{encoder}"));
    for class in ["--cnf class", &programs] {
        let audit = format!("audit sample.in --set 2 {class} --file-name answer.cnf");
        let rows = desk.run(&format!("{audit} --json")).exits(2).json();
        let cells = |key| rows.iter().map(|row| row[key].clone()).collect::<Vec<_>>();
        assert_eq!(cells("entry"), ["ann", "bo"]);
        assert_eq!(cells("passed"), [true, false]);
        assert_eq!(rows[1]["cause"], "the submission has no file named answer.cnf");
        desk.run(&format!("{audit} --csv")).shows(",entry,max_days\n").shows(",ann,\n");
        desk.run(&audit).shows(" entry ").shows(" ann ");
    }
    desk.run("audit --days 1 --file-name a").exits(0).says("--file-name has no effect");
}

#[test]
fn a_formula_that_passes_gets_no_warning_about_its_few_variables() {
    let run = Desk::new().feed("audit sample.in --set 1 --cnf - --json", "p cnf 0 1\n0\n").exits(0);
    assert_eq!((&run.err[..], &run.json()[0]["warnings"]), ("", &serde_json::json!([])));
}

#[test]
#[ignore = "takes a minute"]
fn the_format_does_not_change_a_grade() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 1500 --kind planted --density 0.02 --seed 1");
    desk.run("audit long.in --encoding slack --json").exits(0).shows("\"passed\":true");
    desk.run("audit long.in --encoding slack --csv").exits(0).shows("slack,,true,true,true,");
}

#[test]
#[cfg(unix)]
fn a_row_is_printed_before_the_next_submission_is_graded() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("class")).unwrap();
    desk.write("class/ann.sh", encode(""));
    desk.write("class/bo.sh", "cp table.txt seen.txt");
    let table = std::fs::File::create(desk.path("table.txt")).unwrap();
    let audit = "audit --days 2 --encoder-dir class --encoder-cmd 'sh {encoder}' --timeout 60";
    Run::of(desk.program(WINDGOD, audit).stdout(table)).exits(1);
    let first_rows = "name             entry   passed  fault             cause\n\
                      sh class/ann.sh  ann.sh  true\n";
    assert_eq!(desk.read("seen.txt"), first_rows);
    let last_row = "sh class/bo.sh   bo.sh   false   malformed output  ";
    assert!(desk.read("table.txt").starts_with(&format!("{first_rows}{last_row}")));
}

#[test]
fn the_cause_for_an_incomplete_formula_has_its_days_and_its_first_blamed_clause() {
    let desk = Desk::new();
    let right = "c var 1 at(1,1)\np cnf 9 9\n1 0 -2 0 3 4 0 -3 -4 0\n";
    let long = (5..200).join(" ");
    for (formula, cause) in [
        (
            format!("{right}-1 -4 0"),
            "the clause that forbids the plan is on line 4: ¬at(1,1) ∨ ¬at(2,2)",
        ),
        (
            format!("{right}c var 9 moved\n-4 9 0\n-9 0"),
            "the first of 2 clauses that together forbid the plan is on line 5: ¬at(2,2) ∨ moved",
        ),
        (
            "c var 2 at(1,1)\nc var 1 at(2,1)\n1 0 2 0".into(),
            "the variable map has no line for at(2,2)",
        ),
        (
            format!("{right}-4 {long} 0\n{}", (5..200).map(|var| format!("-{var} 0 ")).join("")),
            "...",
        ),
    ] {
        desk.write("hw.cnf", formula);
        let audit = "audit --days 2 --grid 1x2 --cloud 1x1 --start 1 --cnf hw.cnf --cnf hw.cnf";
        let grade = desk.run(&format!("{audit} --json")).exits(1).json().remove(0);
        let whole = grade["cause"].as_str().unwrap();
        assert!(
            whole.starts_with("the formula forbids a legal plan on a calendar of 2 days; "),
            "{whole}"
        );
        assert!(whole.ends_with(cause) && whole.chars().count() < 350, "{whole}");
        desk.run(audit).shows(whole);
        desk.run(&format!("{audit} --csv")).shows(whole);
    }
}

/// Grades a folder with these files, each of which is a right formula for one day.
fn grade_a_folder_with(paths: &[&str], options: &str) -> Run {
    let desk = Desk::new();
    for path in paths {
        let path = desk.path("class").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "p cnf 1 1\n1 0\n").unwrap();
    }
    desk.run(&format!("audit --days 1 --grid 1x1 --cloud 1x1 --json {options}"))
}

#[test]
fn the_submissions_of_an_export_are_found_below_the_folders_that_unpacking_adds() {
    let moodle = ["Ann_7_assignsubmission_file_", "Bo_8_assignsubmission_file_"];
    let in_moodle = moodle.map(|name| format!("SAT-hw1/{name}/hw.cnf"));
    let programs = format!("--encoder-dir class --encoder-cmd '{}'", printing("{encoder}"));
    for (paths, entries) in [
        (
            &["x/submission_metadata.yml", "x/1/hw.cnf", "x/2/hw.cnf", "__MACOSX/x/1/hw.cnf"][..],
            ["1", "2"],
        ),
        (&["x/y/z/submission_metadata.yml", "x/y/z/1/hw.cnf", "x/y/z/2/src/hw.cnf"], ["1", "2"]),
        (
            &["x/submission_metadata.yml", "x/1/hw.cnf", "y/submission_metadata.yml", "y/2/hw.cnf"],
            ["1", "2"],
        ),
        (&["x/submission_metadata.yml", "x/1/hw.cnf", "late/hw.cnf"], ["late", "1"]),
        (
            &[
                "x/submission_metadata.yml",
                "x/1/hw.cnf",
                "x/2/submission_metadata.yml",
                "x/2/hw.cnf",
            ],
            ["1", "2"],
        ),
        (&[&in_moodle[0], &in_moodle[1]], moodle),
    ] {
        for class in ["--cnf class", &format!("{programs} --file-name hw.cnf")] {
            let rows = grade_a_folder_with(paths, class).exits(0).json();
            assert_eq!(rows.iter().map(|row| &row["entry"]).collect_vec(), entries, "{paths:?}");
        }
    }
    grade_a_folder_with(&["x/submission_metadata.yml"], "--cnf class").refuses("has no files");
}

#[test]
fn a_student_whose_own_file_looks_like_part_of_an_export_keeps_one_row() {
    for files_of_bo in [
        &["bo/hw.cnf", "bo/Bo_12_assignsubmission_file_report.pdf"][..],
        &["bo/hw.cnf", "bo/submission_metadata.yml", "bo/old/hw.cnf"],
        &["bo/submission_metadata.yml"],
    ] {
        let rows =
            grade_a_folder_with(&[&["ann/hw.cnf"], files_of_bo].concat(), "--cnf class").json();
        assert_eq!(rows.iter().map(|row| &row["entry"]).collect_vec(), ["ann", "bo"]);
    }
}

#[test]
fn a_single_folder_that_is_no_known_export_gets_a_note_and_no_advice_that_was_already_taken() {
    let paths = ["all/ann/hw.cnf", "all/bo/hw.cnf"];
    (grade_a_folder_with(&paths, "--cnf class").exits(2))
        .says("all is treated as one student's work")
        .shows("choose one with --file-name");
    let named = grade_a_folder_with(&paths, "--cnf class --file-name hw.cnf").exits(2);
    assert!(!named.shows("several files with the given name").out.contains("--file-name"));
    grade_a_folder_with(&paths, "--cnf class --file-name ''").refuses("--file-name");
}

#[test]
fn a_rows_cause_prefers_a_blamed_clause_that_has_a_named_variable() {
    let desk = Desk::new();
    desk.write("f.cnf", "c var 1 at(1,1)\np cnf 3 4\n-2 3 0\n-3 0\n-1 2 0\n1 0\n");
    let run = desk.run("audit --days 1 --grid 1x1 --cloud 1x1 --cnf f.cnf --csv").exits(1);
    run.shows("one of 3 clauses that together forbid the plan is on line 5: ¬at(1,1) ∨ aux(2)");
}
