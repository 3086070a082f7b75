//! When to give up.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::SolveError;

#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Deadline = Deadline(None);

    pub fn after(timeout: Option<Duration>) -> Deadline {
        Deadline(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub fn instant(self) -> Option<Instant> {
        self.0
    }

    pub fn check(self) -> Result<(), SolveError> {
        match self.0 {
            Some(end) if Instant::now() >= end => Err(SolveError::TimedOut),
            _ => Ok(()),
        }
    }

    /// A writer that passes bytes on to `out` until the deadline, and then fails.
    pub fn guard<W: Write>(self, out: W) -> impl Write + use<W> {
        Guarded(self, out)
    }
}

struct Guarded<W>(Deadline, W);

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check().map_err(|_| io::ErrorKind::TimedOut)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
