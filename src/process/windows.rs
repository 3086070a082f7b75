//! On Windows, a program and all that it starts are a job object. Closing the job ends them.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::cleanup::live;

/// What Windows itself gives for a program that Ctrl-C ended.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

#[derive(Clone)]
pub struct GroupHandle {
    pub leader: u32,
    job: Arc<Mutex<Option<Job>>>,
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, GroupHandle)> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let child = command.spawn()?;
    // This fails if the program has ended already, and it then needs no job.
    let _ = job.assign_process(child.as_raw_handle() as isize);
    let leader = child.id();
    Ok((child, GroupHandle { leader, job: Arc::new(Mutex::new(Some(job))) }))
}

impl GroupHandle {
    /// It is not known.
    pub fn cpu_time(&self) -> Option<Duration> {
        None
    }

    /// A program shares windgod's console, so it never has to wait for it.
    pub fn waits_for_the_terminal(&self, _search_descendants: bool) -> bool {
        false
    }
}

pub fn end_groups(handles: &[GroupHandle], _reap: impl FnMut()) {
    for handle in handles {
        drop(handle.job.lock().unwrap_or_else(PoisonError::into_inner).take());
    }
}

/// On Ctrl-C, cleans up and then exits.
pub fn handle_signals() {
    // If this fails, the work can still be done; only an interrupted run leaves files behind.
    let _ = ctrlc::set_handler(|| {
        let live = live();
        live.clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}

/// Windows has no such limit.
pub fn survive_the_file_size_limit() {}
