//! Process groups and temporary files that end with their owner, or on Ctrl-C.
//!
//! A signal does not unwind, so all that is live stands in one list that the handler clears.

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
    HANDLER.call_once(watch_signals);
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::io::IsTerminal;

    // Under `nohup` standard error is no terminal, and a hang-up must stay ignored.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    // If either step fails, the work can still be done; only an interrupted run is less tidy.
    if let Ok(mut signals) =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))
    {
        let _ = std::thread::Builder::new().spawn(move || signals.forever().next().map(interrupt));
    }
}

#[cfg(not(unix))]
fn watch_signals() {}

#[cfg(unix)]
fn interrupt(signal: i32) {
    let live = live();
    // Latest first: a program dies before the files that it could write again.
    for item in live.iter().rev() {
        match item {
            Live::Group(id) => kill_group(*id),
            Live::File(path) => drop(std::fs::remove_file(path)),
        }
    }
    std::process::exit(128 + signal);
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
pub struct Temporary {
    pub file: NamedTempFile,
}

impl Temporary {
    pub fn new(builder: &tempfile::Builder, folder: &Path) -> io::Result<Temporary> {
        let mut live = live();
        let file = builder.tempfile_in(folder)?;
        live.push(Live::File(file.path().into()));
        Ok(Temporary { file })
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut live = live();
        self.file.disable_cleanup(true);
        let _ = std::fs::remove_file(self.file.path());
        live.retain(|item| *item != Live::File(self.file.path().into()));
    }
}
