//! Splits a stream into lines and tokens. A token is a word or a number.
//!
//! The memory that this takes does not depend on the length of a line or of a token. The readers of
//! formulas, of solver output and of text proofs all use this module.

use std::io::{self, BufRead};

use crate::cnf::Lit;
use crate::limits::{LimitReached, MAX_LITERALS};

/// The default limit on the bytes that are kept of a token. Every valid number and keyword is much
/// shorter.
const LONGEST_TOKEN: usize = 32;
/// The byte that starts an ANSI colour code. The code ends with the next letter.
const ESCAPE: u8 = 0x1b;
/// The limit on the bytes that are kept of a comment.
const LONGEST_COMMENT: usize = 1 << 16;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input breaks the rules of its format on this line.
    #[error("line {line}: {fault}")]
    At { line: usize, fault: String },
    /// The line has text that is unrelated to the format, such as a program's prompt.
    #[error("line {line}: {fault}")]
    StrayLine { line: usize, fault: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A function that is called for each comment, with its line number and the text after its first
/// word. If the function returns an error, reading stops with that error.
pub type OnComment<'a> = &'a mut dyn FnMut(usize, &str) -> Result<(), String>;

/// A cursor in a stream. The *current token* is the token that was read last.
pub struct Tokens<'a, R> {
    input: R,
    pub on_comment: Option<OnComment<'a>>,
    /// The greatest number of bytes that are kept of a token. The rest of a longer token is
    /// dropped.
    pub longest: usize,
    /// The number of the line in which the next unread byte is.
    input_line: usize,
    token: Vec<u8>,
    /// The number of the line of the last token that was found.
    line: usize,
}

impl<R: BufRead> Tokens<'_, R> {
    pub fn new(input: R) -> Self {
        Tokens {
            input,
            on_comment: None,
            longest: LONGEST_TOKEN,
            input_line: 1,
            token: Vec::new(),
            line: 1,
        }
    }

    /// Returns the current token. It is empty if the last attempt to read a token found none.
    pub fn token(&self) -> &[u8] {
        &self.token
    }

    /// Returns the line number of the last token that was found. Lines count from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Moves to the next token on this line. Returns false if the line has no more tokens.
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
                self.line = self.input_line;
            } else if !self.token.is_empty() {
                break;
            }
        }
        Ok(!self.token.is_empty())
    }

    /// Skips the rest of this line. Returns false if the stream has ended.
    pub fn next_line(&mut self) -> io::Result<bool> {
        while let Some(byte) = self.peek()? {
            self.input.consume(1);
            if byte == b'\n' || byte == b'\r' && self.peek()? != Some(b'\n') {
                self.input_line += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next token, on any line, and skips comments. A comment runs from a token that
    /// starts with `c` to the end of its line. Returns false if the stream has ended.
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

    /// Parses the current token as a number.
    pub fn number(&self) -> Result<i64, ReadError> {
        let number = str::from_utf8(&self.token).ok().and_then(|token| token.parse().ok());
        number
            .filter(|_| self.token.len() < LONGEST_TOKEN)
            .ok_or_else(|| self.unexpected("a number"))
    }

    /// Parses the current token as a literal. Returns `None` for the 0 that ends a list.
    pub fn literal(&self) -> Result<Option<Lit>, ReadError> {
        match self.number()? {
            0 => Ok(None),
            number => {
                Lit::from_dimacs(number).map(Some).ok_or_else(|| self.unexpected("a literal"))
            }
        }
    }

    /// Moves to the next token of a list that has not had its closing 0 yet. Fails if the stream
    /// has ended.
    pub fn continue_list(&mut self) -> Result<(), ReadError> {
        if self.next()? { Ok(()) } else { Err(self.fault("the file ends before the closing 0")) }
    }

    /// Reads the clause that starts at the current token into `clause`. Fails if the number of a
    /// variable is higher than `variables`.
    pub fn clause(&mut self, variables: usize, clause: &mut Vec<Lit>) -> Result<(), ReadError> {
        clause.clear();
        while let Some(lit) = self.literal()? {
            if lit.var().index() >= variables {
                return Err(self.fault(format!(
                    "variable {} exceeds the limit of {variables} variables",
                    lit.var()
                )));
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

    /// Returns an error message that says what was `expected`, and what the current token is.
    pub fn instead_of(&self, expected: &str) -> String {
        match self.token.as_slice() {
            [] => format!("expected {expected}, but found nothing"),
            token => format!(
                "expected {expected}, but found `{}`",
                token[..token.len().min(LONGEST_TOKEN)].escape_ascii()
            ),
        }
    }

    /// Returns an error with the message `fault`, at the line of the current token.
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

/// Returns whether `byte` belongs to a token. Spaces and control characters separate tokens. The
/// zero byte is an exception, so that binary data is not read as a list of numbers.
fn is_part_of_a_token(byte: u8) -> bool {
    byte.is_ascii_graphic() || !byte.is_ascii() || byte == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_long_token_is_truncated_and_is_not_a_number() {
        let text = "0".repeat(1 << 20) + " 7";
        let mut tokens = Tokens::new(text.as_bytes());
        assert!(tokens.next().unwrap() && tokens.number().is_err());
        assert_eq!(tokens.token().len(), LONGEST_TOKEN);
        assert!(tokens.next().unwrap() && tokens.number().unwrap() == 7);
    }
}
