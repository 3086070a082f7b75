//! What windgod does on a signal. The programs that it runs are in other process groups, so the
//! terminal's signals do not reach them.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::process::cleanup::live;

/// Under `ulimit -f`, a write past the limit then fails as any other, and does not kill.
pub fn survive_the_file_size_limit() {
    // If this fails, such a write may leave a temporary file.
    let _ = signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default());
}

/// On Ctrl-Z, stops the running programs along with windgod. On INT, TERM, HUP, QUIT or XCPU,
/// cleans up and then dies by that signal, since only then does a shell stop a loop.
pub fn handle_signals() {
    let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
    let handled = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGTSTP];
    let handled = handled.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // If either step fails, the work can still be done; only an interrupted run leaves things
    // behind.
    let Ok(mut signals) = Signals::new(handled) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // While the list is locked, nothing new is started.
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

/// A bit for each signal that must stay ignored, as HUP must under `nohup`. To ask `sigaction`
/// would take `unsafe`, so this is known on Linux alone; elsewhere HUP is left as it is.
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
