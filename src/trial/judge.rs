//! The [`Judge`] trait, which checks a program on one input, and the faults that it can report.

use super::runner::RunFailure;
use crate::problem::Calendar;

/// What a program did wrong.
pub enum Fault<W> {
    /// The output has the right format, but is wrong. `W` holds the details, which depend on the
    /// judge.
    Wrong(W),
    /// The program crashed, ran out of time, or printed output in the wrong format.
    RunFailure(RunFailure),
}

/// An input on which the program fails, together with the fault.
pub struct Failure<W> {
    pub input: Vec<Calendar>,
    pub fault: Fault<W>,
}

/// Runs a program on an input, and checks its output.
pub trait Judge {
    /// The details of an output that has the right format but is wrong.
    type Wrong;
    /// An error that prevents judging, such as a program that cannot be started.
    type Error;

    /// Runs the program on `input`. Returns its fault, or `None` if the output is right.
    fn try_on(&mut self, input: &[Calendar]) -> Result<Option<Fault<Self::Wrong>>, Self::Error>;

    /// Suggests smaller inputs that are likely to fail too, with the smallest first. Shrinking
    /// tries these first, which can save many runs of the program.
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

    /// Returns how the run failed, or `None` if the fault is a wrong result.
    pub fn run_failure(&self) -> Option<&RunFailure> {
        match self {
            Fault::Wrong(_) => None,
            Fault::RunFailure(run_failure) => Some(run_failure),
        }
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self, Fault::RunFailure(RunFailure::TimeOut { .. }))
    }

    /// Returns whether both faults are of the same kind: wrong results, crashes, time-outs, or
    /// malformed outputs.
    pub fn is_like(&self, other: &Fault<W>) -> bool {
        self.run_failure().map(RunFailure::kind) == other.run_failure().map(RunFailure::kind)
    }
}

impl<W> Failure<W> {
    /// Returns the input as the text of a contest input file, including the final `0`.
    pub fn input_as_text(&self) -> String {
        self.input.iter().map(Calendar::to_string).chain(["0\n".into()]).collect()
    }
}
