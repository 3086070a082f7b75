//! Writes clauses in the DIMACS format, one clause on each line.

use std::fmt::Display;
use std::io::{self, Write};

use crate::cnf::{Lit, Reason, Sink};

/// A [`Sink`] that writes each clause as soon as it receives the clause. The caller writes the
/// header.
pub struct DimacsWriter<W> {
    out: W,
    /// The text before each clause. It is the clause's weight in weighted CNF, and empty in plain
    /// CNF.
    prefix: String,
}

impl<W: Write> DimacsWriter<W> {
    pub fn new(out: W) -> Self {
        DimacsWriter { out, prefix: String::new() }
    }

    pub fn weighted(out: W, weight: impl Display) -> Self {
        DimacsWriter { out, prefix: format!("{weight} ") }
    }

    pub fn write(&mut self, literals: impl IntoIterator<Item = Lit>) -> io::Result<()> {
        self.out.write_all(self.prefix.as_bytes())?;
        let mut digits = itoa::Buffer::new();
        for lit in literals {
            self.out.write_all(digits.format(lit.to_dimacs()).as_bytes())?;
            self.out.write_all(b" ")?;
        }
        self.out.write_all(b"0\n")
    }
}

impl<Topic, Variable, W: Write> Sink<Topic, Variable> for DimacsWriter<W> {
    type Error = io::Error;

    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> io::Result<()> {
        self.write(literals.iter().copied())
    }
}
