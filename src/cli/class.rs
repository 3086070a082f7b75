//! A folder of submissions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{console, input};

/// The folder's files, in the order of their names. Hidden files are left out.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries = entries.with_context(|| format!("cannot read {}", input::name(folder)))?;
    let shown =
        entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));

    let mut files = Vec::new();
    for path in shown.map(|entry| entry.path()).sorted() {
        if path.is_dir() {
            console::warn(format_args!("{} is a folder, and is left out", input::name(&path)));
        } else {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "the folder {} has no files", input::name(folder));
    Ok(files)
}
