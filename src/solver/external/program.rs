//! How to call an external solver.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

const FORMULA: &str = "{}";
const RESULT: &str = "{result}";

/// The solvers known by name: each one's program, and the arguments that make it quiet.
const KNOWN: [(&str, &[&str]); 7] = [
    ("cadical", &["-q", FORMULA]),
    ("kissat", &["-q", FORMULA]),
    ("minisat", &["-verb=0", FORMULA, RESULT]),
    ("picosat", &[FORMULA]),
    ("cryptominisat5", &["--verb", "0", FORMULA]),
    ("clasp", &["--verbose=0", FORMULA]),
    ("z3", &["-dimacs", FORMULA]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What messages and tables call it.
    pub name: String,
    program: String,
    arguments: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum CommandError {
    #[error("the command is empty")]
    Empty,
    #[error(transparent)]
    Quotes(#[from] shell_words::ParseError),
}

impl Program {
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|(name, _)| *name)
    }

    pub fn known() -> impl Iterator<Item = Program> {
        KNOWN.iter().map(|&(name, arguments)| Program {
            name: name.into(),
            program: name.into(),
            arguments: arguments.iter().map(|&argument| argument.into()).collect(),
        })
    }

    /// Splits `command` as a shell would. No shell runs it.
    pub fn parse(command: &str) -> Result<Program, CommandError> {
        let mut words = shell_words::split(command)?.into_iter();
        let program = words.next().ok_or(CommandError::Empty)?;
        Ok(Program {
            name: command.replace(char::is_control, " "),
            program,
            arguments: words.collect(),
        })
    }

    pub fn is_installed(&self) -> bool {
        which::which(&self.program).is_ok()
    }

    pub(super) fn takes_formula_file(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(FORMULA))
    }

    pub(super) fn writes_result_file(&self) -> bool {
        self.arguments.iter().any(|argument| argument.contains(RESULT))
    }

    pub(super) fn command(&self, formula: &Path, result: &Path) -> Command {
        // Splitting first keeps a placeholder inside one of the paths from being filled in too.
        let fill = |argument: &String| {
            let parts = argument.split(RESULT).map(|part| {
                part.split(FORMULA)
                    .map(OsString::from)
                    .collect::<Vec<_>>()
                    .join(formula.as_os_str())
            });
            parts.collect::<Vec<_>>().join(result.as_os_str())
        };
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(fill));
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_and_paths_stay_whole() {
        let program = Program::parse(r#"'my solver' --in={} "a b" {result} $HOME;"#).unwrap();
        let command = program.command(Path::new("x {result}"), Path::new("y {}"));
        assert_eq!(command.get_program(), "my solver");
        assert_eq!(
            command.get_args().collect::<Vec<_>>(),
            ["--in=x {result}", "a b", "y {}", "$HOME;"]
        );
    }
}
