//! Reads the lines of a solver's output that give a model.
//!
//! There are two forms: a list of literals, and the MaxSAT Evaluation's string with a 0 or 1 for
//! each variable. A line such as `v 10` fits both. So a run of lines is read in both ways at once,
//! and the form is chosen at its end.

use std::io::{self, BufRead};

use super::tokens::Tokens;
use crate::cnf::{Assignment, Lit, ReadError, Var};
use crate::limits::MAX_LITERALS;

pub const EXPECTED_FORM: &str = "a model is a list of literals that ends in 0, such as `1 -2 3 0`";

/// A run of lines. Only the first `variables` are kept, so no output can exhaust memory.
pub struct ModelLines {
    /// The first line that is not literals ends this reading.
    as_literals: Result<LiteralLists, ReadError>,
    /// `None` after a line that is not one string of 0s and 1s.
    as_digits: Option<Digits>,
}

/// The last model of a run.
pub struct LastModel {
    pub model: Assignment,
    /// A different one came before it.
    pub is_one_of_several: bool,
}

struct Digits {
    model: Assignment,
    count: usize,
}

struct LiteralLists {
    variables: usize,
    model: Assignment,
    previous_model: Option<Assignment>,
    earlier_models_differ: bool,
    last_number: LastNumber,
}

#[derive(Clone, Copy, PartialEq)]
enum LastNumber {
    None,
    Literal,
    /// It is optional: z3 writes none.
    ClosingZero,
}

impl ModelLines {
    pub fn new(variables: usize) -> ModelLines {
        let lists = LiteralLists {
            variables,
            model: Assignment::new(variables),
            previous_model: None,
            earlier_models_differ: false,
            last_number: LastNumber::None,
        };
        let digits = Digits { model: Assignment::new(variables), count: 0 };
        ModelLines { as_literals: Ok(lists), as_digits: Some(digits) }
    }

    /// Reads from the latest token to the end of its line.
    pub fn read_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> io::Result<()> {
        let mut starts_the_line = true;
        while !tokens.token().is_empty() {
            if let Ok(lists) = &mut self.as_literals
                && let Err(fault) = lists.push(tokens, starts_the_line)
            {
                self.as_literals = Err(tokens.fault(format!("{fault}; {EXPECTED_FORM}")));
            }
            let is_digits = tokens.token().iter().all(|digit| matches!(digit, b'0' | b'1'));
            match &mut self.as_digits {
                Some(digits) if starts_the_line && is_digits => digits.push(tokens.token()),
                _ => self.as_digits = None,
            }
            starts_the_line = false;
            tokens.next_in_line()?;
        }
        Ok(())
    }

    /// Whether the lines can only be literals.
    pub fn is_a_list(&self) -> bool {
        self.is_a_closed_list() || self.as_literals.is_ok() && self.as_digits.is_none()
    }

    pub fn is_a_closed_list(&self) -> bool {
        self.as_literals.as_ref().is_ok_and(|lists| lists.last_number == LastNumber::ClosingZero)
    }

    /// Lines that fit both forms are literals if they end in 0, unless the solver is for MaxSAT.
    pub fn finish(self, is_maxsat: bool) -> Result<LastModel, ReadError> {
        let is_a_list = self.is_a_closed_list() && !is_maxsat;
        if let Some(Digits { model, .. }) = self.as_digits.filter(|_| !is_a_list) {
            return Ok(LastModel { model, is_one_of_several: false });
        }
        let lists = self.as_literals?;
        Ok(LastModel { is_one_of_several: lists.has_different_models(), model: lists.model })
    }
}

impl Digits {
    fn push(&mut self, digits: &[u8]) {
        for &digit in digits {
            // Past this there are no variables, and an index would wrap around.
            if self.count < MAX_LITERALS {
                self.model.set(Var::from_index(self.count).is(digit == b'1'));
                self.count += 1;
            }
        }
    }
}

impl LiteralLists {
    /// Takes the latest token. A list of truth values fails here, by its 0s or its repeated 1s.
    fn push(&mut self, tokens: &Tokens<impl BufRead>, starts_the_line: bool) -> Result<(), String> {
        let has_a_leading_zero = matches!(tokens.token(), [b'0', _, ..]);
        let (Ok(literal), false) = (tokens.literal(), has_a_leading_zero) else {
            return Err(tokens.instead_of("a literal"));
        };
        match (literal, self.last_number) {
            (None, LastNumber::Literal) => self.last_number = LastNumber::ClosingZero,
            (None, _) => return Err("this 0 has no literal before it".into()),
            (Some(_), LastNumber::ClosingZero) if !starts_the_line => {
                return Err("the line goes on after its 0".into());
            }
            (Some(lit), _) => self.push_literal(lit)?,
        }
        Ok(())
    }

    fn push_literal(&mut self, lit: Lit) -> Result<(), String> {
        match self.model.value(lit) {
            None => {}
            // Some solvers end each line with 0. So only a variable that comes again starts a
            // model.
            Some(_) if self.last_number == LastNumber::ClosingZero => self.start_another_model(),
            Some(true) => return Err(format!("variable {} is given twice", lit.var())),
            Some(false) => return Err(format!("variable {} is both true and false", lit.var())),
        }
        self.model.set(lit);
        self.last_number = LastNumber::Literal;
        Ok(())
    }

    fn start_another_model(&mut self) {
        self.earlier_models_differ = self.has_different_models();
        let new_model = Assignment::new(self.variables);
        self.previous_model = Some(std::mem::replace(&mut self.model, new_model));
    }

    fn has_different_models(&self) -> bool {
        let last_differs = self.previous_model.as_ref().is_some_and(|it| *it != self.model);
        self.earlier_models_differ || last_differs
    }
}
