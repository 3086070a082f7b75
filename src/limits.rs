//! Limits on time, on work, and on the size of a formula.
//!
//! A search measures its work by counting units, such as the bytes of a proof, and not with a
//! clock. A limit on work, which is called a *budget*, therefore stops a search at the same point
//! on every machine.

use std::cell::Cell;
use std::convert::Infallible;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

/// The largest number of literals in a formula that windgod writes or keeps in memory.
pub const MAX_LITERALS: usize = 100_000_000;

/// A loop with cheap steps reads the clock only once per this many steps.
const STEPS_BETWEEN_CLOCK_READS: usize = 1 << 10;

/// The limit that has stopped a computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LimitReached {
    #[error("no answer in the time allowed")]
    Time,
    #[error("no answer within the budget of work")]
    Work,
    #[error("the formula exceeds the limit of {MAX_LITERALS} literals")]
    Literals,
}

/// A deadline and a budget of work. Each is optional.
///
/// A copy of a `Limits` value has the same deadline as the original, but counts its work
/// separately. So each search that gets a copy may spend the whole budget. For the SAT solver, a
/// unit of work is one byte of its proof. Other searches choose their own unit.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    deadline: Option<Instant>,
    work_allowed: Option<usize>,
    work_done: usize,
}

impl Limits {
    pub const NONE: Limits = Limits { deadline: None, work_allowed: None, work_done: 0 };

    /// Returns limits whose deadline is `timeout` from now, and which have no budget.
    pub fn after(timeout: Option<Duration>) -> Limits {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Limits { deadline, ..Limits::NONE }
    }

    /// Returns limits with the same deadline, and with a new, unspent budget of `work`.
    pub const fn with_work(self, work: usize) -> Limits {
        Limits { work_allowed: Some(work), work_done: 0, ..self }
    }

    /// Like [`Self::with_work`], but never makes the budget larger than it is now.
    pub fn at_most(self, work: usize) -> Limits {
        self.with_work(self.work_allowed.map_or(work, |allowed| allowed.min(work)))
    }

    /// Returns limits with the same deadline, and with no limit on work.
    pub fn time_only(self) -> Limits {
        Limits { deadline: self.deadline, ..Limits::NONE }
    }

    /// Returns the size of the whole budget, or `None` if work is not limited.
    pub fn work(self) -> Option<usize> {
        self.work_allowed
    }

    pub fn work_done(self) -> usize {
        self.work_done
    }

    /// Returns the time until the deadline, or `None` if there is no deadline.
    pub fn time_left(self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn check_time(self) -> Result<(), LimitReached> {
        if self.time_left() == Some(Duration::ZERO) { Err(LimitReached::Time) } else { Ok(()) }
    }

    /// Checks the deadline, but only on some steps of a loop. `step` is the loop's counter. Use
    /// this where a step costs less than reading the clock.
    #[inline]
    pub fn check_time_at(&self, step: usize) -> Result<(), LimitReached> {
        if step.is_multiple_of(STEPS_BETWEEN_CLOCK_READS) { self.check_time() } else { Ok(()) }
    }

    /// Adds `work` to the work done, and fails if the total exceeds the budget. After one call has
    /// failed, every later call fails too.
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

    /// Checks the deadline and the budget.
    pub fn check(self) -> Result<(), LimitReached> {
        self.check_time()?;
        self.check_work()
    }
}

/// A writer that counts each byte as a unit of work, and fails once a limit is reached.
pub struct LimitedWriter<W> {
    /// The limits are shared, so that the caller can read and reset them after it has moved the
    /// writer into a solver.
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
