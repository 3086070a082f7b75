//! Writes a folder that has files for each data set, such as `set-001.cnf` and `set-002.plan`.
//!
//! windgod chooses these names itself, so the user may not expect a file to be overwritten.
//! Therefore a command replaces or removes a file only if the same command wrote that file, and the
//! file has not changed since. A symbolic link is never followed or replaced.
//!
//! To know which files those are, the folder has a hidden file, called the *record*. It has a line
//! for each file that was written, with the file's name, the command, the file's length and its
//! CRC-32 checksum. The line is written before the file appears. So even an interrupted run leaves
//! no file without a line, and the run can be repeated.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flate2::CrcWriter;
use itertools::Itertools;

use super::input::{self, DataSet, DataSets};
use super::output::{Out, OutputFile, OutputPath};
use super::{console, protected};
use crate::text::counted;

/// The file name of the record.
const RECORD: &str = ".windgod-checksums";

pub struct OutputFolder {
    path: PathBuf,
    /// The name of the windgod command that writes the folder, such as `encode`.
    command: &'static str,
    /// The lines that the record had when this run began.
    record: BTreeSet<String>,
    /// Whether the record's last line is incomplete, which a full disk can cause. The next line
    /// must then start with a line break.
    ends_inside_a_line: bool,
}

pub fn file_name(set: &DataSet, extension: &str) -> String {
    format!("set-{:03}.{extension}", set.number)
}

impl OutputFolder {
    /// Reads the folder's record. This does not create or change anything.
    pub fn open(OutputPath(path): &OutputPath, command: &'static str) -> Result<OutputFolder> {
        ensure!(
            !input::is_dash(path),
            "a folder cannot be standard output; for a folder with the name `-`, write `./-`"
        );
        let record = path.join(RECORD);
        protected::ensure_not_an_input(&record)?;
        ensure_plain_or_absent(&record)?;
        // If the record cannot be read, it counts as empty, so no existing file will be replaced.
        let text = fs::read_to_string(record).unwrap_or_default();
        let record = text.lines().map(String::from).collect();
        let ends_inside_a_line = !text.is_empty() && !text.ends_with('\n');
        Ok(OutputFolder { path: path.clone(), command, record, ends_inside_a_line })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Returns whether this command may write a file called `name`. That is so if the name is
    /// unused, or if it belongs to an unchanged file from this command. A name that belongs to a
    /// symbolic link counts as used, even if the link's target does not exist.
    pub fn may_write(&self, name: &str) -> bool {
        self.path(name).symlink_metadata().is_err() || self.is_unchanged(name)
    }

    /// Returns whether `name` is a plain file that has the same content as when an earlier run of
    /// this command wrote it. A *plain file* is a regular file, and not a link, a folder, a pipe or
    /// a device.
    fn is_unchanged(&self, name: &str) -> bool {
        let path = self.path(name);
        self.has_written(name)
            && !path.is_symlink()
            && self.line_for(name, &path).is_ok_and(|line| self.record.contains(&line))
    }

    /// Returns whether an earlier run of this command wrote a file called `name`.
    fn has_written(&self, name: &str) -> bool {
        let start = format!("{name}\t{}\t", self.command);
        self.record.range(start.clone()..).next().is_some_and(|line| line.starts_with(&start))
    }

    /// Returns the record's line for a file called `name`. The length and the checksum are computed
    /// from the file at the path `content`.
    fn line_for(&self, name: &str, content: &Path) -> io::Result<String> {
        let mut checksum = CrcWriter::new(io::sink());
        let length = io::copy(&mut open_regular(content)?, &mut checksum)?;
        Ok(format!("{name}\t{}\t{length}\t{:08x}", self.command, checksum.crc().sum()))
    }

    /// Fails, with the reason, if writing `name` would overwrite an input or a file of the user's.
    pub fn ensure_replaceable(&self, name: &str) -> Result<()> {
        protected::ensure_not_an_input(&self.path(name))?;
        let cause = if self.path(name).is_symlink() {
            "this is a symbolic link"
        } else if self.has_written(name) {
            "this file has been changed since it was written"
        } else {
            "windgod has no record of writing this file"
        };
        ensure!(
            self.may_write(name),
            "will not replace {}: `{}` replaces only files that it wrote itself, and {cause}. \
             Move the file away, or choose another folder",
            input::name(&self.path(name)),
            self.command
        );
        Ok(())
    }

    /// Creates the folder. Warns if the folder has files for data sets with higher numbers than the
    /// input has.
    pub fn prepare(&self, data: &DataSets) -> Result<()> {
        let (folder, name) = (&self.path, input::name(&self.path));
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {name}"))?;

        let set_of = |file: &str| -> Option<usize> {
            file.strip_prefix("set-")?.split(['.', '-']).next()?.parse().ok()
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let left_over =
            files.filter(|file| set_of(file) > Some(data.in_file)).sorted().collect_vec();
        if let Some(first) = left_over.first() {
            console::warn(format_args!(
                "{name} still has {} from an earlier input with more data sets, starting with {}",
                counted(left_over.len(), "file"),
                input::name(first.as_ref()),
            ));
        }
        Ok(())
    }

    /// Writes the content to a temporary file by calling `write`, and then renames that file to
    /// `name`.
    pub fn write(&self, name: &str, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        self.commit_all(vec![(name.into(), self.draft(name, write)?)])
    }

    /// Writes the content to a temporary file, called a draft. The file `name` appears only when
    /// the draft is committed.
    pub fn draft(
        &self,
        name: &str,
        write: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<OutputFile> {
        // The caller has checked this name at the start, but solving may have taken hours since
        // then.
        self.ensure_replaceable(name)?;
        OutputFile::create_plain(&self.path(name))?.write_content(write)
    }

    /// Gives each draft its final name. If the user has saved something under one of those names,
    /// this fails, and no draft is committed.
    pub fn commit_all(&self, drafts: Vec<(String, OutputFile)>) -> Result<()> {
        let record = self.path(RECORD);
        for (name, draft) in &drafts {
            ensure_plain_or_absent(&record)?;
            let added = self.add_to_record(name, draft.current_path());
            added.with_context(|| format!("cannot write {}", input::name(&record)))?;
        }
        // Writing a large draft and computing its checksum can take minutes. So the names are
        // checked once more, as the last step before the files are renamed.
        for (name, _) in &drafts {
            self.ensure_replaceable(name)?;
        }
        drafts.into_iter().try_for_each(|(_, draft)| draft.commit())
    }

    fn add_to_record(&self, name: &str, content: &Path) -> io::Result<()> {
        let line = self.line_for(name, content)?;
        if self.record.contains(&line) {
            return Ok(());
        }
        // Append the line with a single write, so that the lines of simultaneous runs are not
        // mixed.
        let mut record = File::options().create(true).append(true).open(self.path(RECORD))?;
        let start = if self.ends_inside_a_line { "\n" } else { "" };
        record.write_all(format!("{start}{line}\n").as_bytes())
    }

    /// Removes the file `name`, if this command wrote it and it has not changed. If it has changed,
    /// prints a warning and keeps it. `why` is a phrase for the message, which says why the file is
    /// no longer wanted.
    pub fn remove(&self, name: &str, why: &str) -> Result<()> {
        let (path, shown) = (self.path(name), input::name(&self.path(name)));
        if self.is_unchanged(name) {
            protected::ensure_not_an_input(&path)?;
            fs::remove_file(&path).with_context(|| format!("cannot remove {shown}"))?;
            console::note(format_args!("removed {shown}, which {why}"));
        } else if self.has_written(name) && path.exists() {
            console::warn(format_args!("{shown} {why}, but is kept because it has been changed"));
        }
        Ok(())
    }
}

/// Refuses a record that is not a plain file. If the record were a link, its new lines would be
/// appended to a file outside the folder.
fn ensure_plain_or_absent(record: &Path) -> Result<()> {
    ensure!(
        record.symlink_metadata().map_or(true, |it| it.is_file()),
        "{} must be a plain file. Move it away, or choose another folder",
        input::name(record)
    );
    Ok(())
}

/// Opens a file for reading. Fails if `path` leads to a folder, a pipe or a device. A symbolic link
/// to a regular file is followed, so a caller that must refuse links has to check for them.
pub fn open_regular(path: &Path) -> io::Result<File> {
    // Reading a pipe or a device might never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_that_stops_between_the_line_and_the_file_can_be_repeated() {
        let scratch = tempfile::tempdir().unwrap();
        let open = || OutputFolder::open(&OutputPath(scratch.path().into()), "encode").unwrap();
        let (name, path) = ("set-001.cnf", scratch.path().join("set-001.cnf"));
        // The first round starts with an empty folder. The second round starts with the file that
        // the first round wrote.
        for content in ["first", "second"] {
            let folder = open();
            let draft = folder.draft(name, |out| write!(out, "{content}")).unwrap();
            folder.add_to_record(name, draft.current_path()).unwrap();
            drop(draft);

            open().write(name, |out| write!(out, "{content}")).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), content);
        }
        fs::write(&path, "edited").unwrap();
        assert!(open().write(name, |out| write!(out, "third")).is_err());
    }

    #[test]
    fn a_file_that_is_saved_while_the_drafts_are_written_is_kept_and_no_draft_appears() {
        for has_an_earlier_run in [false, true] {
            let scratch = tempfile::tempdir().unwrap();
            let open = || OutputFolder::open(&OutputPath(scratch.path().into()), "prove").unwrap();
            if has_an_earlier_run {
                open().write("second", |out| write!(out, "earlier")).unwrap();
            }
            let folder = open();
            let draft = |name: &str| folder.draft(name, |out| write!(out, "new")).unwrap();
            let drafts = ["first", "second"].map(|name| (name.to_owned(), draft(name)));
            fs::write(folder.path("second"), "the user's").unwrap();

            let error = folder.commit_all(drafts.into()).unwrap_err();
            assert!(error.to_string().starts_with("will not replace"), "{error}");
            assert_eq!(fs::read_to_string(folder.path("second")).unwrap(), "the user's");
            let left = fs::read_dir(scratch.path()).unwrap().map(|it| it.unwrap().file_name());
            assert_eq!(left.sorted().collect_vec(), [RECORD, "second"]);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_link_that_is_made_while_a_draft_is_written_is_not_followed() {
        for link in ["set-001.cnf", RECORD] {
            let (scratch, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
            let folder = OutputFolder::open(&OutputPath(scratch.path().into()), "encode").unwrap();
            let target = outside.path().join("target");
            let make_the_link =
                |_: &mut Out| std::os::unix::fs::symlink(&target, folder.path(link));
            let error = folder.write("set-001.cnf", make_the_link).unwrap_err();
            assert!(error.to_string().contains(link), "{error}");
            assert!(folder.path(link).is_symlink() && !target.exists());
        }
    }

    #[test]
    fn a_line_that_was_cut_short_does_not_spoil_the_next() {
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join(RECORD), "set-001.cnf\tenc").unwrap();
        let open = || OutputFolder::open(&OutputPath(scratch.path().into()), "encode").unwrap();
        open().write("set-001.cnf", |out| write!(out, "whole")).unwrap();
        assert!(open().may_write("set-001.cnf"));
    }
}
