//! Reads the steps of a DRAT proof.
//!
//! In a text proof, `LITERALS 0` adds a clause and `d LITERALS 0` deletes a clause.
//!
//! In a binary proof, a step starts with the byte `a` (add) or `d` (delete), and ends with a zero
//! byte. Between them, each literal is a number in base 128: 2v for the variable v, and 2v+1 for
//! ¬v.

use std::io::{self, BufRead, Read};

use crate::cnf::dimacs::tokens::Tokens;
use crate::cnf::proof::fault::{BadProof, Where};
use crate::cnf::proof::format;
use crate::cnf::{Lit, ReadError};
use crate::limits::MAX_LITERALS;

/// The greatest number of base-128 digits in a literal. Five digits have 35 bits, which is enough
/// for any literal.
const MAX_DIGITS: usize = 5;

/// One step of a proof. [`DratSteps::read`] overwrites the same value for each step, to avoid
/// allocations.
#[derive(Default)]
pub struct DratStep {
    pub is_deletion: bool,
    pub clause: Vec<Lit>,
    pub at: Where,
}

/// A reader of the steps of a text proof or a binary proof.
pub enum DratSteps<R> {
    Text(Tokens<'static, R>),
    Binary(R),
}

/// Detects whether `proof` is text or binary, and returns a reader of its steps.
pub fn of(proof: impl BufRead) -> io::Result<DratSteps<impl BufRead>> {
    let (head, proof) = format::peek(proof)?;
    if format::is_binary(&head) {
        Ok(DratSteps::Binary(proof))
    } else {
        Ok(DratSteps::Text(Tokens::new(proof)))
    }
}

impl<R: BufRead> DratSteps<R> {
    /// Reads the next step into `step`, which must hold the previous step or the default value.
    /// Returns false at the end of the proof.
    pub fn read(&mut self, step: &mut DratStep) -> Result<bool, BadProof> {
        step.at.step += 1;
        let at = Where { step: step.at.step, line: None };
        match self {
            DratSteps::Binary(bytes) => read_binary(bytes, step),
            DratSteps::Text(tokens) => {
                read_text(tokens, step).map_err(|error| at.unreadable(error))
            }
        }
    }
}

fn read_text(tokens: &mut Tokens<impl BufRead>, step: &mut DratStep) -> Result<bool, ReadError> {
    let mut has_more = tokens.next()?;
    // Skip a title line. Glucose may start its proof with `o proof DRUP`, and picosat starts its
    // proof with `%RUPD32 …`.
    let is_a_title = tokens.token() == b"o" || tokens.token().starts_with(b"%RUP");
    if step.at.step == 1 && is_a_title {
        has_more = tokens.next_line()? && tokens.next()?;
    }
    if !has_more {
        return Ok(false);
    }
    step.at.line = Some(tokens.line());
    step.is_deletion = tokens.token() == b"d";
    if step.is_deletion {
        tokens.continue_list()?;
    }
    tokens.clause(MAX_LITERALS, &mut step.clause)?;
    Ok(true)
}

fn read_binary(proof: &mut impl BufRead, step: &mut DratStep) -> Result<bool, BadProof> {
    let at = step.at;
    let mut bytes = proof.bytes();
    step.is_deletion = match bytes.next().transpose()? {
        None => return Ok(false),
        Some(b'a') => false,
        Some(b'd') => true,
        Some(other) => {
            return Err(at.syntax_error(format!("expected `a` or `d`, but found the byte {other}")));
        }
    };

    step.clause.clear();
    while step.clause.len() <= MAX_LITERALS {
        let number = read_number(&mut bytes, at)?;
        if number == 0 {
            return Ok(true);
        }
        let variable = number / 2;
        let dimacs = if number % 2 == 0 { variable } else { -variable };
        let lit =
            Lit::from_dimacs(dimacs).ok_or_else(|| at.syntax_error("there is no variable 0"))?;
        step.clause.push(lit);
    }
    Err(BadProof::TooLarge(at))
}

/// Reads a number in base 128, with its lowest digit first. The top bit of a byte is set if more
/// digits follow.
fn read_number(bytes: &mut io::Bytes<impl BufRead>, at: Where) -> Result<i64, BadProof> {
    let mut number = 0;
    for place in 0..MAX_DIGITS {
        let Some(byte) = bytes.next().transpose()? else {
            return Err(at.syntax_error("the file ends before the closing 0"));
        };
        number += i64::from(byte & 0x7f) << (7 * place);
        if number / 2 > MAX_LITERALS as i64 {
            break;
        }
        let is_the_last_digit = byte < 0x80;
        if is_the_last_digit {
            return Ok(number);
        }
    }
    Err(at.syntax_error(format!("a variable exceeds the limit of {MAX_LITERALS}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::literals;

    #[test]
    fn a_binary_literal_is_twice_its_variable_and_odd_if_negated() {
        let mut steps = of(&b"d\x02\x05\x81\x01\x81\x84\xaf\x5f\0"[..]).unwrap();
        let mut step = DratStep::default();
        assert!(steps.read(&mut step).unwrap());
        assert_eq!((step.is_deletion, step.clause), (true, literals(&[1, -2, -64, -100_000_000])));
    }
}
