//! Child processes and temporary files that are cleaned up when they are dropped, and also when
//! windgod is interrupted by a signal.
//!
//! Destructors do not run when a signal ends a process. Every running program and temporary file is
//! therefore also recorded in one global list, which the signal handler cleans up.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use std::time::Duration;

use tempfile::TempPath;

use super::system::{self, GroupHandle};

/// The programs that are running and the temporary files that exist.
pub struct Live {
    pub groups: Vec<GroupHandle>,
    files: Vec<PathBuf>,
}

static LIVE: Mutex<Live> = Mutex::new(Live { groups: Vec::new(), files: Vec::new() });

/// Locks the global list. The first call also installs the signal handler.
///
/// Callers hold the lock while they start a program or create a file, and the handler takes the
/// same lock. The handler therefore never misses something that exists but is not yet in the list.
pub fn live() -> MutexGuard<'static, Live> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(system::handle_signals);
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Live {
    /// Ends every listed program, and removes every listed file.
    pub fn clean_up(&self) {
        // The programs are ended first, because a running program could create the files again.
        system::end_groups(&self.groups, || ());
        self.files.iter().for_each(|path| remove(path));
    }
}

/// Removes a file, and ignores a failure. On Windows this retries for half a second, because a file
/// cannot be removed there until the program that opened it has fully ended.
fn remove(path: &Path) {
    let tries = if cfg!(windows) { 50 } else { 1 };
    for _ in 0..tries {
        match std::fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                std::thread::sleep(Duration::from_millis(10));
            }
            _ => return,
        }
    }
}

/// A running program together with the processes that it starts. Dropping the group ends all of
/// them, except that on Unix a process that has left the program's process group may survive.
pub struct Group {
    /// The process that windgod started.
    pub leader: Child,
    pub handle: GroupHandle,
    /// Whether the leader has been reaped, that is, its exit status has been read. After that, the
    /// system may give its id to another process, so the leader must not be killed by id.
    pub is_reaped: bool,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Group> {
        let mut live = live();
        let (leader, handle) = system::spawn(command)?;
        live.groups.push(handle.clone());
        Ok(Group { leader, handle, is_reaped: false })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let Group { leader, handle, is_reaped } = self;
        system::end_groups(std::slice::from_ref(handle), || {
            *is_reaped = *is_reaped || matches!(leader.try_wait(), Ok(Some(_)));
        });
        if !*is_reaped {
            // These calls normally fail only if the program has already ended, so their errors are
            // ignored.
            let _ = (leader.kill(), leader.wait());
        }
        live().groups.retain(|group| group.leader != handle.leader);
    }
}

/// A file that is removed when this value is dropped, unless the file has been renamed. This value
/// does not keep the file open, because Windows would then stop other programs from writing to it.
pub struct Temporary(TempPath);

impl Temporary {
    /// Creates an empty file in the system's temporary folder. On Unix, only the user can read it.
    pub fn scratch(suffix: &str) -> io::Result<Temporary> {
        Temporary::new("windgod-", suffix, &std::env::temp_dir(), 0o600).map(|(scratch, _)| scratch)
    }

    /// Creates a hidden file in the same folder as `target`, so that it can be renamed to `target`
    /// once it is complete.
    pub fn beside(target: &Path) -> io::Result<(Temporary, File)> {
        Temporary::new(".windgod-", "", target.parent().unwrap_or(target), 0o666)
    }

    fn new(prefix: &str, suffix: &str, folder: &Path, _mode: u32) -> io::Result<(Temporary, File)> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, _mode);
        // The file is opened by this closure and not by `tempfile`, whose error messages would show
        // the user a random temporary path.
        let open = |path: &Path| options.write(true).create_new(true).open(path);
        let mut live = live();
        let file = tempfile::Builder::new().prefix(prefix).suffix(suffix).make_in(folder, open)?;
        let (file, path) = file.into_parts();
        live.files.push(path.to_path_buf());
        Ok((Temporary(path), file))
    }

    pub fn open_to_write(&self) -> io::Result<File> {
        File::options().write(true).open(self.path())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut live = live();
        self.0.disable_cleanup(true);
        remove(self.path());
        live.files.retain(|path| path != self.path());
    }
}
