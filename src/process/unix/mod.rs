//! Starts and ends programs on Unix. Each program runs in a new process group, so one signal
//! reaches the program and the processes that it starts. The program is called the group's
//! *leader*.
//!
//! Some programs, such as `mpirun`, start worker processes in separate groups, and need some time
//! to end those workers. windgod therefore first sends the signal TERM, which asks a program to
//! end. Only after a delay does it send KILL, which ends the program by force. On Linux, windgod
//! also finds such workers in `/proc`, and kills them itself.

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

/// How long a program has between TERM and KILL. Open MPI's `mpirun` needs more than two seconds,
/// because it signals its workers twice and waits one second after each signal.
const TIME_TO_END: Duration = Duration::from_secs(3);
/// The time between two checks of whether the programs have ended.
const PAUSE: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub struct GroupHandle {
    /// The leader's process id, which is also the id of the group.
    pub leader: u32,
}

pub fn spawn(command: &mut Command) -> io::Result<(Child, GroupHandle)> {
    let child = command.process_group(0).spawn()?;
    let leader = child.id();
    Ok((child, GroupHandle { leader }))
}

impl GroupHandle {
    /// Returns the CPU time that the group and its descendants have used so far. Returns `None` on
    /// systems other than Linux.
    pub fn cpu_time(&self) -> Option<Duration> {
        members(&[self.leader]).iter().map(ProcessInfo::cpu_time).reduce(|sum, more| sum + more)
    }

    /// Returns whether the program has been stopped because it tried to use the terminal. The
    /// program's group runs in the background, so the system stops such a program with the signal
    /// TTIN or TTOU.
    ///
    /// Normally only the leader is checked. With `search_descendants`, all its descendants are
    /// checked too, which is slower and works only on Linux. That search is needed for a leader
    /// such as `timeout`, which keeps running while its child is stopped.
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

/// Ends the groups: sends TERM, waits for up to [`TIME_TO_END`], and then sends KILL.
///
/// A process that has ended stays in its group until its parent reads its exit status. `reap` is
/// therefore called repeatedly during the wait, so that the caller can read the exit status of each
/// leader that has ended. A caller that cannot read those statuses passes a function that does
/// nothing.
pub fn end_groups(handles: &[GroupHandle], mut reap: impl FnMut()) {
    let leaders: Vec<u32> =
        handles.iter().map(|it| it.leader).filter(|&it| group_exists(it)).collect();
    if leaders.is_empty() {
        return;
    }
    let first_members = members(&leaders);
    let groups = all_groups(&leaders, &first_members);
    signal_groups(&leaders, Signal::TERM);
    // A stopped process cannot handle TERM until it is continued.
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

    // The members may have started new processes during the wait, so the groups are searched again.
    let last_members = members(&groups);
    // KILL is sent to each whole group, so it also reaches a process that was started in the group
    // after `last_members` was computed.
    signal_groups(&groups, Signal::KILL);
    for member in first_members.iter().chain(&last_members).filter(|it| it.is_still_running()) {
        let _ = pid(member.id).map(|member| kill_process(member, Signal::KILL));
    }
}

/// Suspends the groups with the signal STOP, and calls `pause`. When `pause` returns, the groups
/// are resumed with the signal CONT.
fn suspend_groups(handles: &[GroupHandle], pause: impl FnOnce()) {
    let leaders: Vec<u32> = handles.iter().map(|handle| handle.leader).collect();
    let groups = all_groups(&leaders, &members(&leaders));
    signal_groups(&groups, Signal::STOP);
    pause();
    signal_groups(&groups, Signal::CONT);
}

/// Returns the ids of the groups of `leaders`, and of every group whose leader is one of `members`.
fn all_groups(leaders: &[u32], members: &[ProcessInfo]) -> Vec<u32> {
    let leading = members.iter().filter(|member| member.id == member.group);
    leaders.iter().copied().chain(leading.map(|member| member.group)).collect()
}

fn signal_groups(groups: &[u32], signal: Signal) {
    for group in groups.iter().copied().filter_map(pid) {
        // An error normally means that the group has already ended, so it is ignored.
        let _ = kill_process_group(group, signal);
    }
}

fn group_exists(leader: u32) -> bool {
    pid(leader).is_some_and(|group| test_kill_process_group(group).is_ok())
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.cast_signed())
}
