//! A folder with files for each data set: `set-001.cnf`, `set-002.plan`, …
//!
//! windgod chooses these names, so a command may replace only a file that the same command wrote.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::console;
use super::input::{self, DataSet, DataSets};
use crate::text::counted;

pub fn file_name(set: &DataSet, extension: &str) -> String {
    format!("set-{:03}.{extension}", set.number)
}

pub fn path(folder: &Path, set: &DataSet, extension: &str) -> PathBuf {
    folder.join(file_name(set, extension))
}

/// Makes the folder, and warns of files in it that belong to none of the input's data sets.
pub fn prepare(folder: &Path, data: &DataSets) -> Result<()> {
    ensure!(!input::is_dash(folder), "a folder cannot be standard output; `./-` names the folder");
    let name = input::name(folder);
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {name}"))?;

    let set_of = |file: &str| -> Option<usize> {
        file.strip_prefix("set-")?.split(['.', '-']).next()?.parse().ok()
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let left_over = files.filter(|file| set_of(file) > Some(data.in_file)).sorted().collect_vec();
    if let Some(first) = left_over.first() {
        console::warn(format_args!(
            "{name} keeps {} from an earlier, longer input, starting with {}",
            counted(left_over.len(), "file"),
            input::name(first.as_ref()),
        ));
    }
    Ok(())
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Fails if any of these names is taken. The caller has found that `command` did not write them.
pub fn ensure_free(paths: &[PathBuf], command: &str) -> Result<()> {
    let taken = paths.iter().filter(|path| is_taken(path)).map(|path| input::name(path)).join(", ");
    if !taken.is_empty() {
        bail!(
            "will not replace {taken}: `{command}` replaces only what it wrote itself. \
             Nothing was written; move that away, or choose another folder"
        );
    }
    Ok(())
}

pub fn starts_with(path: &Path, start: &str) -> bool {
    let mut found = vec![0; start.len()];
    let read = open_plain(path).and_then(|mut file| file.read_exact(&mut found));
    read.is_ok() && found == start.as_bytes()
}

pub fn open_plain(path: &Path) -> io::Result<File> {
    // A pipe or a device in a certificate's place could be read for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}
