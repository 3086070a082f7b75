//! A certificate held in memory, for the library's users.

use std::io;

use super::{Evidence, Part, Rejection, verify_plan, verify_refutation, write_plan};
use crate::encoding::Span;
use crate::problem::Verdict;

/// The evidence for a verdict: the bytes of a certificate's files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// A plan file, for a feasible calendar.
    Plan(Vec<u8>),
    /// A formula with two forms of its refutation, for an infeasible calendar.
    Refutation {
        /// The clauses of the `direct` encoding that are refuted, as DIMACS.
        cnf: Vec<u8>,
        /// The refutation as text DRAT.
        drat: Vec<u8>,
        /// The refutation as text LRAT.
        lrat: Vec<u8>,
    },
}

impl Certificate {
    pub(crate) fn of(evidence: &Evidence, whole: &Span) -> io::Result<Certificate> {
        match evidence {
            Evidence::Plan(solution) => {
                let mut text = Vec::new();
                write_plan(solution, whole, &mut text)?;
                Ok(Certificate::Plan(text))
            }
            Evidence::Refutation(refutation) => {
                let text = |part| {
                    let mut text = Vec::new();
                    refutation.write(part, &mut text).map(|()| text)
                };
                Ok(Certificate::Refutation {
                    cnf: text(Part::Cnf)?,
                    drat: text(Part::Drat)?,
                    lrat: text(Part::Lrat)?,
                })
            }
        }
    }

    pub(crate) fn verify(&self, whole: &Span) -> Result<Verdict, Rejection> {
        match self {
            Certificate::Plan(plan) => verify_plan(whole, || Ok(&plan[..])),
            Certificate::Refutation { cnf, drat, lrat } => verify_refutation(whole, |part| {
                io::Result::Ok(match part {
                    Part::Drat => &drat[..],
                    Part::Lrat => &lrat[..],
                    _ => &cnf[..],
                })
            }),
        }
    }
}
