//! Finds the submissions in a folder that holds the work of a class of students.
//!
//! Each *entry* of that folder is one submission: either a file, or a student's folder.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::compression::Compression;
use super::{console, input};
use crate::limits::Limits;

const ARCHIVES: [&str; 7] = ["zip", "tar", "tgz", "txz", "tbz2", "rar", "7z"];
const FORMULAS: [&str; 2] = ["cnf", "dimacs"];
/// Gradescope and Moodle are websites that collect students' work. An *export* is a download of all
/// the submissions from such a site. Gradescope adds a file of this name to each export.
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
/// In an export from Moodle, the name of each submission contains this text.
const IN_A_MOODLE_NAME: &str = "_assignsubmission_";
/// macOS adds a folder of this name to the archives that it makes.
const MACOS_METADATA: &str = "__MACOSX";
/// The number of bytes at the start of a file that are searched for the header `p cnf`. The number
/// is large because many `c var` comments, which name the variables, may come before the header.
const BYTES_ABOVE_A_HEADER: u64 = 16 << 20;

/// The reason why an entry has nothing that can be graded.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("the submission is an archive, and must be unpacked")]
    Archive,
    #[error("the submission has no file to grade, but has an archive that must be unpacked: {}", input::name(.0))]
    HasAnArchive(PathBuf),
    #[error(
        "the submission has no formula: no file is named *.cnf, and no file has the header `p cnf`"
    )]
    NoFormula,
    #[error("the submission has no file named {}", input::name(.0))]
    NoSuchFile(PathBuf),
    #[error("the submission has several formulas: {}; choose one with --file-name", names(.0))]
    SeveralFormulas(Vec<PathBuf>),
    #[error("the submission has several files with the given name: {}", names(.0))]
    SeveralOfTheName(Vec<PathBuf>),
    /// Pipes and devices are refused, because reading them might never end.
    #[error("the submission is not a regular file")]
    Special,
    #[error("cannot read the submission: {0}")]
    Unreadable(#[from] walkdir::Error),
}

fn names(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| input::name(path)).join(", ")
}

/// Returns the submissions in a class's folder.
///
/// An unpacked archive usually adds one or more folders above the submissions. So if a subfolder is
/// or contains an export of Gradescope or Moodle, the result lists the submissions inside that
/// subfolder, and not the subfolder itself. A subfolder that may be one student's work is listed as
/// one submission.
pub fn entries(class: &Path) -> Result<Vec<PathBuf>> {
    let entries = submissions_in(class)
        .with_context(|| format!("cannot read {}", input::folder_name(class)))?;
    ensure!(!entries.is_empty(), "the folder {} has no files", input::name(class));
    if let [only] = &entries[..]
        && only.is_dir()
        && !has_an_export_marker(class, usize::MAX)
    {
        console::note(format_args!(
            "{} is treated as one student's work; if it holds the work of the whole class, give that folder instead",
            input::name(only)
        ));
    }
    Ok(entries)
}

fn submissions_in(folder: &Path) -> walkdir::Result<Vec<PathBuf>> {
    let entries = visible_below(folder, 1)?;
    // In an export, every entry is a submission, even if a student's own files look like an export.
    if has_an_export_marker(folder, 1) {
        return Ok(entries);
    }
    let has_one_entry = entries.len() == 1;
    let mut submissions = Vec::new();
    for entry in entries {
        // A symbolic link could point to a parent folder, and cause an endless loop. So a link is
        // followed only if the folder that it points to is itself an export.
        let depth = if entry.is_symlink() { 1 } else { usize::MAX };
        // A student's own file may have a name that an export uses. So if there are other entries,
        // this entry counts as an export only if it holds nothing but submissions.
        if has_an_export_marker(&entry, depth) && (has_one_entry || has_only_submissions(&entry)) {
            submissions.extend(submissions_in(&entry)?);
        } else {
            submissions.push(entry);
        }
    }
    Ok(submissions)
}

/// Whether `folder` has entries, and each of them has the form of a submission in an export: it is
/// a folder, or it has a name from Moodle.
fn has_only_submissions(folder: &Path) -> bool {
    let is_from_moodle = |entry: &Path| {
        entry.file_name().is_some_and(|name| name.to_string_lossy().contains(IN_A_MOODLE_NAME))
    };
    let entries = visible_below(folder, 1).unwrap_or_default();
    !entries.is_empty() && entries.iter().all(|entry| entry.is_dir() || is_from_moodle(entry))
}

/// Whether a file or folder at most `depth` levels below `folder` has a name that is typical of an
/// export from Gradescope or Moodle. Folders that cannot be read are skipped here. They are
/// reported later, in the table of grades.
fn has_an_export_marker(folder: &Path, depth: usize) -> bool {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter();
    walk.filter_entry(|entry| !is_hidden(entry)).flatten().any(|entry| {
        let name = entry.file_name().to_string_lossy();
        name == GRADESCOPE_METADATA || name.contains(IN_A_MOODLE_NAME)
    })
}

fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name == MACOS_METADATA
}

/// Returns the files and folders down to `depth` levels below `folder`, in the order of their
/// names. Hidden files and folders, and the metadata of an export, are left out.
fn visible_below(folder: &Path, depth: usize) -> walkdir::Result<Vec<PathBuf>> {
    let is_visible =
        |entry: &DirEntry| !is_hidden(entry) && entry.file_name() != GRADESCOPE_METADATA;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(is_visible).map_ok(DirEntry::into_path).collect()
}

/// Returns the file to grade for `entry`. If the entry is a file, that file is returned. If the
/// entry is a folder, it must have exactly one file called `name`, or exactly one formula if no
/// name is given.
pub fn file_of(entry: &Path, name: Option<&str>) -> Result<PathBuf, Unusable> {
    if entry.is_file() || !entry.exists() {
        return Ok(entry.into());
    }
    if !entry.is_dir() {
        return Err(Unusable::Special);
    }
    let mut files = visible_below(entry, usize::MAX)?;
    files.retain(|path| path.is_file());
    let is_wanted =
        |path: &PathBuf| name.map_or_else(|| is_a_formula(path), |it| path.ends_with(it));
    let (mut formulas, others): (Vec<_>, Vec<_>) = files.into_iter().partition(is_wanted);
    match formulas.len() {
        0 => Err(match (others.into_iter().find(|it| is_an_archive(it)), name) {
            (Some(archive), _) => Unusable::HasAnArchive(archive),
            (None, Some(name)) => Unusable::NoSuchFile(name.into()),
            (None, None) => Unusable::NoFormula,
        }),
        1 => Ok(formulas.remove(0)),
        _ if name.is_some() => Err(Unusable::SeveralOfTheName(formulas)),
        _ => Err(Unusable::SeveralFormulas(formulas)),
    }
}

pub fn is_an_archive(path: &Path) -> bool {
    ARCHIVES.contains(&extension_of_the_content(path).as_str()) && !path.is_dir()
}

fn is_a_formula(path: &Path) -> bool {
    if FORMULAS.contains(&extension_of_the_content(path).as_str()) {
        return true;
    }
    let Ok(file) = input::open_until(path, Limits::NONE) else { return false };
    let mut lines = file.take(BYTES_ABOVE_A_HEADER).split(b'\n').map_while(Result::ok);
    let first_line = lines.find(|line| !matches!(line.trim_ascii(), [] | [b'c', ..]));
    first_line.is_some_and(|line| line.trim_ascii().starts_with(b"p cnf"))
}

/// Returns the file's extension in lower case, ignoring a last extension for compression. For
/// example, the result for `a.tar.gz` is `tar`.
fn extension_of_the_content(path: &Path) -> String {
    let is_compressed = Compression::of(path).is_some()
        || path.extension().is_some_and(|it| it == "bz2" || it == "zst");
    let content = if is_compressed { path.with_extension("") } else { path.into() };
    content.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
