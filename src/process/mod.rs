//! Runs another program under a time limit.
//!
//! [`run`] is the entry point. It keeps only a bounded amount of the program's error output. Before
//! it returns, it ends the program and the processes that the program started. (On Unix, a process
//! that has left the program's process group may survive.) The modules `unix` and `windows` hold
//! the code that differs between systems.

mod cleanup;
mod clock;
mod command;
mod excerpt;
mod timed_read;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

pub use cleanup::Temporary;
pub use clock::Times;
pub use command::{INPUT, Template, TemplateError, command_for, program_name};
pub use excerpt::{Excerpt, Tee};
pub use system::survive_the_file_size_limit;
pub use timed_read::read_until;
use wait4::{ResUse, Wait4};

use self::cleanup::Group;
#[cfg(unix)]
use self::unix as system;
#[cfg(windows)]
use self::windows as system;
use crate::limits::Limits;
use crate::text::one_line;

/// How long to wait for the program's output pipes to close, after the program and its process
/// group have ended.
const TIME_FOR_PIPES_TO_CLOSE: Duration = Duration::from_secs(2);

/// While a program runs, [`wait`] polls it. The pause between two polls is the run time so far
/// divided by this number, within the two bounds below. Polling thus adds only a small share to the
/// measured time.
const RUN_TIME_PER_PAUSE: u32 = 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// How often [`wait`] checks whether any descendant of the program has been stopped because it
/// tried to use the terminal. That search is too slow to do at every poll.
const TIME_BETWEEN_SEARCHES: Duration = Duration::from_millis(500);

/// Why a program gave no result. Each message continues a sentence whose subject is the program.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("cannot be started: `{program}`: {error}")]
    Start { program: String, error: io::Error },
    #[error(
        "tried to use the terminal, perhaps to ask for a password. It must run without asking for input; for ssh, log in with a key"
    )]
    UsesTheTerminal,
    #[error("ran out of time, after {0}{1}")]
    TimedOut(Times, Excerpt),
    #[error("has ended, but a process that it started still keeps its output open")]
    OutputOpen,
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
}

/// The result of a program that ended before the deadline, with any exit status.
pub struct Finished<T> {
    pub status: ExitStatus,
    /// The value that the caller's function made from the program's standard output.
    pub output: T,
    /// The last lines of the program's standard error.
    pub errors: Excerpt,
    pub times: Times,
}

/// Runs `command` until it ends or the deadline in `limits` passes. The caller must have set the
/// command's standard input. `read` is called on another thread with the program's standard output.
pub fn run<T: Send + 'static>(
    command: &mut Command,
    limits: Limits,
    read: impl FnOnce(&mut dyn BufRead) -> T + Send + 'static,
) -> Result<Finished<T>, RunError> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let start = Instant::now();
    let mut group = Group::spawn(command).map_err(|error| {
        let program = one_line(&command.get_program().to_string_lossy());
        RunError::Start { program, error }
    })?;
    let output = read_in_a_thread(group.leader.stdout.take(), read)?;
    let errors = read_in_a_thread(group.leader.stderr.take(), Excerpt::end_of)?;

    let ended = wait(&mut group, limits)?;
    let wall = start.elapsed();
    group.is_reaped = ended.is_some();
    let cpu = match &ended {
        Some(ResUse { rusage, .. }) => Some(rusage.utime + rusage.stime),
        None => group.handle.cpu_time(),
    };
    drop(group);

    let times = Times { wall, cpu };
    let errors = errors.recv_timeout(TIME_FOR_PIPES_TO_CLOSE).unwrap_or_default();
    let Some(ResUse { status, .. }) = ended else {
        return Err(RunError::TimedOut(times, errors));
    };
    let output = output.recv_timeout(TIME_FOR_PIPES_TO_CLOSE).map_err(|_| RunError::OutputOpen)?;
    Ok(Finished { status, output, errors, times })
}

/// Calls `read` on `pipe` in a new thread, so that the program never blocks on a full pipe. The
/// result arrives through the returned channel. The pipe is closed when `read` returns, so any
/// later write by the program fails, which usually ends the program.
fn read_in_a_thread<T: Send + 'static>(
    pipe: Option<impl Read + Send + 'static>,
    read: impl FnOnce(&mut dyn BufRead) -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let mut pipe = BufReader::new(pipe.ok_or(io::ErrorKind::NotConnected)?);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        // Sending fails if `run` has already returned, as it does after a time-out. The result is
        // then not needed.
        let _ = sender.send(read(&mut pipe));
    })?;
    Ok(receiver)
}

/// Waits for the program to end, and returns its exit status and the resources that it used.
/// Returns `None` if the deadline comes first.
fn wait(group: &mut Group, limits: Limits) -> Result<Option<ResUse>, RunError> {
    let start = Instant::now();
    let mut latest_search = start;
    loop {
        let status = group.leader.try_wait4()?;
        if status.is_some() || limits.check_time().is_err() {
            return Ok(status);
        }
        let is_time_to_search = latest_search.elapsed() > TIME_BETWEEN_SEARCHES;
        if is_time_to_search {
            latest_search = Instant::now();
        }
        if group.handle.waits_for_the_terminal(is_time_to_search) {
            return Err(RunError::UsesTheTerminal);
        }
        let pause = start.elapsed() / RUN_TIME_PER_PAUSE;
        thread::sleep(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
}
