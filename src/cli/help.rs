//! The layout of `windgod --help`, and the examples that it shares with the manual page.

use super::status::EXIT_CODES;

/// A command line that a user can type, with a sentence that says what it does.
pub struct Example {
    pub effect: &'static str,
    pub command: &'static str,
}

/// Examples of the three main jobs: solving, cross-checking, and studying an encoding. The first
/// example writes the file that the others read, so they all work in an empty folder.
pub const MAIN_EXAMPLES: [Example; 5] = [
    Example {
        effect: "Write a random calendar to try the commands on.",
        command: "windgod generate --days 7 --kind planted > week.in",
    },
    Example {
        effect: "Solve the calendar, and show the cloud's plan.",
        command: "windgod solve week.in --plan",
    },
    Example {
        effect: "Write its formula as DIMACS, for another SAT solver.",
        command: "windgod encode week.in -o week.cnf",
    },
    Example {
        effect: "Cross-check the answer with other solvers and encodings.",
        command: "windgod crosscheck week.in",
    },
    Example {
        effect: "Study an encoding: list each clause with its reason.",
        command: "windgod encode week.in --encoding direct --format text",
    },
];

/// Returns clap's template for the top-level help.
///
/// The template has no `{options}`, so the help does not list the options of `solve`. They still
/// work with no command, and the manual page and the completions still list them.
pub fn template() -> String {
    let mut examples = String::new();
    for Example { effect, command } in MAIN_EXAMPLES {
        examples += &format!("  {effect}\n    {command}\n");
    }
    let mut exit_codes = String::new();
    for (code, meaning) in EXIT_CODES.iter().enumerate() {
        exit_codes += &format!("  {code}  {meaning}\n");
    }
    format!(
        "\
{{about}}

{{usage-heading}} {{usage}}

Examples:
{examples}
Commands:
{{subcommands}}

`windgod COMMAND --help` lists a command's options. With no command, windgod
takes the options of `solve`. `windgod --version` prints the version.

Exit codes:
{exit_codes}"
    )
}
