//! When to give up.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::SolveError;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    end: Option<Instant>,
    /// The work that one search may do, as the bytes of proof that it writes.
    budget: Option<usize>,
}

impl Limits {
    pub const NONE: Limits = Limits { end: None, budget: None };

    pub fn after(timeout: Option<Duration>) -> Limits {
        Limits {
            end: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            budget: None,
        }
    }

    /// A search that passes the budget ends in [`SolveError::OutOfWork`].
    pub fn with_work(self, budget: usize) -> Limits {
        Limits { budget: Some(budget), ..self }
    }

    pub fn instant(self) -> Option<Instant> {
        self.end
    }

    pub fn budget(self) -> Option<usize> {
        self.budget
    }

    pub fn check(self) -> Result<(), SolveError> {
        match self.end {
            Some(end) if Instant::now() >= end => Err(SolveError::TimedOut),
            _ => Ok(()),
        }
    }

    /// A writer that passes bytes on to `out` until the time runs out, and then fails.
    pub fn guard<W: Write>(self, out: W) -> impl Write + use<W> {
        Guarded { limits: self, out }
    }
}

struct Guarded<W> {
    limits: Limits,
    out: W,
}

impl<W: Write> Write for Guarded<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.limits.check().map_err(|_| io::ErrorKind::TimedOut)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
