//! Checks an LRAT refutation. It shares no code with varisat, and does no search.
//!
//! A line `ID LITERALS 0 HINTS 0` adds a clause, and `ID d IDS 0` deletes some. The formula's own
//! clauses have the ids 1, 2, … A new clause follows if, once its literals are made false, each
//! hint in turn forces one literal, until one is false outright.

use std::collections::HashMap;
use std::io::BufRead;

use crate::cnf::dimacs::tokens::Tokens;
use crate::cnf::{Assignment, Formula, Lit, ReadError};

/// `Ok` proves that `formula` is unsatisfiable.
pub fn check_lrat(formula: &Formula, proof: impl BufRead) -> Result<(), ReadError> {
    let mut clauses: HashMap<i64, Vec<Lit>> = (1..).zip(formula.clauses().map(Vec::from)).collect();
    let mut last_id = clauses.len() as i64;
    let mut values = Assignment::new(formula.variables());
    let mut refuted = false;

    let mut tokens = Tokens::new(proof);
    while tokens.next()? {
        let id = tokens.number()?;
        tokens.continue_list()?;
        if tokens.token() == b"d" {
            for id in read_ids(&mut tokens)? {
                clauses.remove(&id);
            }
            continue;
        }
        if id <= last_id {
            return Err(tokens.fault(format!("the new clause's id {id} is not above {last_id}")));
        }
        let mut clause = Vec::new();
        tokens.clause(formula.variables(), &mut clause)?;
        let hints = read_ids(&mut tokens)?;
        follows(&clause, &hints, &clauses, &mut values).map_err(|bad| tokens.fault(bad))?;
        refuted |= clause.is_empty();
        clauses.insert(id, clause);
        last_id = id;
    }
    if refuted { Ok(()) } else { Err(tokens.fault("the proof ends without the empty clause")) }
}

#[derive(Debug, thiserror::Error)]
enum BadHint {
    #[error("the hint {0} is no clause (RAT steps, with negative hints, are not accepted)")]
    NoSuchClause(i64),
    #[error("the hint {0} forces nothing")]
    NotUnit(i64),
    #[error("the hints reach no conflict")]
    NoConflict,
}

/// `values` is empty on entry, and is left empty when the clause follows.
fn follows(
    clause: &[Lit],
    hints: &[i64],
    clauses: &HashMap<i64, Vec<Lit>>,
    values: &mut Assignment,
) -> Result<(), BadHint> {
    let mut made_true: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
    made_true.iter().for_each(|&lit| values.set(lit));
    for &hint in hints {
        let hinted = clauses.get(&hint).ok_or(BadHint::NoSuchClause(hint))?;
        let mut not_false = hinted.iter().filter(|&&lit| !values.holds(!lit));
        let Some(&forced) = not_false.next() else {
            made_true.iter().for_each(|lit| values.unset(lit.var()));
            return Ok(());
        };
        if not_false.any(|&other| other != forced) {
            return Err(BadHint::NotUnit(hint));
        }
        values.set(forced);
        made_true.push(forced);
    }
    Err(BadHint::NoConflict)
}

fn read_ids(tokens: &mut Tokens<impl BufRead>) -> Result<Vec<i64>, ReadError> {
    let mut ids = Vec::new();
    loop {
        tokens.continue_list()?;
        match tokens.number()? {
            0 => return Ok(ids),
            id => ids.push(id),
        }
    }
}
