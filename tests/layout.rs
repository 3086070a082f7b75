//! Tests that the source code follows the layout in `docs/architecture.md`. The DP (the solver that
//! uses dynamic programming) and the proof checkers are used to check the other code. The layout
//! limits what they may import, so that they do not share that code's bugs.

use std::fs;
use std::path::{Path, PathBuf};

/// The parts of the crate, which are its top-level modules, from the lowest layer to the highest. A
/// part may import only from the parts before it in this list.
const PARTS: &str = "limits text process problem trial cnf reference encoding source solver backend \
                     render generate explain certificate stress audit crosscheck study explore api cli";
/// Every part may import from these two parts.
const BASE: [&str; 2] = ["limits", "text"];
/// These parts have a stricter rule. Each may import only from the parts listed beside it, and from
/// `BASE`.
const RESTRICTED_IMPORTS: [(&str, &[&str]); 4] = [
    ("problem", &[]),
    ("cnf", &[]),
    ("reference", &["problem"]),
    ("encoding", &["problem", "cnf"]),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn is_a_test(path: &Path) -> bool {
    path.iter().any(|name| name == "tests" || name == "tests.rs")
}

/// Returns the part, the path and the code of each source file, except `lib.rs`, `main.rs` and
/// `testing.rs`. Tests and `///` comments are left out, but `//!` and `//` comments are kept.
fn sources() -> Vec<(String, String, String)> {
    let mut found = Vec::new();
    for file in rust_files(&source_folder()) {
        let path = file.strip_prefix(source_folder()).unwrap();
        let part = path.iter().next().unwrap().to_string_lossy().replace(".rs", "");
        if !is_a_test(path) && !["lib", "main", "testing"].contains(&part.as_str()) {
            let text = fs::read_to_string(&file).unwrap();
            let lines = text.split("mod tests {").next().unwrap().lines();
            let code = lines.filter(|line| !line.trim_start().starts_with("///")).collect();
            found.push((part, path.display().to_string().replace('\\', "/"), code));
        }
    }
    found
}

#[test]
fn each_part_imports_only_from_those_below_it() {
    let parts: Vec<_> = PARTS.split(' ').collect();
    for (part, path, code) in sources() {
        let row = parts.iter().position(|known| *known == part).expect(&path);
        let restriction = RESTRICTED_IMPORTS.iter().find(|(name, _)| *name == part);
        let below = restriction.map_or(&parts[..row], |(_, below)| below);
        for rest in code.split("crate::").skip(1) {
            let named = rest.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
            let is_allowed = named == part || below.contains(&named) || BASE.contains(&named);
            assert!(is_allowed, "{path} imports `{named}`");
        }
        assert!(part == "solver" || !code.contains("varisat::"), "{path} uses varisat");
    }
}

#[test]
fn nothing_below_the_command_line_names_an_option() {
    // The public API promises that `Rules` is displayed as command-line options. The code that runs
    // external solvers names the options of those solvers.
    let excepted = ["problem/rules.rs", "backend/external/program.rs"];
    for (part, path, code) in sources() {
        let starts_a_word = |rest: &str| rest.starts_with(|c: char| c.is_ascii_lowercase());
        let names_one = code.split("--").skip(1).any(starts_a_word);
        assert!(part == "cli" || excepted.contains(&path.as_str()) || !names_one, "{path}");
    }
}

/// The files that may use `Limits::NONE`, which sets no limit on a search. Each item has the file,
/// the number of uses in it, and the reason for those uses. Every other search must derive its
/// limits from the limits of its caller, or it would ignore the user's time limit.
const WITHOUT_LIMITS: [(&str, usize, &str); 17] = [
    ("limits.rs", 2, "it builds all other limits"),
    ("api.rs", 2, "`generate` takes no time limit, and `write_dimacs` runs no search"),
    ("backend/run.rs", 1, "writing a formula must not count against a solver that is timed"),
    ("certificate/subset.rs", 1, "`verify` runs no search, and has no time limit"),
    ("certificate/verify.rs", 1, "`verify` runs no search, and has no time limit"),
    ("cnf/proof/drat/mod.rs", 2, "only `verify` calls this checker"),
    ("cli/class.rs", 1, "it reads only the start of a file"),
    ("cli/commands/encode.rs", 2, "`encode` runs no search, and has no time limit"),
    ("encoding/annotated.rs", 1, "it only counts clauses"),
    ("explore/mod.rs", 1, "it only counts clauses"),
    ("explain/mod.rs", 1, "only `stress` calls it, whose time limit is for the user's program"),
    ("stress/cases.rs", 2, "the time limit of `stress` is for the user's program"),
    ("stress/contestant.rs", 1, "the time limit of `stress` is for the user's program"),
    ("study/proof/argument.rs", 1, "the best proof is still printed after a time-out"),
    ("study/proof/report.rs", 1, "the best proof is still printed after a time-out"),
    ("trial/shrink.rs", 1, "it counts runs of a program, and each run has the time limit"),
    ("reference/oracles.rs", 1, "it is compiled only for tests"),
];

#[test]
fn every_search_takes_its_limits_from_its_caller() {
    for (_, path, code) in sources() {
        let uses = code.matches("Limits::NONE").count() + code.matches("after(None)").count();
        let listed = WITHOUT_LIMITS.iter().find(|(file, ..)| *file == path);
        let (allowed, reason) = listed.map_or((0, "it is not listed"), |it| (it.1, it.2));
        assert_eq!(uses, allowed, "{path} may have {allowed} uses of `Limits::NONE`: {reason}");
    }
}

#[test]
fn every_source_file_is_compiled() {
    for file in rust_files(&source_folder()) {
        let module = if file.ends_with("mod.rs") { file.parent().unwrap() } else { &file };
        let (name, folder) = (module.file_stem().unwrap().display(), module.parent().unwrap());
        let parents = [folder.join("mod.rs"), folder.join("lib.rs")];
        let declares = |parent: &PathBuf| {
            fs::read_to_string(parent).is_ok_and(|code| code.contains(&format!("mod {name};")))
        };
        let is_a_root = file.ends_with("src/lib.rs") || file.ends_with("src/main.rs");
        assert!(is_a_root || parents.iter().any(declares), "no `mod {name};` for {file:?}");
    }
}

/// `Cargo.toml` turns debug assertions off, so a `debug_assert!` would never run.
#[test]
fn there_is_no_debug_assertion() {
    for (_, path, code) in sources() {
        assert!(!code.contains("debug_assert"), "{path}: use `assert!` in a test");
    }
}
