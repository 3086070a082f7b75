//! The `windgod` command. Nothing in this module is part of the library's stable API.
//!
//! [`main`] parses the command line and runs one of the commands in `commands`. The other modules
//! hold the options, input and output that several commands share.

mod answers;
mod class;
mod commands;
mod compression;
mod console;
mod constraints;
mod fix;
mod folder;
mod help;
mod input;
mod keep;
mod options;
mod output;
mod parallel;
mod picture;
mod protected;
mod sources;
mod status;
mod trial;
mod waiting;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser};

use self::commands::{Command, Solve};
use self::status::{Status, TIME_OUT_SUFFIX};
use crate::process;

/// Solves the ICPC problem "Weather Forecast" by SAT.
///
/// A cloud must be steered over a grid of villages, so that no festival gets rain and no village
/// stays dry for a week. FILE holds data sets, each of which is a calendar of festivals. With no
/// command, windgod reads FILE or standard input, and prints 1 for each data set that has a legal
/// plan, and 0 for each that has none.
#[derive(Parser)]
#[command(name = "windgod", version, args_conflicts_with_subcommands = true, help_template = help::template())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: Solve,
}

/// Runs the command that the process's arguments name, and returns its exit code.
pub fn main() -> ExitCode {
    process::survive_the_file_size_limit();
    // A command updates `status` while it runs. A failed check therefore still sets the exit code
    // if the command later stops early, for example because its output pipe was closed.
    let mut status = Status::Success;
    let ended = if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        Cli::command().print_long_help().map_err(Into::into)
    } else {
        let Cli { command, solve } = parse().unwrap_or_else(|error| clarified(error).exit());
        command.unwrap_or(Command::Solve(solve)).run(&mut status)
    };
    if let Some(error) = ended.err().filter(|error| !is_closed_pipe(error)) {
        let timed_out = status::is_time_out(&error);
        console::error(format_args!("{error:#}{}", if timed_out { TIME_OUT_SUFFIX } else { "" }));
        status.raise(Status::of_fatal_error(&error));
    }
    status.into()
}

/// Parses the command line, and records which files are inputs, so that no output overwrites them.
fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    protected::protect_inputs(&command, &matches);
    Cli::from_arg_matches(&matches)
}

/// Replaces two of clap's error messages, which would mislead the user. Other errors are unchanged.
fn clarified(error: clap::Error) -> clap::Error {
    let context = |kind| error.get(kind).map(ToString::to_string);
    let message = match error.kind() {
        // clap assumes that any word after FILE is meant as a command.
        ErrorKind::ArgumentConflict => context(ContextKind::InvalidSubcommand).map(|word| {
            format!("unexpected `{word}`: a command must come first and be spelled in full, and only one FILE may be given")
        }),
        ErrorKind::UnknownArgument => context(ContextKind::InvalidArg).and_then(|option| {
            let others = commands_with(&option, &Cli::command()).join("`, `");
            let message = format!("this command has no option {option}; it belongs to `{others}`");
            (!others.is_empty()).then_some(message)
        }),
        _ => None,
    };
    message.map_or(error, |message| clap::Error::raw(ErrorKind::UnknownArgument, message + "\n"))
}

/// Returns the names of the commands under `parent` that accept `option`. `option` includes its
/// dashes, as in `--set`.
fn commands_with(option: &str, parent: &clap::Command) -> Vec<String> {
    let is_it = |it: &clap::Arg| {
        it.get_long().is_some_and(|long| option == format!("--{long}"))
            || it.get_short().is_some_and(|short| option == format!("-{short}"))
    };
    let mut names = Vec::new();
    for command in parent.get_subcommands() {
        let name = command.get_name();
        names.extend(command.get_arguments().any(is_it).then(|| name.to_owned()));
        names.extend(commands_with(option, command).iter().map(|below| format!("{name} {below}")));
    }
    names
}

/// Returns whether the reader of the output has closed the pipe, as `head` does. windgod then stops
/// without an error message.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_are_consistent() {
        Cli::command().debug_assert();
    }
}
