//! Propositional logic in conjunctive normal form (CNF): literals, clauses, cardinality
//! constraints, unit propagation, the DIMACS formats and proofs.
//!
//! Nothing in this module depends on the weather problem.

mod amo;
mod at_most;
pub mod derivation;
mod dimacs;
mod formula;
mod lit;
mod proof;
mod propagate;
mod renumbering;
mod sink;
mod size;

pub use amo::{AmoKind, AmoVariable, AtMostOne, Choice};
pub use at_most::{Summands, at_most};
pub use dimacs::{
    Claim, DimacsFile, DimacsWriter, FormatWarning, ReadError, read_claim, read_dimacs,
    read_strict_dimacs,
};
pub use formula::Formula;
pub use lit::{Assignment, Lit, Var};
pub use proof::{
    BadProof, DratComparison, Lemma, LemmasToCheck, ProofSummary, check_refutation, check_rup,
    drat_lemmas, lrat,
};
pub use propagate::Propagator;
pub use renumbering::Renumbering;
pub use sink::{Clauses, Meaning, Reason, Sink, SinkStopped, Timed};
pub use size::Size;
