//! Exit codes.

use std::process::ExitCode;

use crate::reference::DpError;
use crate::solver::{NoVerdict, SolveError};

/// Where several apply, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    NoAnswer,
    CheckFailed,
    BadInput,
}

impl Status {
    pub fn of_solving(error: &SolveError) -> Status {
        match error {
            SolveError::TimedOut => Status::NoAnswer,
            SolveError::TooLarge => Status::BadInput,
            SolveError::WrongModel(_) | SolveError::Inconsistent => Status::CheckFailed,
        }
    }

    pub fn of(error: &NoVerdict) -> Status {
        match error {
            NoVerdict::Solve(error) => Status::of_solving(error),
            NoVerdict::Dp(DpError::TooManyStates) => Status::BadInput,
            NoVerdict::Dp(DpError::TimedOut) | NoVerdict::External { .. } => Status::NoAnswer,
        }
    }

    pub fn of_check(held: bool) -> Status {
        if held { Status::Success } else { Status::CheckFailed }
    }

    pub fn raise(&mut self, other: Status) {
        *self = other.max(*self);
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Success => 0,
            Status::CheckFailed => 1,
            Status::BadInput => 2,
            Status::NoAnswer => 3,
        })
    }
}
