//! The reasons why a proof is not accepted. Most of them mean that the proof could not be checked,
//! and not that the proof is wrong.

use std::{fmt, io};

use super::format::UnsupportedFormat;
use crate::cnf::{Lit, ReadError};
use crate::limits::LimitReached;

/// The limit on the size of a proof, counted in literals. A literal takes four bytes, so the limit
/// is about a gigabyte of memory.
pub const MAX_PROOF_LITERALS: usize = 250_000_000;
/// Each step also needs memory apart from its literals. So each step adds this many literals to the
/// size that is compared with [`MAX_PROOF_LITERALS`].
pub const OVERHEAD_PER_STEP: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum BadProof {
    /// The proof was read, and it is not a valid refutation of the formula. This is the only
    /// variant that says that the proof is wrong.
    #[error("{0}{1}")]
    Invalid(Where, String),
    /// A step cannot be read.
    #[error("{0}{1}")]
    Syntax(Where, String),
    /// The proof is in a format that windgod does not read.
    #[error("{0}")]
    Unsupported(UnsupportedFormat),
    #[error("{0}the proof exceeds the limit of {MAX_PROOF_LITERALS} literals")]
    TooLarge(Where),
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    Limit(#[from] LimitReached),
}

/// A place in a proof, for error messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct Where {
    /// The number of the step. Steps count from 1, and deletions count too. The value 0 means that
    /// no step has been read.
    pub step: usize,
    /// The line number of the step. It is `None` in a binary proof.
    pub line: Option<usize>,
}

impl Where {
    /// Returns the error for a proof that is wrong at this step.
    pub fn fault(self, fault: impl ToString) -> BadProof {
        BadProof::Invalid(self, fault.to_string())
    }

    pub fn syntax_error(self, fault: impl ToString) -> BadProof {
        BadProof::Syntax(self, fault.to_string())
    }

    /// Converts an error from reading this step into a [`BadProof`].
    pub fn unreadable(self, error: ReadError) -> BadProof {
        match error {
            ReadError::At { line, fault } | ReadError::StrayLine { line, fault } => {
                BadProof::Syntax(Where { line: Some(line), ..self }, fault)
            }
            ReadError::Io(error) => error.into(),
        }
    }
}

/// Recognises the proof formats that extend DRAT and LRAT with witnesses: DPR, LPR, DSR and LSR.
///
/// In those formats a lemma may repeat its first literal, and the literals from there on are a
/// *witness* that justifies the lemma. The checkers here read the witness as a part of the clause.
/// That reading never accepts a proof for a satisfiable formula. But it can reject a proof that is
/// valid in its own format, and such a proof must not be reported as wrong.
#[derive(Clone, Copy, Default)]
pub struct FirstWitness(Option<Where>);

impl FirstWitness {
    /// Remembers the step `at` if `lemma` repeats its first literal, unless an earlier step has
    /// already been remembered.
    pub fn look_at(&mut self, lemma: &[Lit], at: Where) {
        if let (None, [first, rest @ ..]) = (self.0, lemma)
            && rest.contains(first)
        {
            self.0 = Some(at);
        }
    }

    /// If a check has failed at or after the first witness, returns an error that says that the
    /// proof cannot be read. Returns any other `error` unchanged.
    pub fn explain(self, error: BadProof) -> BadProof {
        match (self.0, &error) {
            (Some(witness), BadProof::Invalid(failed, _)) if witness.step <= failed.step => witness
                .syntax_error(
                    "the lemma repeats its first literal, which starts a witness in DPR and \
                     related formats. windgod does not read those formats; ask the solver for DRAT, or \
                     check the proof with a DPR checker such as dpr-trim",
                ),
            _ => error,
        }
    }
}

impl From<io::Error> for BadProof {
    fn from(error: io::Error) -> BadProof {
        if error.kind() == io::ErrorKind::TimedOut {
            LimitReached::Time.into()
        } else {
            BadProof::Io(error)
        }
    }
}

impl fmt::Display for Where {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Where { step: 0, .. } => Ok(()),
            Where { step, line: None } => write!(f, "step {step}: "),
            Where { step, line: Some(line) } => write!(f, "step {step}, line {line}: "),
        }
    }
}
