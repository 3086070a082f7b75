//! Reads what a SAT solver says: SAT Competition output, or MiniSat's result file.

use std::io::BufRead;

use super::tokens::Tokens;
use crate::cnf::{Assignment, ReadError};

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
    Unsatisfiable,
    Unknown,
}

/// Keeps the values of the first `variables` only, so no output can exhaust memory.
pub fn read_claim(input: impl BufRead, variables: usize) -> Result<Claim, ReadError> {
    let mut tokens = Tokens::new(input);
    let (mut status, mut model) = (None, None);
    // MiniSat's file has no `s` or `v`: its literals stand bare under the word SAT.
    let mut minisat = false;
    loop {
        tokens.next_in_line()?;
        let mut said = None;
        match tokens.token() {
            b"s" => {
                tokens.next_in_line()?;
                let expected = "SATISFIABLE, UNSATISFIABLE or UNKNOWN";
                said = Some(status_of(&tokens).ok_or_else(|| tokens.unexpected(expected))?);
            }
            b"SAT" | b"UNSAT" | b"INDET" => {
                let status = status_of(&tokens);
                // Only alone on its line: solvers also chat about "SAT solving".
                if !tokens.next_in_line()? {
                    (said, minisat) = (status, true);
                }
            }
            b"v" => {
                tokens.next_in_line()?;
                read_values(&mut tokens, &mut model, variables)?;
            }
            [b'-' | b'0'..=b'9', ..] if minisat => read_values(&mut tokens, &mut model, variables)?,
            _ => {}
        }
        if said.is_some_and(|said| *status.get_or_insert(said) != said) {
            return Err(tokens.fault("this verdict contradicts an earlier one"));
        }
        if !tokens.next_line()? {
            break;
        }
    }
    match (status, model) {
        (Some(Said::Satisfiable), Some(model)) => Ok(Claim::Satisfiable(model)),
        (Some(Said::Satisfiable), None) => Err(tokens.fault("satisfiable, but no model is given")),
        (Some(Said::Unsatisfiable), None) => Ok(Claim::Unsatisfiable),
        (Some(Said::Unsatisfiable), Some(_)) => {
            Err(tokens.fault("unsatisfiable, yet a model is given"))
        }
        (Some(Said::Unknown), _) => Ok(Claim::Unknown),
        (None, _) => Err(tokens.fault("no verdict: expected an `s` line, or SAT or UNSAT")),
    }
}

fn status_of(tokens: &Tokens<impl BufRead>) -> Option<Said> {
    match tokens.token() {
        b"SATISFIABLE" | b"SAT" => Some(Said::Satisfiable),
        b"UNSATISFIABLE" | b"UNSAT" => Some(Said::Unsatisfiable),
        b"UNKNOWN" | b"INDETERMINATE" | b"INDET" => Some(Said::Unknown),
        _ => None,
    }
}

/// Reads literals from the latest token to the end of its line. The closing 0 is optional: z3 has none.
fn read_values(
    tokens: &mut Tokens<impl BufRead>,
    model: &mut Option<Assignment>,
    variables: usize,
) -> Result<(), ReadError> {
    let model = model.get_or_insert_with(|| Assignment::new(variables));
    while !tokens.token().is_empty() {
        if let Some(lit) = tokens.literal()? {
            if model.holds(!lit) {
                return Err(tokens.fault(format!("variable {} is both true and false", lit.var())));
            }
            model.set(lit);
        }
        tokens.next_in_line()?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cnf::Var;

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
            "SAT solver 2.0\n12 conflicts\ns SATISFIABLE\nv -1 2 900 0\n",
        ] {
            assert_eq!(read(text), Ok(Claim::Satisfiable(model.clone())), "{text:?}");
        }
    }

    #[test]
    fn the_other_verdicts_are_read() {
        for text in ["s UNSATISFIABLE\n", "UNSAT\n"] {
            assert_eq!(read(text), Ok(Claim::Unsatisfiable));
        }
        for text in ["s UNKNOWN\n", "s INDETERMINATE\n", "INDET\n"] {
            assert_eq!(read(text), Ok(Claim::Unknown));
        }
    }

    #[test]
    fn garbage_is_named() {
        for (text, part) in [
            ("", "no verdict"),
            ("c UNKNOWN\n", "no verdict"),
            ("s MAYBE\n", "found `MAYBE`"),
            ("s SATISFIABLE\n", "no model"),
            ("s UNSATISFIABLE\nv 1 0\n", "yet a model"),
            ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE\n", "line 3: this verdict contradicts"),
            ("s SATISFIABLE\nv 1 -1 0\n", "line 2: variable 1 is both"),
            ("s SATISFIABLE\nv 1 two 0\n", "line 2: expected a number"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.contains(part), "{text:?} gave {error}");
        }
    }
}
