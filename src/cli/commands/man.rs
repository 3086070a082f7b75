//! `windgod man` prints the manual page, which is generated from the help texts.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Arg, Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Inline, Roff, bold, italic, roman};
use itertools::Itertools;

use crate::cli::help::{Example, MAIN_EXAMPLES};
use crate::cli::status::EXIT_CODES;
use crate::cli::{Cli, console};

const INPUT_FORMAT: &str = "\
A calendar file has any number of data sets, followed by a 0. A data set starts with its number of \
days. Each day then has a flag for each village, row by row: 1 if the village holds a festival, and \
0 if not. A # \
starts a comment. This is one data set of two days, with a festival in village 6 on day 2:";
const INPUT_EXAMPLE: &str =
    "2\n0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0\n0";
const PLAN_FORMAT: &str = "\
Days, villages and data sets are numbered from 1. A plan file gives the cloud's top-left village \
for each day. A file whose name ends in .gz or .xz is compressed.";

/// The manual page shows these examples after those of `windgod --help`.
const MORE_EXAMPLES: [Example; 4] = [
    Example {
        effect: "Say why data set 3 has no plan, and which festivals to cancel.",
        command: "windgod explain calendar.in --set 3",
    },
    Example {
        effect: "Write a certificate for each answer.",
        command: "windgod prove calendar.in --out-dir proofs",
    },
    Example {
        effect: "Check an encoder of your own.",
        command: "windgod audit --encoder-cmd 'python3 encoder.py'",
    },
    Example {
        effect: "Find a small input on which a contest solution is wrong.",
        command: "windgod stress -- ./solution",
    },
];

const SEE_ALSO: &str = "\
cadical(1), minisat(1), picosat(1), mpirun(1). The manual is in the folder docs of windgod's \
source, and the course on the encodings is in the folder encodings.";

/// Prints a single page that covers all the commands, so that there is only one file to install.
pub fn run() -> Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let page = Man::new(root.clone());
    console::print(|out| {
        page.render_title(out)?;
        page.render_name_section(out)?;
        let mut synopses = Roff::new();
        synopses.control("SH", ["SYNOPSIS"]).text(synopsis(&root)).control("PP", []);
        synopses.text([bold("windgod "), italic("COMMAND"), roman(" ...")]).to_writer(out)?;
        page.render_description_section(out)?;
        input_format().to_writer(out)?;
        root.get_subcommands().try_for_each(|command| write_command(command, out))?;
        closing_sections().to_writer(out)
    })
}

/// Writes a section for `command`, and then a section for each of its subcommands.
fn write_command(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut sections = Vec::new();
    page.render_description_section(&mut sections)?;
    Roff::new().control("SH", ["SYNOPSIS"]).text(synopsis(command)).to_writer(&mut sections)?;
    page.render_options_section(&mut sections)?;

    writeln!(out, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    out.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
    command.get_subcommands().try_for_each(|command| write_command(command, out))
}

/// Returns the usage line of `command`. clap_mangen can write such a line too, but it leaves out
/// the values that options take.
fn synopsis(command: &Command) -> Vec<Inline> {
    let mut line = vec![bold(command.get_bin_name().unwrap_or(command.get_name()))];
    let options_first = command.get_arguments().sorted_by_key(|argument| argument.is_positional());
    for argument in options_first {
        let (open, close) = if argument.is_required_set() { (" ", "") } else { (" [", "]") };
        line.push(roman(open));
        line.extend(usage(argument));
        line.push(roman(close));
    }
    if command.is_subcommand_required_set() {
        line.extend([roman(" "), italic("COMMAND")]);
    }
    line
}

/// Returns how one argument appears in a usage line, such as `--set K`.
fn usage(argument: &Arg) -> Vec<Inline> {
    let value = argument.get_value_names().unwrap_or_default().iter().join(" ");
    match argument.get_long() {
        Some(long) if argument.get_action().takes_values() => {
            vec![bold(format!("--{long}")), roman(" "), italic(value)]
        }
        Some(long) => vec![bold(format!("--{long}"))],
        None if argument.is_last_set() => vec![bold("-- "), italic(value), roman(" ...")],
        None => vec![italic(value)],
    }
}

fn input_format() -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["INPUT FORMAT"]).text([roman(INPUT_FORMAT)]);
    roff.control("PP", []).control("RS", []).control("nf", []).text([roman(INPUT_EXAMPLE)]);
    roff.control("fi", []).control("RE", []).control("PP", []).text([roman(PLAN_FORMAT)]);
    roff
}

fn closing_sections() -> Roff {
    let mut roff = Roff::new();
    roff.control("SH", ["EXIT STATUS"]);
    for (code, meaning) in EXIT_CODES.iter().enumerate() {
        roff.control("TP", []).text([bold(code.to_string())]).text([roman(*meaning)]);
    }
    roff.control("SH", ["EXAMPLES"]);
    for Example { effect, command } in MAIN_EXAMPLES.into_iter().chain(MORE_EXAMPLES) {
        roff.control("TP", []).text([bold(command)]).text([roman(effect)]);
    }
    roff.control("SH", ["SEE ALSO"]).text([roman(SEE_ALSO)]);
    roff
}
