//! What it is to judge a program on an input, and the faults that a judge can find.

use super::runner::RunFailure;
use crate::problem::Calendar;

/// What a program did wrong. `W` says how well-formed output can be wrong.
pub enum Fault<W> {
    Wrong(W),
    RunFailure(RunFailure),
}

pub struct Failure<W> {
    pub input: Vec<Calendar>,
    pub fault: Fault<W>,
}

/// Checks a program's output for an input.
pub trait Judge {
    type Wrong;
    /// Why the program could not be judged.
    type Error;

    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<Self::Wrong>>, Self::Error>;

    /// Smaller inputs that are likely to fail as well, to spare the runs that would find them.
    fn smaller_inputs(&self, _failure: &Failure<Self::Wrong>) -> Vec<Vec<Calendar>> {
        Vec::new()
    }
}

impl<W> Fault<W> {
    pub fn wrong(&self) -> Option<&W> {
        match self {
            Fault::Wrong(wrong) => Some(wrong),
            Fault::RunFailure(_) => None,
        }
    }

    /// `None` for a wrong result.
    pub fn run_failure(&self) -> Option<&RunFailure> {
        match self {
            Fault::Wrong(_) => None,
            Fault::RunFailure(run_failure) => Some(run_failure),
        }
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self, Fault::RunFailure(RunFailure::TimeOut { .. }))
    }

    pub fn is_like(&self, other: &Fault<W>) -> bool {
        self.run_failure().map(RunFailure::kind) == other.run_failure().map(RunFailure::kind)
    }
}

impl<W> Failure<W> {
    /// In the judge's format, with the closing 0.
    pub fn input_as_text(&self) -> String {
        self.input.iter().map(Calendar::to_string).chain(["0\n".into()]).collect()
    }
}
