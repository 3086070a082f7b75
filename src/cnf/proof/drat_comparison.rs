//! Checks a text DRAT proof by comparing it with an LRAT proof, while the LRAT proof is being
//! checked.
//!
//! LRAT is DRAT with hints that tell the checker which clauses to use. If a step is valid with its
//! hints, then it is also a valid DRAT step. So a DRAT proof is valid if it has the same steps, in
//! the same order, as a valid LRAT proof. This comparison needs no unit propagation.

use std::io::BufRead;

use super::drat::steps::{DratStep, DratSteps};
use super::fault::BadProof;
use super::lrat::Change;
use crate::cnf::dimacs::tokens::Tokens;

/// Reads a DRAT proof step by step, and remembers where it first differs from the LRAT proof.
pub struct DratComparison<R> {
    steps: DratSteps<R>,
    latest: DratStep,
    fault: Option<BadProof>,
}

impl<R: BufRead> DratComparison<R> {
    pub fn new(drat: R) -> Self {
        DratComparison {
            steps: DratSteps::Text(Tokens::new(drat)),
            latest: DratStep::default(),
            fault: None,
        }
    }

    /// Compares the next DRAT step with `change`, which is the next step of the LRAT proof.
    /// [`Self::finish`] reports the first difference.
    pub fn expect(&mut self, change: Change) {
        if self.fault.is_none() {
            self.fault = self.compare(change).err();
        }
    }

    /// Fails if a step has differed, or if the DRAT proof has more steps than the LRAT proof.
    pub fn finish(mut self) -> Result<(), BadProof> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        if self.steps.read(&mut self.latest)? {
            return Err(self.latest.at.fault("the LRAT proof has no such step"));
        }
        Ok(())
    }

    fn compare(&mut self, change: Change) -> Result<(), BadProof> {
        if !self.steps.read(&mut self.latest)? {
            return Err(self.latest.at.fault("this proof ends before the LRAT proof does"));
        }
        let is_the_same = match change {
            Change::Added(clause) => !self.latest.is_deletion && self.latest.clause == clause,
            Change::Deleted(clause) => self.latest.is_deletion && self.latest.clause == clause,
        };
        if !is_the_same {
            return Err(self.latest.at.fault("this is not the LRAT proof's step"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::literals;

    /// Compares `drat` with a proof that adds the clause `1 2`, and then deletes the clause `3`.
    fn compare(drat: &str) -> Result<(), String> {
        let mut comparison = DratComparison::new(drat.as_bytes());
        comparison.expect(Change::Added(&literals(&[1, 2])));
        comparison.expect(Change::Deleted(&literals(&[3])));
        comparison.finish().map_err(|fault| fault.to_string())
    }

    #[test]
    fn only_the_same_steps_in_the_same_order_pass() {
        assert_eq!(compare("1 2 0\nd 3 0\n"), Ok(()));
        for (drat, fault) in [
            ("1 0\nd 3 0\n", "step 1, line 1: this is not"),
            ("d 1 2 0\nd 3 0\n", "step 1, line 1: this is not"),
            ("1 2 0\nd 4 0\n", "step 2, line 2: this is not"),
            ("1 2 0\n3 0\n", "step 2, line 2: this is not"),
            ("1 2 0\n", "this proof ends before"),
            ("1 2 0\nd 3 0\n0\n", "step 3, line 3: the LRAT proof has no such step"),
        ] {
            assert!(compare(drat).unwrap_err().contains(fault), "{drat}");
        }
    }
}
