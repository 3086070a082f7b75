//! The `windgod` command. Nothing here is part of the library's promised API.

mod answers;
mod class;
mod commands;
mod compression;
mod console;
mod constraints;
mod fix;
mod folder;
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
use self::status::{EXIT_CODES, Status, TIME_OUT_ADVICE};
use crate::process;

/// Solves the ICPC problem "Weather Forecast" by SAT.
///
/// A cloud must be steered over a grid of villages so that no festival gets wet and no village
/// stays dry for a week. With no command, windgod solves FILE as a judge would run it: it prints 1
/// for each data set that has a legal plan, and 0 for each that has none.
#[derive(Parser)]
#[command(name = "windgod", version, args_conflicts_with_subcommands = true, after_long_help = exit_codes())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: Solve,
}

fn exit_codes() -> String {
    let line = |(code, meaning)| format!("\n  {code}  {meaning}");
    format!("Exit codes:{}", EXIT_CODES.iter().enumerate().map(line).collect::<String>())
}

pub fn main() -> ExitCode {
    process::survive_the_file_size_limit();
    // Commands raise it as they go, so that it outlives whatever cuts them short.
    let mut status = Status::Success;
    let ended = if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        Cli::command().print_help().map_err(Into::into)
    } else {
        let Cli { command, solve } = parse().unwrap_or_else(|error| clarified(error).exit());
        command.unwrap_or(Command::Solve(solve)).run(&mut status)
    };
    if let Some(error) = ended.err().filter(|error| !is_closed_pipe(error)) {
        let timed_out = status::is_time_out(&error);
        console::error(format_args!("{error:#}{}", if timed_out { TIME_OUT_ADVICE } else { "" }));
        status.raise(Status::of_ending(&error));
    }
    status.into()
}

fn parse() -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    protected::protect_inputs(&command, &matches);
    Cli::from_arg_matches(&matches)
}

/// clap takes any word after FILE for a command, and its message then misleads.
fn clarified(error: clap::Error) -> clap::Error {
    match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::ArgumentConflict, Some(word)) => {
            let advice =
                "a command must come first and be spelled in full, and there is only one FILE";
            Cli::command()
                .error(ErrorKind::UnknownArgument, format!("unexpected `{word}`: {advice}"))
        }
        _ => error,
    }
}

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
