//! Output files that appear whole or not at all, and never replace the input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::input::is_stdin;
use crate::process::Temporary;

/// A file being written. Nothing appears at its path until [`OutputFile::commit`].
pub struct OutputFile {
    pub out: BufWriter<File>,
    path: PathBuf,
    /// The draft, and the file that it will become. A pipe or a device is written in place.
    draft: Option<(Temporary, PathBuf)>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        Self::open(path).with_context(|| cannot_write(path))
    }

    fn open(path: &Path) -> io::Result<OutputFile> {
        let existing = path.metadata().ok();
        let is_special = existing.as_ref().is_some_and(|existing| !existing.is_file());
        // `/dev/stdout` can lead to a plain file, which the shell may have opened to append.
        if is_special
            || is_same(path, Handle::stdout().ok())
            || is_same(path, Handle::stderr().ok())
        {
            let out = BufWriter::new(File::options().append(true).open(path)?);
            return Ok(OutputFile { out, path: path.into(), draft: None });
        }
        // A link stays a link: the file that it leads to is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let draft =
            Temporary::new(builder.prefix(".windgod-"), target.parent().unwrap_or(&target))?;
        let file = draft.file.as_file().try_clone()?;
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(OutputFile {
            out: BufWriter::new(file),
            path: path.into(),
            draft: Some((draft, target)),
        })
    }

    /// Writes all of the content, and commits it.
    pub fn fill(
        mut self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.out).with_context(|| cannot_write(&self.path))?;
        self.commit()
    }

    pub fn commit(mut self) -> Result<()> {
        let rename = |(draft, target): &(Temporary, PathBuf)| fs::rename(draft.file.path(), target);
        (self.out.flush())
            .and_then(|()| self.draft.as_ref().map_or(Ok(()), rename))
            .with_context(|| cannot_write(&self.path))
    }
}

/// Refuses an output path that is the input under any name.
pub fn ensure_not_input(path: &Path, input: &Path) -> Result<()> {
    let input = if is_stdin(input) { Handle::stdin().ok() } else { plain_file(input) };
    ensure!(
        !is_same(path, input),
        "{} is the input; choose another path for the output",
        path.display()
    );
    Ok(())
}

fn is_same(path: &Path, other: Option<Handle>) -> bool {
    other.is_some() && other == plain_file(path)
}

/// Opening a pipe to compare it could block, and only a plain file can be lost.
fn plain_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
