//! Splits a stream into lines and tokens, in constant memory however long they are.
//! The readers of formulas, solver output and proofs all sit on it.

use std::io::{self, BufRead};

use crate::cnf::Lit;
use crate::limits::{LimitReached, MAX_LITERALS};

/// No number or keyword comes near.
const LONGEST_TOKEN: usize = 32;
/// Starts a colour code, which ends with a letter.
const ESCAPE: u8 = 0x1b;
const LONGEST_COMMENT: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("line {line}: {fault}")]
    At { line: usize, fault: String },
    /// Text that has nothing to do with the format, such as a prompt.
    #[error("line {line}: {fault}")]
    StrayLine { line: usize, fault: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Is called with the number and the text of each comment line, and may return an error.
pub type OnComment<'a> = &'a mut dyn FnMut(usize, &str) -> Result<(), String>;

pub struct Tokens<'a, R> {
    input: R,
    pub on_comment: Option<OnComment<'a>>,
    /// Where tokens are cut.
    pub longest: usize,
    /// The line that reading has come to.
    reached: usize,
    token: Vec<u8>,
    line: usize,
}

impl<R: BufRead> Tokens<'_, R> {
    pub fn new(input: R) -> Self {
        Tokens {
            input,
            on_comment: None,
            longest: LONGEST_TOKEN,
            reached: 1,
            token: Vec::new(),
            line: 1,
        }
    }

    /// The latest token.
    pub fn token(&self) -> &[u8] {
        &self.token
    }

    /// The line of the latest token.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Goes to the next token on this line, if there is one.
    pub fn next_in_line(&mut self) -> io::Result<bool> {
        self.token.clear();
        let mut in_colour = false;
        while let Some(byte) = self.peek_in_line()? {
            self.input.consume(1);
            if byte == ESCAPE || in_colour {
                in_colour = !byte.is_ascii_alphabetic();
            } else if is_part_of_a_token(byte) {
                if self.token.len() < self.longest {
                    self.token.push(byte);
                }
                self.line = self.reached;
            } else if !self.token.is_empty() {
                break;
            }
        }
        Ok(!self.token.is_empty())
    }

    /// Passes over the rest of this line. False at the end of the stream.
    pub fn next_line(&mut self) -> io::Result<bool> {
        while let Some(byte) = self.peek()? {
            self.input.consume(1);
            if byte == b'\n' || byte == b'\r' && self.peek()? != Some(b'\n') {
                self.reached += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes to the next token outside a `c` comment, if there is one.
    pub fn next(&mut self) -> Result<bool, ReadError> {
        loop {
            if self.next_in_line()? {
                if !self.token.starts_with(b"c") {
                    return Ok(true);
                }
                self.read_comment()?;
            }
            if !self.next_line()? {
                return Ok(false);
            }
        }
    }

    /// The latest token as a number.
    pub fn number(&self) -> Result<i64, ReadError> {
        let number = str::from_utf8(&self.token).ok().and_then(|token| token.parse().ok());
        number
            .filter(|_| self.token.len() < LONGEST_TOKEN)
            .ok_or_else(|| self.unexpected("a number"))
    }

    /// The latest token as a literal; `None` is the 0 that ends a list.
    pub fn literal(&self) -> Result<Option<Lit>, ReadError> {
        match self.number()? {
            0 => Ok(None),
            number => {
                Lit::from_dimacs(number).map(Some).ok_or_else(|| self.unexpected("a literal"))
            }
        }
    }

    /// Goes to the next token, which a list that is still open must have.
    pub fn continue_list(&mut self) -> Result<(), ReadError> {
        if self.next()? { Ok(()) } else { Err(self.fault("the file ends before the closing 0")) }
    }

    /// Reads the clause that starts at the latest token. Its variables may go up to `variables`.
    pub fn clause(&mut self, variables: usize, clause: &mut Vec<Lit>) -> Result<(), ReadError> {
        clause.clear();
        while let Some(lit) = self.literal()? {
            if lit.var().index() >= variables {
                return Err(
                    self.fault(format!("variable {} is past the {variables} allowed", lit.var()))
                );
            }
            if clause.len() == MAX_LITERALS {
                return Err(self.fault(LimitReached::Literals));
            }
            clause.push(lit);
            self.continue_list()?;
        }
        Ok(())
    }

    pub fn unexpected(&self, expected: &str) -> ReadError {
        self.fault(self.instead_of(expected))
    }

    /// Words for a latest token that is not what was `expected`.
    pub fn instead_of(&self, expected: &str) -> String {
        match self.token.as_slice() {
            [] => format!("expected {expected}, but there is no more"),
            token => format!(
                "expected {expected}, but found `{}`",
                token[..token.len().min(LONGEST_TOKEN)].escape_ascii()
            ),
        }
    }

    pub fn fault(&self, fault: impl ToString) -> ReadError {
        ReadError::At { line: self.line, fault: fault.to_string() }
    }

    fn read_comment(&mut self) -> Result<(), ReadError> {
        let Some(on_comment) = self.on_comment.take() else { return Ok(()) };
        let mut text = Vec::new();
        while let Some(byte) = self.peek_in_line()? {
            self.input.consume(1);
            if text.len() < LONGEST_COMMENT {
                text.push(byte);
            }
        }
        on_comment(self.line, &String::from_utf8_lossy(&text))
            .map_err(|fault| self.fault(fault))?;
        self.on_comment = Some(on_comment);
        Ok(())
    }

    fn peek_in_line(&mut self) -> io::Result<Option<u8>> {
        Ok(self.peek()?.filter(|byte| !matches!(byte, b'\r' | b'\n')))
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }
}

/// Spaces and control characters separate tokens. A zero byte does not, so that binary data is no
/// number.
fn is_part_of_a_token(byte: u8) -> bool {
    byte.is_ascii_graphic() || !byte.is_ascii() || byte == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_token_takes_no_more_room_and_is_no_number() {
        let text = "0".repeat(1 << 20) + " 7";
        let mut tokens = Tokens::new(text.as_bytes());
        assert!(tokens.next().unwrap() && tokens.number().is_err());
        assert_eq!(tokens.token().len(), LONGEST_TOKEN);
        assert!(tokens.next().unwrap() && tokens.number().unwrap() == 7);
    }
}
