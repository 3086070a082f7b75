//! Tests that no output overwrites an input. Also tests that, in an output folder, windgod does not
//! replace a file that the user has written or changed.

use std::collections::BTreeSet;
use std::fs;

use itertools::Itertools;

use crate::support::*;

/// A command line for each option that names an output file. `OUT` stands for the file's path.
const FILE_OUTPUTS: [&str; 6] = [
    "solve --svg OUT",
    "explain --svg OUT",
    "encode --output OUT",
    "crosscheck --solver varisat --svg OUT",
    "explore --output OUT",
    "study threshold --days 2 --sets 1 --svg OUT",
];
/// A command line for each option that names an output folder, with one file that the command may
/// write there.
const FOLDER_OUTPUTS: [(&str, &str); 3] = [
    ("encode --out-dir out", "out/set-001.cnf"),
    ("prove --out-dir out", "out/set-001.plan"),
    (
        "crosscheck --solver varisat --encoding tight --keep out",
        "out/set-001-1-varisat-tight-pairwise.in",
    ),
];
/// Each way to name an input of a command that writes files. An item has the option as the help
/// shows it, and arguments that use the option. `IN` stands for the input's path. The argument `.`
/// names the current folder, and the input is a file below that folder.
const INPUTS: [(&str, &str); 7] = [
    ("[FILE]", "IN"),
    ("--cnf", "day.in --cnf IN"),
    ("--cnf", "day.in --cnf ."),
    ("--constraints", "day.in --constraints IN"),
    ("--solver-cmd", "day.in --solver-cmd 'sh IN'"),
    ("--encoder-cmd", "day.in --encoder-cmd 'sh -c \"program --settings=IN\"'"),
    ("--encoder-dir", "day.in --encoder-dir . --encoder-cmd 'sh {encoder}'"),
];

fn name_of(command: &str) -> &str {
    command.split(" --").next().unwrap()
}

#[test]
fn the_lists_have_every_option_that_names_an_output() {
    let desk = Desk::new();
    let commands_under = |command: &str| {
        let help = desk.run(&format!("{command} -h")).exits(0).out;
        let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
        let names = list.lines().filter(|line| !line.starts_with("   "));
        let names = names.filter_map(|line| line.split_whitespace().next());
        let names = names.filter(|&name| name != "help");
        names.map(|name| format!("{command} {name}").trim().to_owned()).collect_vec()
    };
    let mut found = BTreeSet::new();
    for command in commands_under("").into_iter().chain(commands_under("study")) {
        let help = desk.run(&format!("{command} -h")).exits(0).out;
        for (option, value) in help.split_whitespace().tuple_windows() {
            let is_a_path = ["<PATH>", "<DIR>", "<PAGE.html>"].contains(&value);
            let is_an_input = option == "--proof" || INPUTS.iter().any(|it| it.0 == option);
            if is_a_path && option.starts_with("--") && !is_an_input {
                found.insert(format!("{command} {option}"));
            }
        }
    }
    let listed = FILE_OUTPUTS.into_iter().chain(FOLDER_OUTPUTS.map(|(command, _)| command));
    let option_of = |command: &str| command.split(' ').nth_back(1).unwrap().to_owned();
    assert_eq!(found, listed.map(|it| format!("{} {}", name_of(it), option_of(it))).collect());
}

#[test]
fn every_kind_of_input_survives_every_output() {
    let desk = Desk::new();
    desk.generate("day.in", "--days 1 --density 0");
    fs::create_dir(desk.path("out")).unwrap();
    let to_a_file = FILE_OUTPUTS.map(|it| (it.replace("OUT", "out/../out/mine"), "out/mine"));
    let to_a_folder = FOLDER_OUTPUTS.map(|(command, file)| (command.to_owned(), file));
    for (command, file) in to_a_file.into_iter().chain(to_a_folder) {
        let help = desk.run(&format!("{} -h", name_of(&command))).out;
        for (option, input) in INPUTS.into_iter().filter(|(option, _)| help.contains(option)) {
            let content = if option == "[FILE]" { desk.read("day.in") } else { "1 0\n".into() };
            desk.write(file, &content);
            let mut input = input.replace("IN", file);
            if !help.contains("[FILE]") {
                input = input.replace("day.in", "");
            }
            desk.run(&format!("{command} {input}")).refuses("is the input");
            assert_eq!(desk.read(file), content);
            fs::remove_file(desk.path(file)).unwrap();
        }
    }
}

#[test]
fn a_file_that_windgod_named_is_replaced_only_if_it_is_unchanged() {
    let desk = Desk::new();
    desk.write("unsat", "UNSAT\n");
    let solver = shell_words::quote(&printing("unsat")).into_owned();
    for (command, folder, code) in [
        ("encode sample.in --out-dir".into(), "formulas", 0),
        ("prove sample.in --out-dir".into(), "proofs", 0),
        (
            format!("crosscheck sample.in --set 2 --encoding direct --solver-cmd {solver} --keep"),
            "kept",
            1,
        ),
    ] {
        let command = format!("{command} {folder}");
        desk.run(&command).exits(code);
        desk.run(&format!("{command} --max-dry 9")).exits(code);
        desk.run(&command).exits(code);
        for file in desk.list(folder).iter().map(|name| format!("{folder}/{name}")) {
            let written = desk.read(&file);
            desk.write(&file, format!("{written}c mine\n"));
            desk.run(&command).refuses("this file has been changed");
            assert!(desk.read(&file).ends_with("c mine\n"));
            desk.write(&file, written);
        }
    }
    desk.run("encode sample.in --out-dir proofs").refuses("no record of writing this file");
    fs::remove_file(desk.path("proofs").join(RECORD)).unwrap();
    desk.run("verify sample.in proofs").exits(0);
    desk.run("prove sample.in --out-dir proofs").refuses("will not replace");
}

#[test]
#[cfg(unix)]
fn no_file_appears_before_its_line_in_the_record() {
    let desk = Desk::new();
    let prove = "prove sample.in --set 2 --out-dir proofs";
    // `ulimit -f 1` limits the size of each file. The plan is below that limit, but the record of
    // checksums is already above it, so appending to the record fails.
    fs::create_dir(desk.path("proofs")).unwrap();
    desk.write(&format!("proofs/{RECORD}"), "\n".repeat(4096));
    let script = format!("ulimit -f 1; exec \"$0\" {prove}");
    Run::of(desk.program("sh", "-c").args([&script, WINDGOD])).refuses(RECORD);
    assert_eq!(desk.list("proofs"), [""; 0]);
    desk.run(prove).exits(0).prints("1\n");
}

/// The commands that write to the folder `out`, each with the name of one file that it writes.
/// The solver for `crosscheck` is `solver.sh`.
#[cfg(unix)]
const WRITERS: [(&str, &str); 3] = [
    ("encode sample.in --set 2 --out-dir out", "out/set-002.cnf"),
    ("prove sample.in --set 2 --out-dir out", "out/set-002.plan"),
    (
        "crosscheck sample.in --set 2 --encoding direct --solver-cmd 'sh solver.sh' --keep out",
        "out/set-002-2-sh-direct-pairwise.in",
    ),
];

#[test]
#[cfg(unix)]
fn a_link_under_an_outputs_name_is_refused_even_if_it_leads_to_the_unchanged_file() {
    for (command, file) in WRITERS {
        let desk = Desk::new();
        desk.write("solver.sh", "echo s UNKNOWN");
        desk.run(command);
        let written = desk.read(file);
        fs::rename(desk.path(file), desk.path("moved")).unwrap();
        for target in ["moved", "nowhere"] {
            std::os::unix::fs::symlink(desk.path(target), desk.path(file)).unwrap();
            desk.run(&format!("{command} --max-dry 9")).refuses("this is a symbolic link");
            assert!(desk.path(file).is_symlink() && !desk.path("nowhere").exists());
            assert_eq!(desk.read("moved"), written);
            fs::remove_file(desk.path(file)).unwrap();
        }
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_is_saved_while_the_solver_runs_is_kept() {
    let (desk, (crosscheck, file)) = (Desk::new(), WRITERS[2]);
    desk.write("solver.sh", format!("echo mine > {file}; echo s UNKNOWN"));
    desk.run(crosscheck).exits(2).says("will not replace");
    assert_eq!(desk.read(file), "mine\n");
}

#[test]
#[cfg(unix)]
fn prove_does_not_remove_a_link_under_the_name_of_the_opposite_answer() {
    let desk = Desk::new();
    desk.run("prove sample.in --set 2 --out-dir out").exits(0).prints("1\n");
    fs::rename(desk.path("out/set-002.plan"), desk.path("moved")).unwrap();
    std::os::unix::fs::symlink("../moved", desk.path("out/set-002.plan")).unwrap();
    desk.run("prove sample.in --set 2 --out-dir out --max-dry 1").prints("0\n").says("is kept");
    assert!(desk.path("out/set-002.plan").is_symlink());
}

#[test]
fn keep_generates_no_formula_that_is_too_large_for_the_time_out() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 20000 --density 0");
    desk.run("crosscheck long.in --solver varisat --encoding direct --timeout 0.001 --keep out")
        .says("pairwise.cnf is not kept");
    assert!(!desk.list("out").iter().any(|name| name.ends_with(".cnf")));
}

#[test]
#[cfg(unix)]
fn a_record_that_is_a_link_is_refused() {
    let desk = Desk::new();
    desk.write("notes", "mine\n");
    for (folder, target) in [("one", "notes"), ("other", "nowhere")] {
        fs::create_dir(desk.path(folder)).unwrap();
        std::os::unix::fs::symlink(desk.path(target), desk.path(folder).join(RECORD)).unwrap();
        desk.run(&format!("encode sample.in --out-dir {folder}")).refuses("must be a plain file");
    }
    assert!(desk.read("notes") == "mine\n" && !desk.path("nowhere").exists());
}
