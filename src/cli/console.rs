//! Writes results to standard output, and messages and progress bars to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Writes results to standard output. If that output is a pipe, and the program that reads it has
/// closed it, this returns an error, which stops the command. `main` prints no message for that
/// error.
pub fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> anyhow::Result<()> {
    to_stdout(write).context("cannot write to standard output")
}

/// Writes the result of a check to standard output. Unlike [`print()`], this ignores a closed pipe,
/// so that the check runs to its end and the exit code tells whether it passed.
pub fn report(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> anyhow::Result<()> {
    match to_stdout(write) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

fn to_stdout(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    out.flush()
}

pub fn error(message: impl Display) {
    write_message("error", AnsiColor::Red, message);
}

pub fn warn(message: impl Display) {
    write_message("warning", AnsiColor::Yellow, message);
}

/// Warns that the user gave an option that changes nothing. `when` completes the sentence, as in
/// "on your own formula".
pub fn warn_no_effect(option: &str, when: &str) {
    warn(format_args!("{option} has no effect {when}"));
}

pub fn note(message: impl Display) {
    write_message("note", AnsiColor::Cyan, message);
}

fn write_message(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // A failure is ignored, because there is nowhere else to report it.
    let _ = writeln!(anstream::stderr().lock(), "{style}{label}:{style:#} {message}");
}

/// A progress bar. It appears only if standard error is a terminal, and only after a short delay,
/// so that quick commands do not show it.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(300);

    /// Creates a bar for `total` steps. `unit` is the word shown after the count, such as "days".
    pub fn new(total: usize, unit: &'static str) -> Progress {
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        let bar = bar.with_message(unit).with_finish(ProgressFinish::AndClear);
        if io::stderr().is_terminal() {
            // A separate thread makes the bar visible after the delay, because one step of the work
            // may take minutes. If that thread cannot be started, no bar is shown.
            let weak = bar.downgrade();
            let _ = thread::Builder::new().spawn(move || {
                thread::sleep(Self::DELAY);
                weak.upgrade().inspect(Self::show);
            });
        }
        Progress { bar }
    }

    fn show(bar: &ProgressBar) {
        const TEMPLATE: &str = "[{wide_bar}] {human_pos}/{human_len} {msg}{prefix}";
        if let Ok(style) = ProgressStyle::with_template(TEMPLATE) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_draw_target(ProgressDrawTarget::stderr());
        bar.enable_steady_tick(Self::DELAY);
    }

    /// Adds `steps` to the number of finished steps.
    pub fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    /// Sets the number of finished steps.
    pub fn reach(&self, step: usize) {
        self.bar.set_position(step as u64);
    }

    /// Sets the text that is shown after the bar's count.
    pub fn describe(&self, text: impl Display) {
        self.bar.set_prefix(format!("; {text}"));
    }

    /// Hides the bar while `write` runs, so that the bar does not mix with the text that is
    /// written.
    pub fn while_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}
