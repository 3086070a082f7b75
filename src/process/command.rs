//! A user's command, with placeholders for the files that it is to be given.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Stands for the input's file. A command without it gets the input on standard input.
pub const INPUT: &str = "{}";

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

    /// Splits `command` as a shell would. No shell runs it.
    pub fn parse(command: &str) -> Result<Template, TemplateError> {
        let mut words = shell_words::split(command)?.into_iter();
        let program = words.next().ok_or(TemplateError::Empty)?;
        Ok(Template { program, arguments: words.collect() })
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    pub fn has(&self, placeholder: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(placeholder))
    }

    /// The command as a line for a shell, with each placeholder replaced by shell text.
    pub fn for_shell(&self, files: &[(&str, &str)]) -> String {
        let words = std::iter::once(&self.program).chain(&self.arguments);
        words.map(|word| for_shell(word, files)).collect::<Vec<_>>().join(" ")
    }

    /// The command, with each placeholder replaced by its path.
    pub fn fill(&self, files: &[(&str, &Path)]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(self.arguments.iter().map(|argument| fill(argument, files)));
        command
    }
}

/// Splitting first keeps a placeholder inside one of the paths from being filled in too.
fn fill(argument: &str, files: &[(&str, &Path)]) -> OsString {
    let [(placeholder, path), others @ ..] = files else { return argument.into() };
    let parts: Vec<_> = argument.split(placeholder).map(|part| fill(part, others)).collect();
    parts.join(path.as_os_str())
}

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
