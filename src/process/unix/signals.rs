//! Handles the signals that windgod receives. The programs that windgod runs are in other process
//! groups, so a signal from the terminal, such as Ctrl-C, does not reach them. windgod has to stop
//! or end them itself.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::process::cleanup::live;

/// Catches the signal XFSZ. A write past the file size limit (`ulimit -f`) then returns an ordinary
/// error, instead of killing windgod.
pub fn survive_the_file_size_limit() {
    // If the handler cannot be installed, such a write kills windgod and may leave a temporary file
    // behind.
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

/// Starts a thread that handles signals.
///
/// On TSTP (Ctrl-Z), the running programs are stopped together with windgod. On INT, TERM, HUP,
/// QUIT or XCPU, windgod cleans up, and then lets the same signal end it. windgod does not exit
/// normally, because a shell that runs windgod in a loop leaves that loop only if windgod was ended
/// by the signal.
///
/// A signal that is already ignored stays ignored. For example, `nohup` relies on HUP staying
/// ignored. Only Linux lets windgod find out which signals are ignored. On other systems, such as
/// macOS, HUP is never handled, and the other signals are always handled.
pub fn handle_signals() {
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let handled = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGTSTP];
    let handled = handled.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // If the handlers or the thread cannot be set up, windgod continues without them. It then
    // cannot clean up after a signal.
    let Ok(mut signals) = Signals::new(handled) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // Holding this lock keeps other threads from starting a program or creating a temporary
            // file.
            let live = live();
            let default_action = || drop(emulate_default_handler(signal));
            if signal == SIGTSTP {
                super::suspend_groups(&live.groups, default_action);
            } else {
                live.clean_up();
                default_action();
            }
        }
    });
}

/// Returns a mask in which bit n − 1 is set if signal n is ignored. The mask is read from `/proc`,
/// because calling `sigaction` would need `unsafe`. The result is therefore `None` on systems other
/// than Linux.
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
