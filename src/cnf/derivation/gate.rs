//! Adds definitions to a proof. A definition introduces a new variable g that is equivalent to a
//! small formula, as in Tseitin's encoding. Such a definition is called a *gate*.
//!
//! For any values of the old variables, one value of g satisfies the clauses of the definition. So
//! a satisfiable formula stays satisfiable when a definition is added. A checker of DRAT proofs
//! accepts those clauses by the RAT rule, which `cnf/proof/drat/mod.rs` explains. To see why the
//! rule applies, take any defining clause that contains ¬g, and any defining clause that contains
//! g. Their other literals together form a clause, called their *resolvent*. That resolvent is
//! always a tautology, which means that it has a literal and its negation.

use std::ops::Not;

use itertools::Itertools;

use super::{Derivation, DeriveError, Origin, StepId};
use crate::cnf::Lit;

/// A literal, or one of the constants true and false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    False,
    True,
    Lit(Lit),
}

/// A term that is equivalent to a formula, with the steps that define the term. There are no steps
/// if the formula simplifies to a constant or to an existing literal.
#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub value: Term,
    first_step: StepId,
    end_step: StepId,
}

impl Derivation {
    /// Returns a gate for `p ∨ (q ∧ x)`.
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

    /// Returns a gate for the disjunction of the `options`.
    pub fn any_of(&mut self, options: &[Term]) -> Result<Gate, DeriveError> {
        if let [only] = *options {
            return Ok(only.into());
        }
        let g = Term::Lit(self.new_variable());
        let mut clauses = options.iter().map(|&option| vec![g, !option]).collect_vec();
        clauses.push([&[!g], options].concat());
        self.define(g, &clauses.iter().map(Vec::as_slice).collect_vec())
    }

    /// Adds the `clauses` that define the new variable `value`. Each clause must start with that
    /// variable.
    ///
    /// The clauses in which the variable is positive must come first. No earlier clause contains
    /// its negation, so the RAT check of those clauses has nothing to resolve with.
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
    /// Simplifies a clause of terms to a clause of literals, by removing false constants and
    /// repeated literals. Returns `None` if the clause is always true.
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
