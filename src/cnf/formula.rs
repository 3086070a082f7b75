//! A formula that is stored in memory, for code that must read its clauses more than once.

use std::convert::Infallible;

use super::{Lit, Reason, Sink};

/// A list of clauses. Clauses are indexed from 0, in the order in which they were added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    /// The literals of all the clauses, one clause after another.
    literals: Vec<Lit>,
    /// For each clause, the index in `literals` just after its last literal.
    ends: Vec<usize>,
    variables: usize,
}

impl Formula {
    pub fn push(&mut self, clause: &[Lit]) {
        self.literals.extend(clause);
        self.ends.push(self.literals.len());
        for lit in clause {
            self.variables = self.variables.max(lit.var().index() + 1);
        }
    }

    /// Returns the DIMACS number of the highest variable in any clause, or 0 if there is no
    /// variable.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    pub fn literal_count(&self) -> usize {
        self.literals.len()
    }

    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.literals[start..self.ends[index]]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        (0..self.clause_count()).map(|index| self.clause(index))
    }
}

impl<Topic, Variable> Sink<Topic, Variable> for Formula {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), Infallible> {
        self.push(literals);
        Ok(())
    }
}
