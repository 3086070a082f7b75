//! Parses a user's command, in which placeholders such as `{}` stand for files that windgod
//! supplies.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The placeholder for the input file. A command without this placeholder gets its input on
/// standard input.
pub const INPUT: &str = "{}";

/// The operating system whose conventions a command follows. It is passed as an argument, and not
/// chosen with `#[cfg]`, so that the tests for both systems can run on either system.
#[derive(Clone, Copy, PartialEq)]
enum System {
    Unix,
    Windows,
}

const THIS_SYSTEM: System = if cfg!(windows) { System::Windows } else { System::Unix };

/// A command that has been split into words, and whose placeholders are not yet filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    program: String,
    arguments: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum TemplateError {
    #[error("the command is empty")]
    Empty,
    #[error(transparent)]
    Quotes(#[from] shell_words::ParseError),
}

impl Template {
    pub fn new(program: &str, arguments: &[&str]) -> Template {
        let arguments = arguments.iter().map(|&argument| argument.into()).collect();
        Template { program: program.into(), arguments }
    }

    /// Splits `command` into words as a shell would. No shell is run, so variables and wildcards
    /// are not expanded.
    pub fn parse(command: &str) -> Result<Template, TemplateError> {
        let mut words = split(command, THIS_SYSTEM)?.into_iter();
        let program = words.next().ok_or(TemplateError::Empty)?;
        Ok(Template { program, arguments: words.collect() })
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    /// Returns the program's name, followed by its arguments.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.program).chain(&self.arguments).map(String::as_str)
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.words().any(|word| word.contains(placeholder))
    }

    /// Returns the command as a line for a shell. `files` pairs each placeholder with its
    /// replacement, which must already be quoted for a shell.
    pub fn for_shell(&self, files: &[(&str, &str)]) -> String {
        self.words().map(|word| for_shell(word, files)).collect::<Vec<_>>().join(" ")
    }

    /// Returns a command that is ready to run. `files` pairs each placeholder with the path that
    /// replaces it.
    pub fn fill(&self, files: &[(&str, &Path)]) -> Command {
        let mut command = command_for(&fill(&self.program, files));
        command.args(self.arguments.iter().map(|argument| fill(argument, files)));
        command
    }
}

/// Splits a command into words. On Windows a backslash separates folders, so it does not escape the
/// next character there.
fn split(command: &str, system: System) -> Result<Vec<String>, shell_words::ParseError> {
    if system == System::Unix {
        return shell_words::split(command);
    }
    // A command line cannot contain the NUL character, so NUL can safely replace each backslash
    // while the words are split.
    let words = shell_words::split(&command.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Returns a command that starts `program`, with no arguments yet.
pub fn command_for(program: &OsStr) -> Command {
    Command::new(executable(program, THIS_SYSTEM, |name| which::which(name).ok()))
}

/// Returns the name or path by which to start `program`. On Windows, `Command` adds only the
/// extension `.exe` to a name such as `solver`, so it would not find `solver.bat`. On Windows the
/// function `find` is therefore called first, to get the program's full path.
fn executable(
    program: &OsStr,
    system: System,
    find: impl Fn(&OsStr) -> Option<PathBuf>,
) -> OsString {
    match system {
        System::Windows => find(program).map_or(program.into(), OsString::from),
        System::Unix => program.into(),
    }
}

/// Returns a program's name in lower case, without its folder and without the extension `.exe`,
/// `.bat` or `.cmd`.
pub fn program_name(path: &str) -> String {
    let file = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let stem = [".exe", ".bat", ".cmd"].iter().find_map(|extension| file.strip_suffix(extension));
    stem.unwrap_or(&file).into()
}

/// Replaces each placeholder in `argument` with its path. The paths are inserted only after the
/// text has been split at the placeholders, so a path that contains a placeholder is left
/// unchanged.
fn fill(argument: &str, files: &[(&str, &Path)]) -> OsString {
    let [(placeholder, path), others @ ..] = files else { return argument.into() };
    let parts: Vec<_> = argument.split(placeholder).map(|part| fill(part, others)).collect();
    parts.join(path.as_os_str())
}

/// Quotes one word for a shell, and replaces each placeholder in it with the text that `files`
/// gives.
fn for_shell(word: &str, files: &[(&str, &str)]) -> String {
    let [(placeholder, text), others @ ..] = files else { return shell_words::quote(word).into() };
    let part = |part: &str| {
        if part.is_empty() && !word.is_empty() { String::new() } else { for_shell(part, others) }
    };
    word.split(placeholder).map(part).collect::<Vec<_>>().join(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_escapes_on_unix_and_separates_folders_on_windows() {
        let command = r#"python .\encoder.py "C:\my files\" \\host\a"#;
        let on_windows = ["python", r".\encoder.py", r"C:\my files\", r"\\host\a"];
        assert_eq!(split(command, System::Windows).unwrap(), on_windows);
        assert_eq!(split(r"my\ solver {}", System::Unix).unwrap(), ["my solver", "{}"]);
    }

    #[test]
    fn on_windows_a_program_is_started_by_the_file_that_was_found() {
        let find = |name: &OsStr| (name == "solver").then(|| r"C:\bin\solver.bat".into());
        assert_eq!(executable("solver".as_ref(), System::Windows, find), r"C:\bin\solver.bat");
        assert_eq!(executable("other".as_ref(), System::Windows, find), "other");
        assert_eq!(executable("solver".as_ref(), System::Unix, find), "solver");
    }

    #[test]
    fn a_program_has_the_same_name_on_each_system() {
        for path in ["z3", "/usr/bin/z3", "z3.exe", r"C:\z3-4.13\bin\Z3.EXE"] {
            assert_eq!(program_name(path), "z3");
        }
        assert_eq!(program_name("myz3.sh"), "myz3.sh");
    }

    #[test]
    fn words_and_paths_stay_whole() {
        let template = Template::parse(r#"'my solver' --in={} "a b" {result} $HOME;"#).unwrap();
        let command =
            template.fill(&[(INPUT, "x {result}".as_ref()), ("{result}", "y {}".as_ref())]);
        assert_eq!(command.get_program(), "my solver");
        assert_eq!(
            command.get_args().collect::<Vec<_>>(),
            ["--in=x {result}", "a b", "y {}", "$HOME;"]
        );
        assert_eq!(
            template.for_shell(&[(INPUT, "$a"), ("{result}", "$b")]),
            "'my solver' '--in='$a 'a b' $b '$HOME;'"
        );
    }
}
