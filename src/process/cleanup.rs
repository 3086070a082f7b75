//! Process groups and temporary files that end with their owner, or on a signal.
//!
//! A signal does not unwind, so they are all in one list, which the signal's handler cleans up.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use std::time::Duration;

use tempfile::TempPath;

use super::system::{self, GroupHandle};

pub struct Live {
    pub groups: Vec<GroupHandle>,
    files: Vec<PathBuf>,
}

static LIVE: Mutex<Live> = Mutex::new(Live { groups: Vec::new(), files: Vec::new() });

/// The handler waits for this lock, so nothing is made without being listed.
pub fn live() -> MutexGuard<'static, Live> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(system::handle_signals);
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Live {
    pub fn clean_up(&self) {
        // The programs end first, since they could write the files again.
        system::end_groups(&self.groups, || ());
        self.files.iter().for_each(|path| remove(path));
    }
}

/// Windows cannot remove a file until the program that has it open has quite ended.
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

/// A program with all that it starts. Dropping it ends them.
pub struct Group {
    pub leader: Child,
    pub handle: GroupHandle,
    /// Once the leader is collected, its id may be another process's.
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
            // Errors here say only that the program has ended already.
            let _ = (leader.kill(), leader.wait());
        }
        live().groups.retain(|group| group.leader != handle.leader);
    }
}

/// A file that is removed when dropped, unless it has been renamed. It is not held open, since
/// Windows would then keep other programs from writing it.
pub struct Temporary(TempPath);

impl Temporary {
    /// A file of our own in the system's folder for those.
    pub fn scratch(suffix: &str) -> io::Result<Temporary> {
        Temporary::new("windgod-", suffix, &std::env::temp_dir(), 0o600).map(|(scratch, _)| scratch)
    }

    /// A draft that can be renamed to `target`.
    pub fn beside(target: &Path) -> io::Result<(Temporary, File)> {
        Temporary::new(".windgod-", "", target.parent().unwrap_or(target), 0o666)
    }

    fn new(prefix: &str, suffix: &str, folder: &Path, _mode: u32) -> io::Result<(Temporary, File)> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, _mode);
        // Opened here, since tempfile would put the temporary path into the error.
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
