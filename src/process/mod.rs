//! Runs another program under a time limit, in bounded memory, and leaves nothing of it behind.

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

/// How long the pipes may stay open once the program and its group are gone.
const TIME_FOR_PIPES_TO_CLOSE: Duration = Duration::from_secs(2);

/// The pauses between two looks at a program grow with its run, so as to stay a small share of it.
const RUN_TIME_PER_PAUSE: u32 = 16;
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(20);

/// A search of a program's descendants is slow, so it is made only this often.
const TIME_BETWEEN_SEARCHES: Duration = Duration::from_millis(500);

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
    #[error("left a process behind that keeps its output open")]
    OutputOpen,
    #[error("could not be run: {0}")]
    Io(#[from] io::Error),
}

pub struct Finished<T> {
    pub status: ExitStatus,
    pub output: T,
    pub errors: Excerpt,
    pub times: Times,
}

/// Runs `command`, whose standard input the caller has set, and hands its output to `read`.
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
    let output = drain(group.leader.stdout.take(), read)?;
    let errors = drain(group.leader.stderr.take(), Excerpt::end_of)?;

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

/// Reads a pipe on a thread of its own, so that the program never blocks on it. The pipe is closed
/// when `read` returns, which ends a program that goes on writing.
fn drain<T: Send + 'static>(
    pipe: Option<impl Read + Send + 'static>,
    read: impl FnOnce(&mut dyn BufRead) -> T + Send + 'static,
) -> io::Result<Receiver<T>> {
    let mut pipe = BufReader::new(pipe.ok_or(io::ErrorKind::NotConnected)?);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        // After a time-out there is no receiver.
        let _ = sender.send(read(&mut pipe));
    })?;
    Ok(receiver)
}

/// `None` if the deadline comes first.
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
