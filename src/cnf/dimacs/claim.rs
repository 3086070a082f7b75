//! Reads what a solver says: SAT Competition output, and the dialects that solvers really write.

use std::io::BufRead;

use super::tokens::Tokens;
use crate::cnf::{Assignment, Lit, ReadError, Var};

/// A solver's word, not yet checked.
#[derive(Debug, PartialEq, Eq)]
pub enum Claim {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum Said {
    Satisfiable,
    /// A MaxSAT solver's word, which may follow ever better models.
    Optimum,
    Unsatisfiable,
    Unknown,
}

const SEVERAL: &str = "there are several models; ask the solver for one";

/// Keeps the values of the first `variables` only, so no output can exhaust memory.
pub fn read_claim(input: impl BufRead, variables: usize) -> Result<Claim, ReadError> {
    let mut tokens = Tokens::new(input);
    tokens.longest += variables;
    // `aside` is a verdict that counts only where there is no other.
    let (mut verdict, mut aside) = (None, None);
    let (mut models, mut bare) = (Models::new(variables), Some(Models::new(variables)));
    // MiniSat's file has no `s` or `v`: its literals stand under the word SAT.
    let mut is_minisats = false;
    loop {
        tokens.next_in_line()?;
        let starts_a_number = matches!(tokens.token(), [b'-' | b'0'..=b'9', ..]);
        // Glucose's file has the literals alone, and nothing else.
        bare.take_if(|_| !starts_a_number && !tokens.token().is_empty());
        let mut said = None;
        match tokens.token() {
            b"s" => {
                tokens.next_in_line()?;
                said = word(tokens.token());
                if said.is_none() && (tokens.token() != b"SOLUTIONS" || verdict.is_none()) {
                    return Err(tokens.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN"));
                }
            }
            b"SAT" | b"UNSAT" | b"INDET" => {
                said = word_alone(&mut tokens)?;
                is_minisats |= said.is_some();
            }
            b"c" => {
                tokens.next_in_line()?;
                aside = aside.or(word_alone(&mut tokens)?.filter(|&said| said == Said::Unknown));
            }
            b"v" => {
                tokens.next_in_line()?;
                models.read(&mut tokens)?;
            }
            _ if starts_a_number && is_minisats => models.read(&mut tokens)?,
            _ if starts_a_number => drop(bare.take_if(|bare| bare.read(&mut tokens).is_err())),
            _ => aside = word_alone(&mut tokens)?.or(aside),
        }
        if said.is_some_and(|said| *verdict.get_or_insert(said) != said) {
            let fault = if models.are_several() {
                SEVERAL
            } else {
                "this verdict contradicts an earlier one"
            };
            return Err(tokens.fault(fault));
        }
        if !tokens.next_line()? {
            break;
        }
    }

    if let Some(bare) = bare.filter(|bare| bare.is_closed) {
        (verdict, models) = (bare.latest.is_some().then_some(Said::Satisfiable), bare);
    }
    let are_several = models.are_several();
    Err(tokens.fault(match (verdict.or(aside), models.latest) {
        (Some(Said::Satisfiable), _) if are_several => SEVERAL,
        (Some(Said::Satisfiable | Said::Optimum), Some(model)) => return Ok(Claim::Satisfiable(model)),
        (Some(Said::Unsatisfiable), None) => return Ok(Claim::Unsatisfiable),
        (Some(Said::Unknown), _) => return Ok(Claim::Unknown),
        (Some(Said::Satisfiable), None) if verdict.is_none() => {
            "satisfiable, but no model is given: MiniSat and Glucose write theirs to a result file, not to standard output"
        }
        (Some(Said::Satisfiable | Said::Optimum), None) => "satisfiable, but no model is given",
        (Some(Said::Unsatisfiable), Some(_)) => "unsatisfiable, yet a model is given",
        (None, _) => "no verdict: expected an `s` line, or SAT or UNSAT",
    }))
}

/// A colon may join the file's name to it.
fn word(token: &[u8]) -> Option<Said> {
    match token.split(|&byte| byte == b':').next()? {
        b"SATISFIABLE" | b"SAT" => Some(Said::Satisfiable),
        b"OPTIMUM" => Some(Said::Optimum),
        b"UNSATISFIABLE" | b"UNSAT" => Some(Said::Unsatisfiable),
        b"UNKNOWN" | b"INDETERMINATE" | b"INDET" => Some(Said::Unknown),
        _ => None,
    }
}

/// The latest token's verdict, if it ends its line: solvers also chat about "SAT solving".
fn word_alone(tokens: &mut Tokens<impl BufRead>) -> Result<Option<Said>, ReadError> {
    let said = word(tokens.token());
    Ok(if tokens.next_in_line()? { None } else { said })
}

struct Models {
    variables: usize,
    first: Option<Assignment>,
    latest: Option<Assignment>,
    /// The last number was a 0. That is optional: z3 has none.
    is_closed: bool,
}

impl Models {
    fn new(variables: usize) -> Models {
        Models { variables, first: None, latest: None, is_closed: false }
    }

    fn are_several(&self) -> bool {
        self.first.is_some() && self.first != self.latest
    }

    /// Reads from the latest token to the end of its line.
    fn read(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        while !tokens.token().is_empty() {
            let bits = tokens.token();
            // The MaxSAT Evaluation's form: a digit for each variable. No literal is this long.
            if bits.len() > 10 && bits.iter().all(|bit| matches!(bit, b'0' | b'1')) {
                self.is_closed = true;
                for (index, &bit) in bits.iter().enumerate() {
                    self.set(Var::from_index(index).is(bit == b'1'));
                }
            } else if let Some(lit) = tokens.literal()? {
                if !self.set(lit) {
                    return Err(
                        tokens.fault(format!("variable {} is both true and false", lit.var()))
                    );
                }
            } else {
                self.is_closed = true;
            }
            tokens.next_in_line()?;
        }
        Ok(())
    }

    /// After a 0, a variable that comes again starts another model. False if it contradicts this one.
    fn set(&mut self, lit: Lit) -> bool {
        let was_closed = std::mem::take(&mut self.is_closed);
        let ended = self.latest.take_if(|model| was_closed && model.value(lit).is_some());
        self.first = self.first.take().or(ended);
        let model = self.latest.get_or_insert_with(|| Assignment::new(self.variables));
        let agrees = !model.holds(!lit);
        model.set(lit);
        agrees
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Claim, String> {
        read_claim(text.as_bytes(), 3).map_err(|error| error.to_string())
    }

    #[test]
    fn each_solvers_way_of_giving_a_model_is_read() {
        let mut model = Assignment::new(3);
        model.set(Var::from_index(0).is(false));
        model.set(Var::from_index(1).is(true));
        for text in [
            "c hello\ns SATISFIABLE\nv -1\nv 2 0\n",
            "v -1 2 0\r\ns SATISFIABLE\r\n",
            "s SATISFIABLE\nv -1 2 ",
            "SAT\n-1 2 0\n",
            "-1 2 0\n",
            "\x1b[001m\x1b[032ms SATISFIABLE\x1b[000m: a b.cnf\nv -1 2 0\n",
            "v 1 2 0\no 2\nv -1 2 0\no 1\ns OPTIMUM FOUND\n",
            "s SATISFIABLE\nv -1 0\nv 2 0\ns SOLUTIONS 1\n",
            "c UNKNOWN\ns SATISFIABLE\nv -1 2 0\nv -1 2 0\n",
            "SAT solver 2.0\n12 conflicts\ns SATISFIABLE\nv -1 2 900 0\n",
        ] {
            assert_eq!(read(text), Ok(Claim::Satisfiable(model.clone())), "{text:?}");
        }
    }

    #[test]
    fn a_maxsat_model_may_be_a_string_of_digits() {
        assert_eq!(read("s OPTIMUM FOUND\nv 01100000000000\n"), read("SAT\n-1 2 3 0"));
        let long = format!("s OPTIMUM FOUND\nv {}1\n", "0".repeat(99));
        let Ok(Claim::Satisfiable(model)) = read_claim(long.as_bytes(), 100) else { panic!() };
        assert!(model.holds(Var::from_index(99).is(true)));
    }

    #[test]
    fn the_other_verdicts_are_read() {
        for text in [
            "s UNSATISFIABLE\n",
            "UNSAT\n",
            "|  statistics |\n\nUNSATISFIABLE\n",
            "s UNSATISFIABLE: f.cnf",
        ] {
            assert_eq!(read(text), Ok(Claim::Unsatisfiable));
        }
        for text in
            ["s UNKNOWN\n", "s INDETERMINATE\n", "INDET\n", "c UNKNOWN\n", "INDETERMINATE\n"]
        {
            assert_eq!(read(text), Ok(Claim::Unknown));
        }
    }

    #[test]
    fn garbage_is_named() {
        for (text, part) in [
            ("", "no verdict"),
            ("c UNKNOWN option\n", "no verdict"),
            ("0\n", "no verdict"),
            ("1 2\n", "no verdict"),
            ("12 conflicts\n1 0\n", "no verdict"),
            ("|  statistics |\n\nSATISFIABLE\n", "result file"),
            ("s SATISFIABLE\nv 1 2 0\ns SATISFIABLE\nv 1 -2 0\ns SOLUTIONS 2", "several models"),
            ("s SATISFIABLE\nv 1 0\ns SATISFIABLE\nv -1 0\ns UNSATISFIABLE", "several models"),
            ("s MAYBE\n", "found `MAYBE`"),
            ("s SOLUTIONS 0\n", "found `SOLUTIONS`"),
            ("s UNSATISFIABLE\ns MAYBE\n", "found `MAYBE`"),
            ("s SATISFIABLE\n", "no model is given$"),
            ("s UNSATISFIABLE\nv 1 0\n", "yet a model"),
            ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE\n", "line 3: this verdict contradicts"),
            ("s SATISFIABLE\nv 1 -1 0\n", "line 2: variable 1 is both"),
            ("s SATISFIABLE\nv 1 two 0\n", "line 2: expected a number"),
        ] {
            let error = read(text).unwrap_err();
            assert!(format!("{error}$").contains(part), "{text:?} gave {error}");
        }
    }
}
