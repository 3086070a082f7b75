//! Limits on time, on counted work, and on the size of a formula.
//!
//! Work is counted, not timed, so a limit on it stops a search at the same point on every machine.

use std::cell::Cell;
use std::convert::Infallible;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The most literals in any one formula that is written or stored at once.
pub const MAX_LITERALS: usize = 100_000_000;

/// A loop of cheap steps reads the clock once in so many steps.
const STEPS_BETWEEN_CLOCK_READS: usize = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitReached {
    #[error("no answer in the time allowed")]
    Time,
    #[error("no answer within the budget of work")]
    Work,
    #[error("the formula is past the limit of {MAX_LITERALS} literals")]
    Literals,
}

/// A deadline and a budget of work. Each is optional.
///
/// A copy has the same deadline, and a budget of its own. So each search that is given these limits
/// may do all of the work. The SAT solver's unit of work is a byte of its proof; other searches
/// choose their own.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    deadline: Option<Instant>,
    work_allowed: Option<usize>,
    work_done: usize,
}

impl Limits {
    pub const NONE: Limits = Limits { deadline: None, work_allowed: None, work_done: 0 };

    /// Starts the clock.
    pub fn after(timeout: Option<Duration>) -> Limits {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Limits { deadline, ..Limits::NONE }
    }

    /// The same deadline, with a new budget.
    pub const fn with_work(self, work: usize) -> Limits {
        Limits { work_allowed: Some(work), work_done: 0, ..self }
    }

    /// Returns the same deadline with a budget of `work`, or with the present budget if that is
    /// smaller.
    pub fn at_most(self, work: usize) -> Limits {
        self.with_work(self.work_allowed.map_or(work, |allowed| allowed.min(work)))
    }

    /// The same deadline, with no budget.
    pub fn time_only(self) -> Limits {
        Limits { deadline: self.deadline, ..Limits::NONE }
    }

    /// The budget, if there is one.
    pub fn work(self) -> Option<usize> {
        self.work_allowed
    }

    pub fn work_done(self) -> usize {
        self.work_done
    }

    /// `None` if there is no deadline.
    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn check_time(self) -> Result<(), LimitReached> {
        if self.time_left() == Some(Duration::ZERO) { Err(LimitReached::Time) } else { Ok(()) }
    }

    /// For a loop whose steps cost less than reading the clock. `step` counts them.
    #[inline]
    pub fn check_time_at(&self, step: usize) -> Result<(), LimitReached> {
        if step.is_multiple_of(STEPS_BETWEEN_CLOCK_READS) { self.check_time() } else { Ok(()) }
    }

    /// Counts work. After a failure, every later call fails too.
    pub fn spend(&mut self, work: usize) -> Result<(), LimitReached> {
        self.work_done = self.work_done.saturating_add(work);
        self.check_work()
    }

    pub fn check_work(self) -> Result<(), LimitReached> {
        match self.work_allowed {
            Some(allowed) if self.work_done > allowed => Err(LimitReached::Work),
            _ => Ok(()),
        }
    }

    /// Checks both limits.
    pub fn check(self) -> Result<(), LimitReached> {
        self.check_time()?;
        self.check_work()
    }
}

/// A writer that counts each byte as a unit of work, and fails once a limit is reached.
pub struct LimitedWriter<W> {
    /// Shared, so that it can be read and reset after the writer has been given away.
    pub limits: Rc<Cell<Limits>>,
    out: W,
}

impl<W: Write> LimitedWriter<W> {
    pub fn new(limits: Limits, out: W) -> Self {
        LimitedWriter { limits: Rc::new(Cell::new(limits)), out }
    }
}

impl<W: Write> Write for LimitedWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut limits = self.limits.get();
        limits.check_time()?;
        let spent = limits.spend(bytes.len());
        self.limits.set(limits);
        spent?;
        self.out.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl From<LimitReached> for io::Error {
    fn from(limit: LimitReached) -> io::Error {
        let kind = match limit {
            LimitReached::Time => io::ErrorKind::TimedOut,
            LimitReached::Work => io::ErrorKind::Other,
            LimitReached::Literals => io::ErrorKind::FileTooLarge,
        };
        io::Error::new(kind, limit)
    }
}

impl From<Infallible> for LimitReached {
    fn from(never: Infallible) -> LimitReached {
        match never {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_budget_may_be_spent_and_a_copy_has_its_own() {
        let limits = Limits::NONE.with_work(10);
        let mut copy = limits;
        assert_eq!((copy.spend(10), copy.spend(1)), (Ok(()), Err(LimitReached::Work)));
        assert_eq!((copy.check(), limits.check()), (Err(LimitReached::Work), Ok(())));
    }

    #[test]
    fn a_writer_stops_at_either_limit() {
        let mut out = LimitedWriter::new(Limits::NONE.with_work(3), Vec::new());
        assert!(out.write_all(b"abc").is_ok() && out.write_all(b"d").is_err());
        assert_eq!(out.out, b"abc");
        let mut late = LimitedWriter::new(Limits::after(Some(Duration::ZERO)), io::sink());
        assert_eq!(late.write(b"a").unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
