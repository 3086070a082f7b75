//! Reads DIMACS CNF.

use std::io::BufRead;

use super::tokens::{OnComment, Tokens};
use crate::cnf::{Formula, MAX_LITERALS, ReadError, TooLarge};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

#[derive(Debug)]
pub struct DimacsFile {
    pub formula: Formula,
    /// As the header declares them.
    pub variables: usize,
    /// The line on which each clause starts.
    pub lines: Vec<usize>,
}

pub fn read_dimacs(
    input: impl BufRead,
    on_comment: Option<OnComment>,
) -> Result<DimacsFile, ReadError> {
    let mut tokens = Tokens::new(input);
    tokens.on_comment = on_comment;
    if !(tokens.next()?
        && tokens.token() == b"p"
        && tokens.next_in_line()?
        && tokens.token() == b"cnf")
    {
        return Err(tokens.unexpected(HEADER));
    }
    let (variables, clauses) = (count(&mut tokens)?, count(&mut tokens)?);
    let header_line = tokens.line();
    if tokens.next_in_line()? {
        return Err(tokens.unexpected("the end of the header"));
    }

    let mut file = DimacsFile { formula: Formula::default(), variables, lines: Vec::new() };
    let (mut clause, mut literals) = (Vec::new(), 0);
    while tokens.next()? {
        file.lines.push(tokens.line());
        tokens.clause(variables, &mut clause)?;
        literals += clause.len().max(1);
        if literals > MAX_LITERALS {
            return Err(tokens.fault(TooLarge));
        }
        file.formula.push(&clause);
    }
    if file.lines.len() != clauses {
        let fault =
            format!("the header declares {clauses} clauses, but the file has {}", file.lines.len());
        return Err(ReadError::At { line: header_line, fault });
    }
    Ok(file)
}

fn count(tokens: &mut Tokens<impl BufRead>) -> Result<usize, ReadError> {
    tokens.next_in_line()?;
    match tokens.number().ok().and_then(|number| usize::try_from(number).ok()) {
        Some(count @ 0..=MAX_LITERALS) => Ok(count),
        Some(_) => Err(tokens.fault(TooLarge)),
        None => Err(tokens.unexpected(HEADER)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layout_and_line_ends_do_not_matter() {
        let clean = read_dimacs("p cnf 3 2\n1 -2 0\n3 0\n".as_bytes(), None).unwrap();
        for text in [
            "c é\r\np cnf 3 2\r\n\r\n 1\t-2 0\r\n3 0\r\n\x1a",
            "c\rc\rp cnf 3 2\r1\rc between\r-2 0 3 0",
        ] {
            let file = read_dimacs(text.as_bytes(), None).unwrap();
            assert_eq!((&file.formula, file.lines[0]), (&clean.formula, 4));
        }
    }

    #[test]
    fn each_fault_names_its_line() {
        for (text, start) in [
            ("", "line 1: expected the header"),
            ("c\n1 2 0\n", "line 2: expected the header"),
            ("q cnf 2 0\n", "line 1: expected the header"),
            ("p wcnf 2 0\n", "line 1: expected the header"),
            ("p cnf 2 1\n1é 0\n", "line 2: expected a number"),
            ("p cnf 2 1\n1\0 0\n", "line 2: expected a number"),
            ("p cnf 2\n1 0\n", "line 1: expected the header"),
            ("p cnf -2 1\n", "line 1: expected the header"),
            ("p cnf 2 1 1 0\n", "line 1: expected the end of the header"),
            ("p cnf 2000000000 1\n", "line 1: the formula is past the limit"),
            ("p cnf 2 1\n\n1 x 0\n", "line 3: expected a number, but found `x`"),
            ("p cnf 2 1\n1 -3 0\n", "line 2: variable 3 is past the 2 allowed"),
            ("p cnf 2 1\n-9223372036854775808 0\n", "line 2: expected a literal"),
            ("p cnf 2 1\n1 2\n\n", "line 2: the file ends before the closing 0"),
            ("c\np cnf 2 2\n1 0\n", "line 2: the header declares 2 clauses, but the file has 1"),
        ] {
            let error = read_dimacs(text.as_bytes(), None).unwrap_err().to_string();
            assert!(error.starts_with(start), "{text:?} gave {error}");
        }
    }
}
