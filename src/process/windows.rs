//! Starts and ends programs on Windows. Each program is put in a *job object*, which is a group of
//! processes that Windows manages together. The processes that the program starts belong to the
//! same job. Closing the job ends all of its processes.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::cleanup::live;

/// The exit code that Windows gives to a program that was ended by Ctrl-C.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

#[derive(Clone)]
pub struct GroupHandle {
    pub leader: u32,
    job: Arc<Mutex<Option<Job>>>,
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, GroupHandle)> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let child = command.spawn()?;
    // Assigning fails if the program has already ended. The program then needs no job, so the error
    // is ignored.
    let _ = job.assign_process(child.as_raw_handle() as isize);
    let leader = child.id();
    Ok((child, GroupHandle { leader, job: Arc::new(Mutex::new(Some(job))) }))
}

impl GroupHandle {
    /// Returns `None`, because windgod does not measure a running program's CPU time on Windows.
    pub fn cpu_time(&self) -> Option<Duration> {
        None
    }

    /// Returns false. A program shares windgod's console, so it is never stopped for using the
    /// console.
    pub fn waits_for_the_terminal(&self, _search_descendants: bool) -> bool {
        false
    }
}

/// Ends each program and the processes that it started, by closing its job.
pub fn end_groups(handles: &[GroupHandle], _reap: impl FnMut()) {
    for handle in handles {
        drop(handle.job.lock().unwrap_or_else(PoisonError::into_inner).take());
    }
}

/// Installs a handler for Ctrl-C, which cleans up and then exits.
pub fn handle_signals() {
    // If the handler cannot be installed, windgod continues without it. Ctrl-C may then leave
    // temporary files behind.
    let _ = ctrlc::set_handler(|| {
        let live = live();
        live.clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}

/// Does nothing, because Windows has no signal for a file size limit.
pub fn survive_the_file_size_limit() {}
