//! Work that is counted, so that a search stops at the same point on every machine.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use super::{Limits, SolveError};

/// The work that is left. Whoever spends it chooses the unit.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: usize,
}

impl Budget {
    pub const UNLIMITED: Budget = Budget { left: usize::MAX };

    pub const fn of(work: usize) -> Budget {
        Budget { left: work }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), SolveError> {
        self.left = self.left.checked_sub(work).ok_or(SolveError::OutOfWork)?;
        Ok(())
    }
}

/// Holds varisat to a deadline and a budget.
///
/// varisat has no limits of its own, but it stops when its proof cannot be written. So its work is
/// counted in bytes of proof, by a writer that fails once either limit is passed.
#[derive(Clone)]
pub struct Meter(Rc<RefCell<Reading>>);

struct Reading {
    limits: Limits,
    budget: Budget,
    stopped: Option<SolveError>,
}

impl Meter {
    pub fn new(limits: Limits, budget: Budget) -> Meter {
        Meter(Rc::new(RefCell::new(Reading { limits, budget, stopped: None })))
    }

    pub fn refill(&self, budget: Budget) {
        self.0.borrow_mut().budget = budget;
    }

    /// Which limit was passed, if one was.
    pub fn check(&self) -> Result<(), SolveError> {
        self.0.borrow().stopped.clone().map_or(Ok(()), Err)
    }

    /// A writer that passes a proof on to `out` for as long as the limits allow.
    pub fn before<W: Write>(&self, out: W) -> impl Write + use<W> {
        Metered { meter: self.clone(), out }
    }

    fn count(&self, bytes: usize) -> Result<(), SolveError> {
        let reading = &mut *self.0.borrow_mut();
        let within_limits = reading.limits.check().and_then(|()| reading.budget.spend(bytes));
        within_limits.inspect_err(|limit| reading.stopped = Some(limit.clone()))
    }
}

struct Metered<W> {
    meter: Meter,
    out: W,
}

impl<W: Write> Write for Metered<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.meter.count(bytes.len()).map_err(io::Error::other)?;
        self.out.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
