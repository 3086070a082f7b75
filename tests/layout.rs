//! Imports run one way, as `docs/architecture.md` lays them out. The DP and the proof checkers
//! are independent witnesses only for as long as this holds.

use std::fs;
use std::path::Path;

/// Each part, with the parts that it may name.
const PARTS: [(&str, &[&str]); 7] = [
    ("problem", &[]),
    ("cnf", &[]),
    ("reference", &["problem"]),
    ("encoding", &["problem", "cnf"]),
    ("solver", &["problem", "cnf", "process", "reference", "encoding"]),
    ("analysis", &["problem", "cnf", "process", "reference", "encoding", "solver"]),
    ("render", &["problem", "cnf", "encoding", "solver", "analysis"]),
];

/// Each file's path and code, without its tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if !path.ends_with("tests.rs") {
            let code = fs::read_to_string(&path).unwrap();
            found.push((
                path.display().to_string(),
                code.split("mod tests {").next().unwrap().into(),
            ));
        }
    }
    found
}

#[test]
fn each_part_imports_only_from_those_below_it() {
    for (part, below) in PARTS {
        for (path, code) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(part)) {
            for rest in code.split("crate::").skip(1) {
                let named = rest.split(|c: char| !c.is_ascii_lowercase()).next().unwrap();
                assert!(named == part || below.contains(&named), "{path} imports `{named}`");
            }
            assert!(part == "solver" || !code.contains("varisat::"), "{path} uses varisat");
        }
    }
}
