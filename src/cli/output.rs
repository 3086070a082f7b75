//! Writes output files so that they appear complete or not at all, and never replace an input.
//!
//! The content is first written to a *draft*, which is a temporary file in the same folder.
//! Committing the output renames the draft to its final name.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use same_file::Handle;

use super::compression::{Compression, Finish, compressor};
use super::input::{is_dash, name};
use super::protected::ensure_not_an_input;
use crate::process::Temporary;

/// The writer through which an output's content is written. It compresses the content if the file's
/// name asks for that.
pub type Out = BufWriter<Box<dyn Finish>>;

/// The value of an option that names an output. It is a separate type, because the module
/// `protected` treats every option of the type `PathBuf` as an input.
#[derive(Clone)]
pub struct OutputPath(pub PathBuf);

impl From<OsString> for OutputPath {
    fn from(path: OsString) -> OutputPath {
        OutputPath(path.into())
    }
}

/// An output that is being written. If the output is a plain file (a regular file, and not a pipe
/// or a device), it does not appear at its path until [`OutputFile::commit`] is called. The
/// exception is a file to which standard output or standard error is redirected: the content is
/// appended directly to that file.
pub struct OutputFile {
    out: Out,
    path: PathBuf,
    /// The draft, and the path to which it will be renamed. It is `None` for standard output,
    /// standard error, a pipe or a device, which are written directly.
    draft: Option<(Temporary, PathBuf)>,
}

impl OutputFile {
    /// Starts the output that the user has named. The path `-` means standard output. Fails if the
    /// path is one of the inputs.
    pub fn create(OutputPath(path): &OutputPath) -> Result<OutputFile> {
        ensure_not_an_input(path)?;
        Self::open(path).with_context(|| cannot_write(path))
    }

    /// Starts an output that will be a plain file at exactly `path`. Unlike [`Self::create`], this
    /// never writes through a link, a pipe or a device that has that name.
    pub fn create_plain(path: &Path) -> Result<OutputFile> {
        Self::draft_for(path, path.into()).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<OutputFile> {
        if is_dash(path) {
            return Self::new(path, io::stdout(), None);
        }
        Compression::ensure_supported(path)?;
        let is_special = path.metadata().is_ok_and(|existing| !existing.is_file());
        if is_special || is_a_standard_stream(path) {
            return Self::new(path, open_to_append(path)?, None);
        }
        // If the path is a symbolic link to an existing file, replace that file, and keep the link.
        // If the link's target does not exist, the link itself is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Self::draft_for(path, target)
    }

    /// Starts a temporary file that will be renamed to `target`. If `target` is an existing plain
    /// file, the temporary file gets the same permissions as that file.
    fn draft_for(path: &Path, target: PathBuf) -> io::Result<OutputFile> {
        let (draft, file) = Temporary::beside(&target)?;
        if let Ok(existing) = target.symlink_metadata()
            && existing.is_file()
        {
            file.set_permissions(existing.permissions())?;
        }
        Self::new(path, file, Some((draft, target)))
    }

    fn new(
        path: &Path,
        out: impl Write + Send + 'static,
        draft: Option<(Temporary, PathBuf)>,
    ) -> io::Result<OutputFile> {
        let out = BufWriter::new(compressor(Compression::of(path), out)?);
        Ok(OutputFile { out, path: path.into(), draft })
    }

    /// Writes the whole content with `write`, and commits the output.
    pub fn fill(self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        self.write_content(write)?.commit()
    }

    /// Writes the whole content with `write`, and returns the output without committing it.
    pub fn write_content(mut self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<Self> {
        write(&mut self.out).with_context(|| cannot_write(&self.path))?;
        // Flush now, to detect a full disk early. Compressed files are not flushed, because that
        // would change their bytes.
        if Compression::of(&self.path).is_none() {
            self.out.flush().with_context(|| cannot_write(&self.path))?;
        }
        Ok(self)
    }

    /// Returns the path at which the content is stored until the output is committed.
    pub fn current_path(&self) -> &Path {
        self.draft.as_ref().map_or(&self.path, |(draft, _)| draft.path())
    }

    /// Finishes the content, and renames the draft to its final name.
    pub fn commit(self) -> Result<()> {
        let rename = |(draft, target): &(Temporary, PathBuf)| fs::rename(draft.path(), target);
        (self.out.into_inner().map_err(io::Error::from).and_then(Finish::finish))
            .and_then(|()| self.draft.as_ref().map_or(Ok(()), rename))
            .with_context(|| cannot_write(&self.path))
    }
}

/// Returns whether `path` is the file to which standard output or standard error goes.
///
/// A path such as `/dev/stdout` can lead to a plain file that the shell has opened with `>>`. That
/// file must be appended to, and not replaced. The comparison opens the path for appending, because
/// macOS cannot open such a path for reading.
fn is_a_standard_stream(path: &Path) -> bool {
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    open_to_append(path).and_then(Handle::from_file).is_ok_and(|it| streams.contains(&it))
}

fn open_to_append(path: &Path) -> io::Result<File> {
    File::options().append(true).open(path)
}

fn cannot_write(path: &Path) -> String {
    if is_dash(path) {
        "cannot write to standard output".into()
    } else {
        format!("cannot write {}", name(path))
    }
}
