//! Reads the lines of a solver's output that give a model.
//!
//! A model has one of two forms. It is a list of literals, or it is a string of digits, which has a
//! 0 or a 1 for each variable. MaxSAT solvers, which search for a model of the lowest cost, may
//! print the second form. A line such as `v 10` fits both forms. So a group of lines is parsed in
//! both ways at the same time, and the form is chosen when the group ends.

use std::io::{self, BufRead};

use super::tokens::Tokens;
use crate::cnf::{Assignment, Lit, ReadError, Var};
use crate::limits::MAX_LITERALS;

pub const EXPECTED_FORM: &str = "a model is a list of literals that ends in 0, such as `1 -2 3 0`";

/// The parser for one group of model lines. It stores values for only as many variables as
/// [`ModelLines::new`] was given, so no output can exhaust the memory.
pub struct ModelLines {
    /// The lines parsed as lists of literals, or the first error that this parse has met.
    as_literals: Result<LiteralLists, ReadError>,
    /// The lines parsed as a string of digits. It is `None` once a line has been anything other
    /// than a single string of 0s and 1s.
    as_digits: Option<Digits>,
}

/// The last model in a group of lines.
pub struct LastModel {
    pub model: Assignment,
    /// Whether a different model came before this model.
    pub is_one_of_several: bool,
}

/// A model that is given as a string of digits. `count` is the number of digits so far.
struct Digits {
    model: Assignment,
    count: usize,
}

/// One or more models that are given as lists of literals. `model` is the model that is being read.
struct LiteralLists {
    variables: usize,
    model: Assignment,
    previous_model: Option<Assignment>,
    earlier_models_differ: bool,
    last_number: LastNumber,
}

/// The kind of the number that was read last.
#[derive(Clone, Copy, PartialEq)]
enum LastNumber {
    None,
    Literal,
    /// The 0 at the end of a list. This 0 is optional, because the solver z3 does not write it.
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

    /// Reads from the current token to the end of its line.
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

    /// Returns whether the lines are valid as literals, and either end in 0 or are not a string of
    /// digits.
    pub fn is_a_list(&self) -> bool {
        self.is_a_closed_list() || self.as_literals.is_ok() && self.as_digits.is_none()
    }

    /// Returns whether the lines are valid as literals and end in 0.
    pub fn is_a_closed_list(&self) -> bool {
        self.as_literals.as_ref().is_ok_and(|lists| lists.last_number == LastNumber::ClosingZero)
    }

    /// Chooses the form of the lines, and returns their last model. Lines that fit both forms are
    /// taken as digits, unless they end in a closing 0 and the solver is not a MaxSAT solver.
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
            // No formula has more variables than this limit, and a much larger index would
            // overflow.
            if self.count < MAX_LITERALS {
                self.model.set(Var::from_index(self.count).is(digit == b'1'));
                self.count += 1;
            }
        }
    }
}

impl LiteralLists {
    /// Adds the current token to the model.
    ///
    /// A list of truth values, such as `1 0 0 1`, must not be mistaken for literals. It is refused
    /// here, because it has a 0 in the wrong place or repeats the literal 1.
    fn push(&mut self, tokens: &Tokens<impl BufRead>, starts_the_line: bool) -> Result<(), String> {
        let has_a_leading_zero = matches!(tokens.token(), [b'0', _, ..]);
        let (Ok(literal), false) = (tokens.literal(), has_a_leading_zero) else {
            return Err(tokens.instead_of("a literal"));
        };
        match (literal, self.last_number) {
            (None, LastNumber::Literal) => self.last_number = LastNumber::ClosingZero,
            (None, _) => return Err("this 0 has no literal before it".into()),
            (Some(_), LastNumber::ClosingZero) if !starts_the_line => {
                return Err("the line has more text after its closing 0".into());
            }
            (Some(lit), _) => self.push_literal(lit)?,
        }
        Ok(())
    }

    fn push_literal(&mut self, lit: Lit) -> Result<(), String> {
        match self.model.value(lit) {
            None => {}
            // Some solvers end every line of one model with 0. So a 0 starts a new model only if
            // the next literal repeats a variable.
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
