//! Checks an LRAT refutation. It shares no code with varisat, and does no search.
//!
//! A line `ID LITERALS 0 HINTS 0` adds a clause, and `ID d IDS 0` deletes some. The formula's own
//! clauses have the ids 1, 2, … A new clause follows if, once its literals are made false, each
//! hint in turn forces one literal, until one is false outright.

use std::collections::HashMap;
use std::io::BufRead;

use crate::cnf::dimacs::words::Words;
use crate::cnf::{Assignment, Formula, Lit, ReadError};

/// `Ok` proves that `formula` is unsatisfiable.
pub fn check_lrat(formula: &Formula, proof: impl BufRead) -> Result<(), ReadError> {
    let mut clauses: HashMap<i64, Vec<Lit>> = (1..).zip(formula.clauses().map(Vec::from)).collect();
    let mut last_id = clauses.len() as i64;
    let mut values = Assignment::new(formula.variables());
    let mut refuted = false;

    let mut words = Words::new(proof);
    while words.next()? {
        let id = words.number()?;
        words.continue_list()?;
        if words.word() == b"d" {
            for id in read_ids(&mut words)? {
                clauses.remove(&id);
            }
            continue;
        }
        if id <= last_id {
            return Err(words.fault(format!("the new clause's id {id} is not above {last_id}")));
        }
        let mut clause = Vec::new();
        words.clause(formula.variables(), &mut clause)?;
        let hints = read_ids(&mut words)?;
        follows(&clause, &hints, &clauses, &mut values).map_err(|flaw| words.fault(flaw))?;
        refuted |= clause.is_empty();
        clauses.insert(id, clause);
        last_id = id;
    }
    if refuted { Ok(()) } else { Err(words.fault("the proof ends without the empty clause")) }
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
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
) -> Result<(), Flaw> {
    let mut made_true: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
    made_true.iter().for_each(|&lit| values.set(lit));
    for &hint in hints {
        let hinted = clauses.get(&hint).ok_or(Flaw::NoSuchClause(hint))?;
        let mut not_false = hinted.iter().filter(|&&lit| !values.holds(!lit));
        let Some(&forced) = not_false.next() else {
            made_true.iter().for_each(|lit| values.unset(lit.var()));
            return Ok(());
        };
        if not_false.any(|&other| other != forced) {
            return Err(Flaw::NotUnit(hint));
        }
        values.set(forced);
        made_true.push(forced);
    }
    Err(Flaw::NoConflict)
}

fn read_ids(words: &mut Words<impl BufRead>) -> Result<Vec<i64>, ReadError> {
    let mut ids = Vec::new();
    loop {
        words.continue_list()?;
        match words.number()? {
            0 => return Ok(ids),
            id => ids.push(id),
        }
    }
}
