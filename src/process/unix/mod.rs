//! On Unix, a program and all that it starts are a process group.
//!
//! A launcher such as `mpirun` puts its workers in groups of their own, and ends them only if it is
//! given time. So TERM comes first, and KILL later. On Linux those workers are found in `/proc`
//! too.

mod proc_table;
mod signals;

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, test_kill_process_group,
    waitid,
};
pub use signals::{handle_signals, survive_the_file_size_limit};

use self::proc_table::{ProcessInfo, members};
use crate::limits::Limits;

/// Open MPI gives its workers a second after each of two signals.
const TIME_TO_END: Duration = Duration::from_secs(3);
const PAUSE: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct GroupHandle {
    pub leader: u32,
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, GroupHandle)> {
    let child = command.process_group(0).spawn()?;
    let leader = child.id();
    Ok((child, GroupHandle { leader }))
}

impl GroupHandle {
    /// So far. It is known only on Linux.
    pub fn cpu_time(&self) -> Option<Duration> {
        members(&[self.leader]).iter().map(ProcessInfo::cpu_time).reduce(|sum, more| sum + more)
    }

    /// The group is in the background, so the system stops it if it uses the terminal. The search
    /// of all `descendants` is slower, and finds those whose leader was not stopped with them.
    pub fn waits_for_the_terminal(&self, search_descendants: bool) -> bool {
        let is_for_the_terminal = |signal: Option<i32>| {
            signal == Some(Signal::TTIN.as_raw()) || signal == Some(Signal::TTOU.as_raw())
        };
        if search_descendants {
            return members(&[self.leader])
                .iter()
                .map(ProcessInfo::stop_signal)
                .any(is_for_the_terminal);
        }
        let look_only = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status =
            pid(self.leader).and_then(|leader| waitid(WaitId::Pid(leader), look_only).ok()?);
        is_for_the_terminal(status.and_then(|status| status.stopping_signal()))
    }
}

/// `reap` collects a leader that has ended, if the caller can.
pub fn end_groups(handles: &[GroupHandle], mut reap: impl FnMut()) {
    let leaders: Vec<u32> =
        handles.iter().map(|it| it.leader).filter(|&it| group_exists(it)).collect();
    if leaders.is_empty() {
        return;
    }
    let first_members = members(&leaders);
    let groups = all_groups(&leaders, &first_members);
    signal_groups(&leaders, Signal::TERM);
    // A stopped process acts on TERM only when it continues.
    signal_groups(&groups, Signal::CONT);

    let any_is_running = || {
        if cfg!(target_os = "linux") {
            first_members.iter().any(ProcessInfo::is_still_running)
        } else {
            leaders.iter().copied().any(group_exists)
        }
    };
    let time_to_end = Limits::after(Some(TIME_TO_END));
    reap();
    while time_to_end.check_time().is_ok() && any_is_running() {
        thread::sleep(PAUSE);
        reap();
    }

    // The members have had time to start others, so their groups are searched again.
    let last_members = members(&groups);
    // A signal to a group also reaches whatever was started in it since that search.
    signal_groups(&groups, Signal::KILL);
    for member in first_members.iter().chain(&last_members).filter(|it| it.is_still_running()) {
        let _ = pid(member.id).map(|member| kill_process(member, Signal::KILL));
    }
}

/// Stops the groups while `pause` runs.
fn suspend_groups(handles: &[GroupHandle], pause: impl FnOnce()) {
    let leaders: Vec<u32> = handles.iter().map(|handle| handle.leader).collect();
    let groups = all_groups(&leaders, &members(&leaders));
    signal_groups(&groups, Signal::STOP);
    pause();
    signal_groups(&groups, Signal::CONT);
}

/// The leaders' groups, and the groups that any of the `members` lead.
fn all_groups(leaders: &[u32], members: &[ProcessInfo]) -> Vec<u32> {
    let leading = members.iter().filter(|member| member.id == member.group);
    leaders.iter().copied().chain(leading.map(|member| member.group)).collect()
}

fn signal_groups(groups: &[u32], signal: Signal) {
    for group in groups.iter().copied().filter_map(pid) {
        // An error says only that the group has ended already.
        let _ = kill_process_group(group, signal);
    }
}

fn group_exists(leader: u32) -> bool {
    pid(leader).is_some_and(|group| test_kill_process_group(group).is_ok())
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.cast_signed())
}
