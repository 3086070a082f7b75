//! Reads the list of processes from Linux's `/proc`. On other systems the list is empty.

use std::fs;
use std::time::Duration;

/// The facts about one process that are read from `/proc/ID/stat`.
#[derive(Debug, PartialEq)]
pub struct ProcessInfo {
    pub id: u32,
    pub parent: u32,
    pub group: u32,
    /// The letter for the process's state. `T` means stopped, and `Z` means that the process has
    /// ended but its parent has not yet read its exit status.
    state: char,
    /// The CPU time of the process and of the child processes that it has waited for, in clock
    /// ticks.
    cpu_ticks: u64,
    start_time: u64,
    /// While the process is stopped, this field holds the number of the signal that stopped it.
    exit_code: i32,
}

/// Returns the members of the given process groups, and all the descendants of those members.
pub fn members(groups: &[u32]) -> Vec<ProcessInfo> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let ids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let (mut members, mut others): (Vec<_>, Vec<_>) =
        ids.filter_map(ProcessInfo::read).partition(|process| groups.contains(&process.group));
    let mut next = 0;
    while let Some(parent) = members.get(next).map(|process| process.id) {
        members.extend(others.extract_if(.., |process| process.parent == parent));
        next += 1;
    }
    members
}

impl ProcessInfo {
    fn read(id: u32) -> Option<ProcessInfo> {
        let line = fs::read(format!("/proc/{id}/stat")).ok()?;
        ProcessInfo::parse(id, &String::from_utf8_lossy(&line))
    }

    fn parse(id: u32, line: &str) -> Option<ProcessInfo> {
        // Field 2 is the program's name in parentheses. The name may contain spaces and
        // parentheses, so the other fields start after the last `)`.
        let after_the_name: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
        // The fields are numbered as in the manual page proc_pid_stat(5).
        let field = |number: usize| after_the_name.get(number - 3).copied().unwrap_or_default();
        Some(ProcessInfo {
            id,
            state: field(3).parse().ok()?,
            parent: field(4).parse().ok()?,
            group: field(5).parse().ok()?,
            cpu_ticks: (14..=17).filter_map(|number| field(number).parse::<u64>().ok()).sum(),
            start_time: field(22).parse().ok()?,
            exit_code: field(52).parse().unwrap_or(0),
        })
    }

    pub fn cpu_time(&self) -> Duration {
        let ticks_per_second = rustix::param::clock_ticks_per_second().max(1);
        Duration::from_millis(1000 * self.cpu_ticks / ticks_per_second)
    }

    /// Returns the signal that stopped the process, or `None` if the process is not stopped.
    pub fn stop_signal(&self) -> Option<i32> {
        (self.state == 'T').then_some(self.exit_code)
    }

    /// Returns whether the process has not ended yet. The start times are compared, because the
    /// system may have given the same id to a newer process.
    pub fn is_still_running(&self) -> bool {
        let now = ProcessInfo::read(self.id);
        now.is_some_and(|now| now.start_time == self.start_time && now.state != 'Z')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_programs_name_cannot_shift_the_fields() {
        let line = format!("7 (a) S 1 (b) T 4 5 {}", itertools::join(6..=52, " "));
        let expected = ProcessInfo {
            id: 7,
            parent: 4,
            group: 5,
            state: 'T',
            cpu_ticks: 14 + 15 + 16 + 17,
            start_time: 22,
            exit_code: 52,
        };
        assert_eq!(ProcessInfo::parse(7, &line), Some(expected));
    }
}
