//! A certificate held in memory, for the library's users.

use std::io;

use super::{Part, Rejection, verify_plan, verify_refutation, write_plan, write_refutation};
use crate::problem::{Calendar, Verdict};
use crate::solver::{Deadline, ProofError, SolveError};

/// The evidence for a verdict: the bytes of the files of certificate format 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// A plan file, for a feasible calendar.
    Plan(Vec<u8>),
    /// A formula with two forms of its refutation, for an infeasible calendar.
    Refutation {
        /// The `direct` encoding, as DIMACS.
        cnf: Vec<u8>,
        /// The refutation as text DRAT.
        drat: Vec<u8>,
        /// The refutation as text LRAT.
        lrat: Vec<u8>,
    },
}

impl Certificate {
    pub(crate) fn of(
        verdict: &Verdict,
        calendar: &Calendar,
        deadline: Deadline,
    ) -> Result<Certificate, SolveError> {
        // Only the solver can fail: writing to memory does not.
        let mut texts: [Vec<u8>; 3] = Default::default();
        if let Some(plan) = verdict.plan() {
            let [mut text, ..] = texts;
            write_plan(plan, calendar.rules(), &mut text).map_err(|_| SolveError::Inconsistent)?;
            return Ok(Certificate::Plan(text));
        }
        match write_refutation(calendar, None, deadline, texts.each_mut()) {
            Ok(()) => {
                let [cnf, drat, lrat] = texts;
                Ok(Certificate::Refutation { cnf, drat, lrat })
            }
            Err(ProofError::Solve(error)) => Err(error),
            Err(ProofError::Io(_)) => Err(SolveError::Inconsistent),
        }
    }

    pub(crate) fn verify(&self, calendar: &Calendar) -> Result<Verdict, Rejection> {
        match self {
            Certificate::Plan(plan) => verify_plan(calendar, || Ok(&plan[..])),
            Certificate::Refutation { cnf, drat, lrat } => verify_refutation(calendar, |part| {
                io::Result::Ok(match part {
                    Part::Drat => &drat[..],
                    Part::Lrat => &lrat[..],
                    _ => &cnf[..],
                })
            }),
        }
    }
}
