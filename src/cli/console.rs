//! Standard output for results; standard error for messages and progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use anyhow::Context;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

pub type Stdout = BufWriter<StdoutLock<'static>>;

/// Writes results. A closed pipe is an error, which ends the run quietly.
pub fn print(write: impl FnOnce(&mut Stdout) -> io::Result<()>) -> anyhow::Result<()> {
    to_stdout(write).context("cannot write to standard output")
}

/// Writes the findings of a check. A closed pipe is no error here, so that the exit code still
/// tells how the check came out.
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

/// For an option that was given, and changes nothing.
pub fn warn_no_effect(option: &str, when: &str) {
    warn(format_args!("{option} has no effect {when}"));
}

pub fn note(message: impl Display) {
    write_message("note", AnsiColor::Cyan, message);
}

fn write_message(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    // If standard error is closed, there is nowhere to report that.
    let _ = writeln!(anstream::stderr().lock(), "{style}{label}:{style:#} {message}");
}

/// A bar that appears only at a terminal, and only once the work has gone on for a while.
pub struct Progress {
    bar: ProgressBar,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(300);

    pub fn new(total: usize, unit: &'static str) -> Progress {
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        let bar = bar.with_message(unit).with_finish(ProgressFinish::AndClear);
        if io::stderr().is_terminal() {
            // A thread shows it, since one step of the work may take minutes. Without the thread
            // there is no bar.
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

    pub fn advance(&self, steps: usize) {
        self.bar.inc(steps as u64);
    }

    pub fn reach(&self, step: usize) {
        self.bar.set_position(step as u64);
    }

    /// Sets the text after the bar's count.
    pub fn describe(&self, text: impl Display) {
        self.bar.set_prefix(format!("; {text}"));
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}
