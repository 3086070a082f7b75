//! Process groups and temporary files that end with their owner, or on a signal.
//!
//! A signal does not unwind, so all that is live stands in one list that the handler clears.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

#[derive(PartialEq)]
enum Live {
    Group(u32),
    File(PathBuf),
}

static LIVE: Mutex<Vec<Live>> = Mutex::new(Vec::new());

/// The handler waits for this lock, so nothing is made without being listed.
fn live() -> MutexGuard<'static, Vec<Live>> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| super::signals::before_dying(clean_up));
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns the lock, to be held until the process is dead.
fn clean_up() -> impl Sized {
    let live = live();
    // Latest first: a program dies before the files that it could write again.
    for item in live.iter().rev() {
        match item {
            Live::Group(id) => kill_group(*id),
            Live::File(path) => drop(std::fs::remove_file(path)),
        }
    }
    live
}

/// A program with all that it starts. Dropping it kills them.
pub struct Group {
    pub leader: Child,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Group> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut live = live();
        let leader = command.spawn()?;
        live.push(Live::Group(leader.id()));
        Ok(Group { leader })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        kill_group(self.leader.id());
        // Errors here say only that the program is gone already.
        let _ = (self.leader.kill(), self.leader.wait());
        live().retain(|item| *item != Live::Group(self.leader.id()));
    }
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_id: u32) {}

/// A file that is removed when dropped, unless it has been renamed.
pub struct Temporary(NamedTempFile);

impl Temporary {
    /// A file of our own in the system's folder for those.
    pub fn scratch(suffix: &str) -> io::Result<Temporary> {
        Temporary::new("windgod-", suffix, &std::env::temp_dir(), 0o600)
    }

    /// A draft that can be renamed to `target`.
    pub fn beside(target: &Path) -> io::Result<Temporary> {
        Temporary::new(".windgod-", "", target.parent().unwrap_or(target), 0o666)
    }

    fn new(prefix: &str, suffix: &str, folder: &Path, mode: u32) -> io::Result<Temporary> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
        // Opened here, since tempfile would put the temporary path into the error.
        let open = |path: &Path| options.write(true).create_new(true).open(path);
        let mut live = live();
        let file = tempfile::Builder::new().prefix(prefix).suffix(suffix).make_in(folder, open)?;
        live.push(Live::File(file.path().into()));
        Ok(Temporary(file))
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut live = live();
        self.0.disable_cleanup(true);
        let _ = std::fs::remove_file(self.path());
        live.retain(|item| *item != Live::File(self.path().into()));
    }
}
