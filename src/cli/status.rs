//! Defines the exit codes, and chooses the exit code for each kind of error.

use std::process::ExitCode;

use super::console;
use crate::audit::{AuditError, Grade, NOT_JUDGED, Outcome};
use crate::backend::NoVerdict;
use crate::backend::external::ExternalError;
use crate::cnf::BadProof;
use crate::limits::LimitReached;
use crate::reference::DpError;
use crate::solver::SolveError;
use crate::source::SourceError;
use crate::stress::StressError;
use crate::trial::runner::RunFailure;

/// The words that are appended to the message "no answer in the time allowed", to name the option
/// that set the limit.
pub const TIME_OUT_SUFFIX: &str = " by --timeout";

/// The advice that is printed when another solver reports UNSAT, and windgod cannot confirm that
/// result.
pub const WAYS_TO_A_VERDICT: &str = "to get a verdict, let windgod check a proof for one of \
    its own formulas, with `decode --proof` or `solve --certify`. You can also run `solve` with \
    the built-in solver, or with --solver NAME. If you are sure that your solver was given the \
    formula for this calendar and these rules, give `decode` or `solve` \
    the option --trust-solver";

/// The meaning of each exit code. The index is the code.
pub const EXIT_CODES: [&str; 4] = [
    "every data set was answered, and every check passed",
    "a check failed",
    "wrong arguments, bad input, or a limit on size was exceeded",
    "no answer: a time-out, or a solver that is missing or failed",
];

/// How a command ended. If several statuses apply, the one that is declared last here wins. That
/// order differs from the order of the exit codes.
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
            SolveError::TimedOut | SolveError::OutOfWork => Status::NoAnswer,
            SolveError::TooLarge => Status::BadInput,
            SolveError::WrongModel(_) | SolveError::Inconsistent => Status::CheckFailed,
        }
    }

    pub fn of(error: &NoVerdict) -> Status {
        match error {
            NoVerdict::Solve(error) => Status::of_solving(error),
            NoVerdict::FalseClause(_)
            | NoVerdict::PartialModel
            | NoVerdict::BrokenConstraint(_)
            | NoVerdict::WrongUnsat
            | NoVerdict::WrongUnsatOrFormula
            | NoVerdict::WrongFormula(_)
            | NoVerdict::Proof(_) => Status::CheckFailed,
            NoVerdict::UncheckableProof(BadProof::Syntax(..) | BadProof::Unsupported(_)) => {
                Status::NoAnswer
            }
            NoVerdict::UncheckableProof(_) | NoVerdict::DpWithConstraints => Status::BadInput,
            NoVerdict::Dp(DpError::TooManyStates | DpError::TooManyDays) => Status::BadInput,
            NoVerdict::Dp(DpError::TimedOut)
            | NoVerdict::External { .. }
            | NoVerdict::UnconfirmedUnsat => Status::NoAnswer,
        }
    }

    pub fn of_source(error: &SourceError) -> Status {
        match error {
            SourceError::Limit(LimitReached::Time)
            | SourceError::RunFailure(RunFailure::TimeOut { .. }) => Status::NoAnswer,
            SourceError::RunFailure(_) => Status::CheckFailed,
            _ => Status::BadInput,
        }
    }

    pub fn of_audit(error: &AuditError) -> Status {
        match error {
            AuditError::Source(error) => Status::of_source(error),
            AuditError::Solve(error) => Status::of_solving(error),
            AuditError::TooHard => Status::NoAnswer,
        }
    }

    pub fn of_grade(grade: &Grade) -> Status {
        match &grade.outcome {
            Outcome::NotJudged(error) => Status::of_audit(error),
            _ if grade.fault() == Some(NOT_JUDGED) => Status::NoAnswer,
            _ => Status::of_check(grade.fault().is_none()),
        }
    }

    fn of_stress(error: &StressError) -> Status {
        match error {
            StressError::Run(_) => Status::BadInput,
            StressError::Solve(error) => Status::of_solving(error),
        }
    }

    /// Returns the status for an error that ended a command. An error of any type that is not
    /// listed here counts as bad input.
    pub fn of_fatal_error(error: &anyhow::Error) -> Status {
        (error.downcast_ref().map(Status::of_solving))
            .or_else(|| error.downcast_ref().map(Status::of_source))
            .or_else(|| error.downcast_ref().map(Status::of_audit))
            .or_else(|| error.downcast_ref().map(Status::of_stress))
            .unwrap_or(Status::BadInput)
    }

    /// Returns the status for a check that passed or failed.
    pub fn of_check(passed: bool) -> Status {
        if passed { Status::Success } else { Status::CheckFailed }
    }

    /// Prints why the data set with the number `set` has no verdict. Then replaces this status with
    /// the status for `error`, if that status is more serious.
    pub fn fail(&mut self, set: usize, error: &NoVerdict) {
        let advice = if matches!(error, NoVerdict::Solve(SolveError::TimedOut)) {
            TIME_OUT_SUFFIX
        } else {
            ""
        };
        console::error(format_args!("data set {set}: {error}{advice}"));
        match error {
            NoVerdict::UnconfirmedUnsat => console::note(WAYS_TO_A_VERDICT),
            NoVerdict::External { error: ExternalError::TooMuchOutput(_), .. } => console::note(
                "the program may be printing every model; `clasp -n 0 -q` and `picosat --all -n` print only the count",
            ),
            _ => {}
        }
        self.raise(Status::of(error));
    }

    /// Replaces this status with `other`, if `other` is more serious.
    pub fn raise(&mut self, other: Status) {
        *self = other.max(*self);
    }
}

/// Converts a source's error into an error that ends the command. A limit that was reached becomes
/// a [`SolveError`], so that [`is_time_out`] has only one type to look for.
pub fn fatal_error(error: SourceError) -> anyhow::Error {
    match error {
        SourceError::Limit(limit) => SolveError::from(limit).into(),
        error => error.into(),
    }
}

pub fn is_time_out(error: &anyhow::Error) -> bool {
    error.downcast_ref() == Some(&SolveError::TimedOut)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exit_2_outranks_1_and_1_outranks_3() {
        let ranked = [
            (Status::Success, 0),
            (Status::NoAnswer, 3),
            (Status::CheckFailed, 1),
            (Status::BadInput, 2),
        ];
        for ((one, &(mut status, _)), (other, &(raised, _))) in
            itertools::iproduct!(ranked.iter().enumerate(), ranked.iter().enumerate())
        {
            status.raise(raised);
            assert_eq!(ExitCode::from(status), ExitCode::from(ranked[one.max(other)].1));
        }
    }
}
