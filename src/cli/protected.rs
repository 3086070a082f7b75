//! Prevents an output from overwriting a file that the same run reads.
//!
//! The inputs are found in the parsed command line, so a subcommand does not have to list them. The
//! inputs are:
//!
//! - the value of each option of the type `PathBuf`, and every file below it if it is a folder;
//! - each file that is named in the command line of another program, such as the value of
//!   `--solver-cmd`;
//! - the file from which standard input is redirected.
//!
//! An option that names an output must therefore have the type `OutputPath`, and not `PathBuf`.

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

/// The placeholder that `--help` shows for every option whose value is another program's command
/// line. Those options are recognised by this placeholder.
const COMMAND: &str = "CMD";

/// The paths of the inputs, as the command line gives them.
static INPUTS: OnceLock<Vec<PathBuf>> = OnceLock::new();
/// Holds a number for each input file, which [`identity`] computes. Walking through large folders
/// takes time, so the set is not computed until an output would replace an existing file.
static INPUT_FILES: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let inputs = INPUTS.get().into_iter().flatten().filter(|input| !is_dash(input));
    let files = inputs.flat_map(|input| WalkDir::new(input).follow_links(true)).flatten();
    files.filter_map(|file| plain_file(file.path())).chain(Handle::stdin()).map(identity).collect()
});

/// Records the inputs that the command line names. It must be called before any output is opened.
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

/// Returns the existing files that another program's command line names.
fn files_named_by(command: &str) -> Vec<PathBuf> {
    let Ok(template) = Template::parse(command) else { return Vec::new() };
    // A file name may also be only a part of a word, as in `-config=FILE` or in a script for
    // `sh -c`.
    let parts = template.words().flat_map(|word| word.split([' ', '=']));
    template.words().chain(parts).map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// Fails if `output` is the same file as an input, even through a link or a different path.
pub fn ensure_not_an_input(output: &Path) -> Result<()> {
    let Some(replaced) = plain_file(output).filter(|_| !is_dash(output)) else { return Ok(()) };
    ensure!(
        !INPUT_FILES.contains(&identity(replaced)),
        "{} is the input; choose another path for the output",
        name(output)
    );
    Ok(())
}

/// Returns a number that identifies the file. The `Handle` itself is not stored, because it keeps
/// its file open, and a folder of students' submissions may have thousands of files.
fn identity(file: Handle) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(file)
}

/// Opens `path` only if it is a plain file. Opening a pipe could block, and writing to a pipe or a
/// device overwrites no stored input.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
