//! Checks a refutation in the text LRAT format. The checker shares no code with the solver varisat.
//! It does not search, because each lemma has *hints*, which are the ids of the clauses from which
//! the lemma follows.
//!
//! A line `ID LITERALS 0 HINTS 0` adds a lemma, and a line `ID d IDS 0` deletes clauses. The
//! formula's clauses have the ids 1, 2, 3 and so on. This file reads the lines, and the module
//! `hints` checks each lemma. That module also explains the terms RUP, RAT and candidate.

mod hints;

use std::io::BufRead;

pub use self::hints::{ClauseTable, LratId};
use super::ProofSummary;
use super::fault::{BadProof, FirstWitness, MAX_PROOF_LITERALS, OVERHEAD_PER_STEP, Where};
use crate::cnf::dimacs::tokens::Tokens;
use crate::cnf::{Formula, Lit, ReadError};
use crate::limits::MAX_LITERALS;

/// The variant of LRAT that a proof must follow. windgod's own certificates are checked more
/// strictly than a solver's proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LratDialect {
    /// The proof must not have RAT steps or new variables. The ids of its lemmas must increase.
    /// Every line is checked, even after the empty clause.
    Rup,
    /// The rules of `Rup` apply, except that the proof may have new variables and RAT steps. The
    /// first literal of a RAT step must have a variable whose index is at least `first_new`, and
    /// the step must list every RAT candidate.
    Rat { first_new: usize },
    /// The proof may have any RAT steps, and its ids may be in any order. A RAT step may omit a
    /// candidate that needs no hints. The text after the empty clause is not read.
    Solver,
}

/// A step that has been checked, in the form that it would have in DRAT: a clause without an id or
/// hints.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    Added(&'a [Lit]),
    Deleted(&'a [Lit]),
}

enum LratLine {
    Lemma { id: LratId, clause: Vec<Lit>, hints: Vec<LratId> },
    Deletion(Vec<LratId>),
}

/// Checks `proof`, and calls `on_change` for each clause that the proof adds or deletes. `Ok` means
/// that `formula` is unsatisfiable.
pub fn check_lrat(
    formula: &Formula,
    proof: impl BufRead,
    dialect: LratDialect,
    mut on_change: impl FnMut(Change),
) -> Result<ProofSummary, BadProof> {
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
                        at.fault(format!("the new clause's id {id} is not greater than {last_id}"))
                    );
                }
                if dialect == LratDialect::Solver {
                    first_witness.look_at(&clause, at);
                }
                let added = clauses.add(id, &clause, &hints);
                added.map_err(|bad| first_witness.explain(at.fault(bad)))?;
                if clauses.literals() + OVERHEAD_PER_STEP * clauses.count() > MAX_PROOF_LITERALS {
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
    Ok(ProofSummary { steps: at.step, core })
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

/// Reads the ids that follow the current token, up to the closing 0.
fn read_ids(tokens: &mut Tokens<impl BufRead>) -> Result<Vec<LratId>, ReadError> {
    let mut ids = Vec::new();
    while ids.len() <= MAX_LITERALS {
        tokens.continue_list()?;
        match tokens.number()? {
            0 => return Ok(ids),
            id => ids.push(id),
        }
    }
    Err(tokens.fault(format!("a step has more than {MAX_LITERALS} ids")))
}
