//! Helpers for the command-line tests: a temporary folder in which to run windgod, and assertions
//! on its output.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

pub const WINDGOD: &str = env!("CARGO_BIN_EXE_windgod");
pub const SAMPLE_ANSWERS: &str = "0\n1\n0\n1\n";
pub const RECORD: &str = ".windgod-checksums";
pub const ENCODINGS: [&str; 4] = ["direct", "tight", "counter", "slack"];
/// Under these rules, each of 25 villages needs rain within 24 days, but only one village gets rain
/// each day. The formula is thus a pigeonhole problem. A solver refutes it quickly with `slack`,
/// and takes far too long with the other encodings.
pub const PIGEONHOLE_RULES: &str = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 23";

/// Returns `thorough` if the tests were built with the feature `thorough`, and otherwise `quick`.
pub fn by_tier<T>(quick: T, thorough: T) -> T {
    if cfg!(feature = "thorough") { thorough } else { quick }
}

/// Returns the full path of a file in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Returns a command that prints `file` on this operating system.
pub fn printing(file: &str) -> String {
    if cfg!(windows) { format!("cmd /c type {file}") } else { format!("cat {file}") }
}

/// Returns side constraints that put `holes + 1` pigeons into `holes` holes, unless the position
/// variable named `position` is true. If it is false, the clauses are unsatisfiable and hard to
/// refute.
pub fn pigeons_unless(position: &str, holes: usize) -> String {
    let sits = |pigeon: usize, hole: usize| 2 + pigeon * holes + hole;
    let mut clauses = Vec::new();
    for pigeon in 0..=holes {
        clauses.push(format!("1 {} 0", (0..holes).map(|hole| sits(pigeon, hole)).join(" ")));
        for (other, hole) in itertools::iproduct!(0..pigeon, 0..holes) {
            clauses.push(format!("-{} -{} 0", sits(pigeon, hole), sits(other, hole)));
        }
    }
    let header = format!("p cnf {} {}", sits(holes, holes - 1), clauses.len());
    format!("c var 1 {position}\n{header}\n{}\n", clauses.join("\n"))
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// A temporary folder in which a test runs windgod. At first it has the input file `sample.in`,
/// with four calendars, and the folder `tmp` for windgod's temporary files.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        fs::create_dir(desk.path("tmp")).unwrap();
        fs::copy(repository("examples/sample.in"), desk.path("sample.in")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Returns the names of the files in `folder`, except for the file in which windgod records
    /// checksums.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        let names = files_in(&self.path(folder)).iter().map(name).collect::<Vec<_>>();
        names.into_iter().filter(|name| name != RECORD).collect()
    }

    /// Copies the files of a folder in the repository to the folder `to` in this temporary folder.
    pub fn copy_folder(&self, from: &str, to: &str) {
        fs::create_dir_all(self.path(to)).unwrap();
        for file in files_in(&repository(from)) {
            fs::copy(&file, self.path(to).join(file.file_name().unwrap())).unwrap();
        }
    }

    pub fn generate(&self, name: &str, options: &str) {
        self.write(name, self.run(&format!("generate {options}")).exits(0).out);
    }

    pub fn program(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shell_words::split(arguments).unwrap());
        // Unix and Windows name the temporary folder in different environment variables.
        command
            .current_dir(self.0.path())
            .envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Runs windgod with its standard output connected to a pipe that has no reader.
    pub fn run_unread(&self, arguments: &str) -> Run {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(self.program(WINDGOD, arguments).stdin(Stdio::null()).stdout(writer))
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut file: File = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.program(WINDGOD, arguments).stdin(file))
    }
}

#[derive(Debug)]
pub struct Run {
    command: String,
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output =
            command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let (out, err) = (text(output.stdout), text(output.stderr));
        Run { command: format!("{command:?}"), code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "{}\n{}{}", self.command, self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, out: &str) -> Run {
        assert_eq!(self.out, out, "{}\n{}", self.command, self.err);
        self
    }

    /// Asserts that standard output contains `part`.
    #[track_caller]
    pub fn shows(self, part: &str) -> Run {
        assert!(self.out.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Asserts that standard error contains `part`.
    #[track_caller]
    pub fn says(self, part: &str) -> Run {
        assert!(self.err.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Asserts that windgod exited with code 2, that standard error contains `part`, and that
    /// standard output is empty.
    #[track_caller]
    pub fn refuses(self, part: &str) {
        self.exits(2).prints("").says(part);
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
