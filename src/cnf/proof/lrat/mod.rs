//! Checks a text LRAT refutation. It shares no code with varisat, and does no search.
//!
//! A line `ID LITERALS 0 HINTS 0` adds a clause, and `ID d IDS 0` deletes some. The formula's own
//! clauses have the ids 1, 2, … This file reads the lines; `hints` decides whether a clause
//! follows.

mod hints;

use std::io::BufRead;

pub use self::hints::{ClauseTable, LratId};
use super::Passed;
use super::fault::{BadProof, FirstWitness, LITERALS_A_STEP, MOST_LITERALS_IN_A_PROOF, Where};
use crate::cnf::dimacs::tokens::Tokens;
use crate::cnf::{Formula, Lit, ReadError};
use crate::limits::MAX_LITERALS;

/// The rules that a proof must follow, which depend on what wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LratDialect {
    /// No RAT steps and no new variables. Ids rise, and each line must hold.
    Rup,
    /// As `Rup`, with new variables from this index on. A RAT step must be on one of those, and
    /// must list every candidate.
    Rat { first_new: usize },
    /// Ids may come in any order, a candidate that needs no hints may be left out, and what follows
    /// the empty clause is not read.
    Solver,
}

/// A checked step, as DRAT would have it.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    Added(&'a [Lit]),
    Deleted(&'a [Lit]),
}

enum LratLine {
    Lemma { id: LratId, clause: Vec<Lit>, hints: Vec<LratId> },
    Deletion(Vec<LratId>),
}

/// `Ok` proves that `formula` is unsatisfiable.
pub fn check_lrat(
    formula: &Formula,
    proof: impl BufRead,
    dialect: LratDialect,
    mut on_change: impl FnMut(Change),
) -> Result<Passed, BadProof> {
    let variables = if dialect == LratDialect::Rup { formula.variables() } else { MAX_LITERALS };
    let mut clauses = ClauseTable::of(formula, dialect);
    let mut last_id = formula.clause_count() as LratId;
    let mut is_refuted = false;
    let mut is_used = vec![false; formula.clause_count()];
    let mut first_witness = FirstWitness::default();

    let mut tokens = Tokens::new(proof);
    let mut at = Where::default();
    loop {
        let next = Where { step: at.step + 1, line: None };
        let line = read_line(&mut tokens, variables).map_err(|error| next.unreadable(error))?;
        let Some(line) = line else { break };
        at = Where { line: Some(tokens.line()), ..next };
        match line {
            LratLine::Deletion(ids) => {
                for id in ids {
                    if let Some(deleted) = clauses.remove(id) {
                        on_change(Change::Deleted(&deleted));
                    }
                }
            }
            LratLine::Lemma { id, clause, hints } => {
                if id <= last_id && dialect != LratDialect::Solver {
                    return Err(
                        at.fault(format!("the new clause's id {id} is not above {last_id}"))
                    );
                }
                if dialect == LratDialect::Solver {
                    first_witness.look_at(&clause, at);
                }
                let added = clauses.add(id, &clause, &hints);
                added.map_err(|bad| first_witness.explain(at.fault(bad)))?;
                if clauses.literals() + LITERALS_A_STEP * clauses.count() > MOST_LITERALS_IN_A_PROOF
                {
                    return Err(BadProof::TooLarge(at));
                }
                for hint in hints {
                    let index = hint.unsigned_abs() as usize - 1;
                    if index < formula.clause_count() {
                        is_used[index] = true;
                    }
                }
                on_change(Change::Added(&clause));
                is_refuted |= clause.is_empty();
                last_id = id;
            }
        }
        if is_refuted && dialect == LratDialect::Solver {
            break;
        }
    }
    if !is_refuted {
        return Err(at.fault("the proof ends without the empty clause"));
    }
    let core = (0..is_used.len()).filter(|&index| is_used[index]).collect();
    Ok(Passed { steps: at.step, core })
}

fn read_line(
    tokens: &mut Tokens<impl BufRead>,
    variables: usize,
) -> Result<Option<LratLine>, ReadError> {
    if !tokens.next()? {
        return Ok(None);
    }
    let id = tokens.number()?;
    tokens.continue_list()?;
    if tokens.token() == b"d" {
        return Ok(Some(LratLine::Deletion(read_ids(tokens)?)));
    }
    let mut clause = Vec::new();
    tokens.clause(variables, &mut clause)?;
    Ok(Some(LratLine::Lemma { id, clause, hints: read_ids(tokens)? }))
}

fn read_ids(tokens: &mut Tokens<impl BufRead>) -> Result<Vec<LratId>, ReadError> {
    let mut ids = Vec::new();
    while ids.len() <= MAX_LITERALS {
        tokens.continue_list()?;
        match tokens.number()? {
            0 => return Ok(ids),
            id => ids.push(id),
        }
    }
    Err(tokens.fault(format!("a step has over {MAX_LITERALS} ids")))
}
