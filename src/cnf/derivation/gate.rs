//! Definitions: a new variable that stands for a small formula, as in Tseitin's encoding.
//!
//! Any values of the old variables give the new one a value that satisfies its clauses. So a
//! definition keeps a satisfiable formula satisfiable. A DRAT checker sees that as RAT: each clause
//! with ¬g resolves with each clause with g to one that is always true.

use std::ops::Not;

use itertools::Itertools;

use super::{Derivation, DeriveError, Origin, StepId};
use crate::cnf::Lit;

/// A literal, or a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    False,
    True,
    Lit(Lit),
}

/// The value of a formula, with the steps that define it. A trivial one needs none.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub value: Term,
    first_step: StepId,
    end_step: StepId,
}

impl Derivation {
    /// `p ∨ (q ∧ x)`
    pub fn or_and(&mut self, p: Term, q: Term, x: Term) -> Result<Gate, DeriveError> {
        match (p, q, x) {
            (Term::True, _, _) | (_, Term::True, Term::True) => return Ok(Term::True.into()),
            (p, Term::False, _) | (p, _, Term::False) => return Ok(p.into()),
            (Term::False, Term::True, only) | (Term::False, only, Term::True) => {
                return Ok(only.into());
            }
            _ => {}
        }
        let g = Term::Lit(self.new_variable());
        self.define(g, &[&[g, !p], &[g, !q, !x], &[!g, p, q], &[!g, p, x]])
    }

    /// `a₁ ∨ a₂ ∨ …`
    pub fn any_of(&mut self, options: &[Term]) -> Result<Gate, DeriveError> {
        if let [only] = *options {
            return Ok(only.into());
        }
        let g = Term::Lit(self.new_variable());
        let mut clauses = options.iter().map(|&option| vec![g, !option]).collect_vec();
        clauses.push([&[!g], options].concat());
        self.define(g, &clauses.iter().map(Vec::as_slice).collect_vec())
    }

    /// The clauses with g come first, so that they have no RAT candidates at all.
    fn define(&mut self, value: Term, clauses: &[&[Term]]) -> Result<Gate, DeriveError> {
        let first_step = self.next_step();
        for clause in clauses.iter().filter_map(|clause| Term::literals(clause)) {
            self.push(&clause, Origin::Definition)?;
        }
        Ok(Gate { value, first_step, end_step: self.next_step() })
    }
}

impl Gate {
    pub fn steps(self) -> impl Iterator<Item = StepId> {
        (self.first_step.0..self.end_step.0).map(StepId)
    }
}

impl Term {
    /// A clause without its false and repeated terms; `None` if it is true as it stands.
    pub fn literals(clause: &[Term]) -> Option<Vec<Lit>> {
        let mut literals = Vec::new();
        for &term in clause {
            match term {
                Term::True => return None,
                Term::Lit(lit) if literals.contains(&!lit) => return None,
                Term::Lit(lit) if !literals.contains(&lit) => literals.push(lit),
                Term::Lit(_) | Term::False => {}
            }
        }
        Some(literals)
    }
}

impl Not for Term {
    type Output = Term;

    fn not(self) -> Term {
        match self {
            Term::False => Term::True,
            Term::True => Term::False,
            Term::Lit(lit) => Term::Lit(!lit),
        }
    }
}

impl From<Term> for Gate {
    fn from(value: Term) -> Gate {
        Gate { value, first_step: StepId(0), end_step: StepId(0) }
    }
}
