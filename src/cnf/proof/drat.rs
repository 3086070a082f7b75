//! Checks a DRAT refutation whose every step follows by unit propagation, as varisat's do.
//!
//! A line `LITERALS 0` adds a clause, and `d LITERALS 0` deletes one.

use std::collections::HashMap;
use std::io::BufRead;

use crate::cnf::dimacs::tokens::Tokens;
use crate::cnf::{Formula, Lit, Propagator, ReadError};

/// `Ok` proves that `formula` is unsatisfiable.
pub fn check_drat(formula: &Formula, proof: impl BufRead) -> Result<(), ReadError> {
    let mut propagator = Propagator::new(formula, formula.variables());
    let mut indices: HashMap<Vec<Lit>, Vec<usize>> = HashMap::new();
    for (index, clause) in formula.clauses().enumerate() {
        indices.entry(sorted(clause)).or_default().push(index);
    }
    let mut refuted = false;

    let (mut tokens, mut clause) = (Tokens::new(proof), Vec::new());
    while tokens.next()? {
        let is_deletion = tokens.token() == b"d";
        if is_deletion {
            tokens.continue_list()?;
        }
        tokens.clause(formula.variables(), &mut clause)?;
        let copies = indices.entry(sorted(&clause)).or_default();
        if is_deletion {
            copies.pop().into_iter().for_each(|index| propagator.remove(index));
        } else if propagator.suppose(clause.iter().map(|&lit| !lit)).is_none() {
            copies.push(propagator.add(&clause));
            refuted |= clause.is_empty();
        } else {
            return Err(tokens.fault("the clause does not follow by unit propagation"));
        }
    }
    if refuted { Ok(()) } else { Err(tokens.fault("the proof ends without the empty clause")) }
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut clause = clause.to_vec();
    clause.sort();
    clause
}
