//! A certificate held in memory, for the library's users.

use std::io;

use super::{Evidence, Part, Rejection, verify_plan, verify_refutation, write_plan};
use crate::encoding::Span;
use crate::problem::Verdict;

/// The evidence for a verdict, as the contents of a certificate's files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Certificate {
    /// The certificate of a feasible calendar: the text of a plan file.
    Plan(Vec<u8>),
    /// The certificate of an infeasible calendar: a formula, and a proof that the formula is
    /// unsatisfiable. The proof is stored in two formats.
    Refutation {
        /// The formula, as DIMACS. Its clauses come from the calendar's `direct` encoding.
        cnf: Vec<u8>,
        /// The proof, as text in the standard proof format DRAT, which lists the derived clauses.
        drat: Vec<u8>,
        /// The same proof, as text in the format LRAT, which also lists the clauses from which each
        /// derived clause follows.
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
