//! The files that a run reads, which no output may replace.
//!
//! They are taken from the parsed command line, so a command does not list them. Each option of the
//! type `PathBuf` is an input, with all the files below it if it is a folder. So is each file that a
//! user's command names, and standard input. An output option has the type `OutputPath`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use anyhow::{Result, ensure};
use clap::{ArgMatches, Command};
use same_file::Handle;
use walkdir::WalkDir;

use super::input::{is_dash, name};
use crate::process::Template;

/// The value name of every option that is a user's command.
const COMMAND: &str = "CMD";

static INPUTS: OnceLock<Vec<PathBuf>> = OnceLock::new();
/// The inputs' folders are walked once, when an output is first found to exist.
static INPUT_FILES: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let inputs = INPUTS.get().into_iter().flatten().filter(|input| !is_dash(input));
    let files = inputs.flat_map(|input| WalkDir::new(input).follow_links(true)).flatten();
    files.filter_map(|file| plain_file(file.path())).chain(Handle::stdin()).map(identity).collect()
});

pub fn protect_inputs(command: &Command, matches: &ArgMatches) {
    if let Some((name, matches)) = matches.subcommand()
        && let Some(command) = command.find_subcommand(name)
    {
        return protect_inputs(command, matches);
    }
    let mut inputs = Vec::new();
    for option in command.get_arguments() {
        let id = option.get_id().as_str();
        if let Ok(Some(paths)) = matches.try_get_many::<PathBuf>(id) {
            inputs.extend(paths.cloned());
        } else if option.get_value_names().is_some_and(|names| names[0] == COMMAND) {
            for text in matches.get_raw(id).into_iter().flatten() {
                inputs.extend(files_named_by(&text.to_string_lossy()));
            }
        }
    }
    INPUTS.get_or_init(|| inputs);
}

fn files_named_by(command: &str) -> Vec<PathBuf> {
    let Ok(template) = Template::parse(command) else { return Vec::new() };
    // A file may also be a part of a word, as in `-config=FILE` or in a script for `sh -c`.
    let parts = template.words().flat_map(|word| word.split([' ', '=']));
    template.words().chain(parts).map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// Refuses an output that is an input under any name.
pub fn ensure_not_an_input(output: &Path) -> Result<()> {
    let Some(replaced) = plain_file(output).filter(|_| !is_dash(output)) else { return Ok(()) };
    ensure!(
        !INPUT_FILES.contains(&identity(replaced)),
        "{} is the input; choose another path for the output",
        name(output)
    );
    Ok(())
}

/// A hash, since a handle keeps its file open, and a class may have thousands of files.
fn identity(file: Handle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(file)
}

/// Opening a pipe to compare it could block, and only a plain file can be lost.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
