//! A scratch folder in which to run windgod.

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
/// With 24 days this is the pigeonhole principle, which only `slack` refutes in a lifetime.
pub const HOPELESS: &str = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 23";

/// The size of a test in this run's tier.
pub fn by_tier<T>(quick: T, thorough: T) -> T {
    if cfg!(feature = "thorough") { thorough } else { quick }
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A command that prints a file.
pub fn printing(file: &str) -> String {
    if cfg!(windows) { format!("cmd /c type {file}") } else { format!("cat {file}") }
}

/// Returns side constraints that put `holes + 1` pigeons into `holes` holes, unless the variable
/// `position` is true. No solver refutes the pigeons quickly.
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

/// It starts with `sample.in`, and with `tmp`, where windgod's temporary files go.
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

    /// Without the record of checksums.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let name = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().into_owned();
        let names = files_in(&self.path(folder)).iter().map(name).collect::<Vec<_>>();
        names.into_iter().filter(|name| name != RECORD).collect()
    }

    /// Copies a folder of the repository's here.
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
        // Windows has another variable for the folder.
        command
            .current_dir(self.0.path())
            .envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Runs with a standard output that nobody reads.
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

    /// Standard output has this in it.
    #[track_caller]
    pub fn shows(self, part: &str) -> Run {
        assert!(self.out.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Standard error has this in it.
    #[track_caller]
    pub fn says(self, part: &str) -> Run {
        assert!(self.err.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Exit 2 with this message, and no results.
    #[track_caller]
    pub fn refuses(self, part: &str) {
        self.exits(2).prints("").says(part);
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
