//! Reads a formula in the DIMACS CNF format.
//!
//! [`read_dimacs`] accepts common mistakes that do not change the clauses, such as wrong counts in
//! the header, and reports them as warnings. [`read_strict_dimacs`] refuses them.

use std::io::BufRead;

use super::tokens::{OnComment, Tokens};
use crate::cnf::{Formula, ReadError};
use crate::limits::{LimitReached, MAX_LITERALS};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";
const WCNF: &str = "this file is weighted CNF (WCNF) for a MaxSAT solver, which windgod does not \
    read. Write plain CNF, with no objective and no weights";

/// The clauses of a DIMACS file, with their line numbers and the file's header.
#[derive(Debug, Default)]
pub struct DimacsFile {
    pub formula: Formula,
    /// The number of variables that the header declares, or `None` if the file has no header.
    pub declared_variables: Option<usize>,
    /// The line number of the header, or 0 if the file has no header.
    pub header_line: usize,
    /// For each clause, the number of the line on which the clause starts.
    pub lines: Vec<usize>,
    pub format_warnings: Vec<FormatWarning>,
}

/// A mistake in the format that does not change the clauses. Some solvers accept such a file, and
/// others refuse it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatWarning {
    #[error("expected {HEADER}, but the clauses start with no header before them")]
    NoHeader { line: usize },
    #[error("the file uses variable {highest}, but the header's number of variables is {declared}")]
    TooFewVariables { line: usize, declared: usize, highest: usize },
    #[error("the header declares {declared} clauses, but the file has {found}")]
    ClauseCount { line: usize, declared: usize, found: usize },
    #[error("the file ends in `%`, which SATLIB's files use but which is not DIMACS")]
    PercentSign { line: usize },
}

impl FormatWarning {
    pub fn line(&self) -> usize {
        match *self {
            FormatWarning::NoHeader { line }
            | FormatWarning::TooFewVariables { line, .. }
            | FormatWarning::ClauseCount { line, .. }
            | FormatWarning::PercentSign { line } => line,
        }
    }
}

struct Header {
    line: usize,
    variables: usize,
    clauses: usize,
}

/// Reads a formula as [`read_dimacs`] does, but treats every [`FormatWarning`] as an error.
pub fn read_strict_dimacs(
    input: impl BufRead,
    on_comment: Option<OnComment>,
) -> Result<Formula, ReadError> {
    let file = read_dimacs(input, on_comment, MAX_LITERALS)?;
    match file.format_warnings.first() {
        None => Ok(file.formula),
        Some(warning) => Err(ReadError::At { line: warning.line(), fault: warning.to_string() }),
    }
}

/// Reads a formula, and calls `on_comment` for each comment. Fails if the number of literals, or
/// the number of clauses, exceeds `max_literals`.
pub fn read_dimacs(
    input: impl BufRead,
    on_comment: Option<OnComment>,
    max_literals: usize,
) -> Result<DimacsFile, ReadError> {
    let mut tokens = Tokens::new(input);
    tokens.on_comment = on_comment;
    if !tokens.next()? {
        return Err(tokens.unexpected(HEADER));
    }

    let mut file = DimacsFile::default();
    if tokens.token() != b"p" {
        file.format_warnings.push(FormatWarning::NoHeader { line: tokens.line() });
        read_clauses(&mut tokens, &mut file, max_literals)?;
        return Ok(file);
    }
    let header = read_header(&mut tokens)?;
    if tokens.next()? {
        read_clauses(&mut tokens, &mut file, max_literals)?;
    }
    file.check_against(header);
    Ok(file)
}

fn read_header(tokens: &mut Tokens<impl BufRead>) -> Result<Header, ReadError> {
    tokens.next_in_line()?;
    if tokens.token() == b"wcnf" {
        return Err(tokens.fault(format!("{}: {WCNF}", tokens.instead_of(HEADER))));
    }
    if tokens.token() != b"cnf" {
        return Err(tokens.unexpected(HEADER));
    }
    let header = Header { line: tokens.line(), variables: count(tokens)?, clauses: count(tokens)? };
    if tokens.next_in_line()? {
        return Err(tokens.unexpected("the end of the header"));
    }
    Ok(header)
}

/// Reads one of the two numbers in the header.
fn count(tokens: &mut Tokens<impl BufRead>) -> Result<usize, ReadError> {
    tokens.next_in_line()?;
    match tokens.number().ok().and_then(|number| usize::try_from(number).ok()) {
        Some(count @ 0..=MAX_LITERALS) => Ok(count),
        Some(_) => Err(tokens.fault(LimitReached::Literals)),
        None => Err(tokens.unexpected(HEADER)),
    }
}

/// Reads clauses into `file`, from the current token to the end of the input.
fn read_clauses(
    tokens: &mut Tokens<impl BufRead>,
    file: &mut DimacsFile,
    max_literals: usize,
) -> Result<(), ReadError> {
    let mut clause = Vec::new();
    loop {
        let line = tokens.line();
        if tokens.token() == b"%" && !file.lines.is_empty() {
            file.format_warnings.push(FormatWarning::PercentSign { line });
            return read_satlib_ending(tokens);
        }
        // WCNF is the weighted variant of DIMACS. Since 2022 it has no header, so a line that
        // starts with `h` is the only sign of that format.
        if tokens.token() == b"h" {
            return Err(tokens.fault(format!("`h` marks a hard clause, so {WCNF}")));
        }
        if let Err(error) = tokens.clause(MAX_LITERALS, &mut clause) {
            return Err(stray_line(tokens, line, file).unwrap_or(error));
        }
        let literals = file.formula.literal_count() + clause.len();
        // The limit also applies to the number of clauses, because an empty clause uses memory too.
        if literals > max_literals || file.lines.len() == max_literals {
            return Err(
                tokens.fault(format!("the formula exceeds the limit of {max_literals} literals"))
            );
        }
        file.formula.push(&clause);
        file.lines.push(line);
        if !tokens.next()? {
            return Ok(());
        }
    }
}

/// Reads the rest of a file after a `%`.
///
/// The files of the benchmark library SATLIB end with `%` and `0`. That 0 is not an empty clause.
/// Any other text after the `%` is an error, because it would otherwise be ignored silently.
fn read_satlib_ending(tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
    let is_over = !tokens.next()? || tokens.token() == b"0" && !tokens.next()?;
    if is_over { Ok(()) } else { Err(tokens.unexpected("the end of the file after `%`")) }
}

/// Looks for a more helpful error, after the clause that starts on `line` could not be read.
///
/// Returns an error if the current token is a header in the wrong place, or is text that does not
/// start like a number. Otherwise returns `None`, and the caller reports the original error.
fn stray_line(tokens: &Tokens<impl BufRead>, line: usize, file: &DimacsFile) -> Option<ReadError> {
    if tokens.token() == b"p" && file.format_warnings.is_empty() {
        return Some(tokens.fault("there is a second header"));
    }
    if tokens.token() == b"p" {
        // The header comes after lines that were read as clauses. Those lines are probably other
        // numbers, such as a calendar that the user's encoder has printed before its formula.
        let fault =
            format!("these numbers come before the header, which is on line {}", tokens.line());
        return Some(ReadError::StrayLine { line: *file.lines.first().unwrap_or(&line), fault });
    }
    let is_text = !matches!(tokens.token(), [] | [b'-' | b'0'..=b'9', ..]);
    let is_first = file.lines.is_empty() && !file.format_warnings.is_empty();
    let expected = if is_first { HEADER } else { "a number" };
    is_text
        .then(|| ReadError::StrayLine { line: tokens.line(), fault: tokens.instead_of(expected) })
}

impl DimacsFile {
    /// Stores what the header declares, and adds a warning for each of its counts that the clauses
    /// contradict.
    fn check_against(&mut self, Header { line, variables, clauses }: Header) {
        (self.declared_variables, self.header_line) = (Some(variables), line);
        let highest = self.formula.variables();
        let found = self.formula.clause_count();
        if highest > variables {
            self.format_warnings.push(FormatWarning::TooFewVariables {
                line,
                declared: variables,
                highest,
            });
        }
        if found != clauses {
            self.format_warnings.push(FormatWarning::ClauseCount {
                line,
                declared: clauses,
                found,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<DimacsFile, ReadError> {
        read_dimacs(text.as_bytes(), None, MAX_LITERALS)
    }

    #[test]
    fn layout_and_line_ends_do_not_matter() {
        let clean = read("p cnf 3 2\n1 -2 0\n3 0\n").unwrap();
        for text in [
            "c é\r\np cnf 3 2\r\n\r\n 1\t-2 0\r\n3 0\r\n\x1a",
            "c\rc\rp cnf 3 2\r1\rc between\r-2 0 3 0",
        ] {
            let file = read(text).unwrap();
            assert_eq!((&file.formula, file.lines[0]), (&clean.formula, 4));
            assert_eq!(file.format_warnings, []);
        }
    }

    #[test]
    fn a_format_warning_changes_no_clause_and_only_the_strict_reader_refuses_it() {
        let clean = read("p cnf 3 2\n1 -2 0\n3 0\n").unwrap().formula;
        for (text, refusal) in [
            ("c\n1 -2 0 3 0", "line 2: expected the header"),
            (
                "p cnf 2 2\n1 -2 0 3 0",
                "line 1: the file uses variable 3, but the header's number of variables is 2",
            ),
            (
                "c\np cnf 3 1\n1 -2 0 3 0",
                "line 2: the header declares 1 clauses, but the file has 2",
            ),
            ("p cnf 3 3\n1 -2 0 3 0", "line 1: the header declares 3 clauses, but the file has 2"),
            ("p cnf 3 2\n1 -2 0 3 0\n%\n0\n\n", "line 3: the file ends in `%`"),
            ("p cnf 3 2\n1 -2 0 3 0\n%", "line 3: the file ends in `%`"),
        ] {
            let file = read(text).unwrap();
            assert_eq!((&file.formula, file.format_warnings.len()), (&clean, 1), "{text:?}");
            let error = read_strict_dimacs(text.as_bytes(), None).unwrap_err().to_string();
            assert!(error.starts_with(refusal), "{text:?} gave {error}");
        }
    }

    #[test]
    fn each_fault_names_its_line() {
        for (text, start) in [
            ("", "line 1: expected the header"),
            ("c only words\n", "line 1: expected the header"),
            ("q cnf 2 0\n", "line 1: expected the header"),
            ("p wcnf 2 0\n", "line 1: expected the header"),
            ("p cnf 2 1\n1é 0\n", "line 2: expected a number"),
            ("p cnf 2 1\n1\0 0\n", "line 2: expected a number"),
            ("p cnf 2\n1 0\n", "line 1: expected the header"),
            ("p cnf -2 1\n", "line 1: expected the header"),
            ("p cnf 2 1 1 0\n", "line 1: expected the end of the header"),
            ("p cnf 2000000000 1\n", "line 1: the formula exceeds the limit"),
            ("p cnf 2 1\n\n1 x 0\n", "line 3: expected a number, but found `x`"),
            (
                "p cnf 2 1\n1 -100000001 0\n",
                "line 2: variable 100000001 exceeds the limit of 100000000",
            ),
            ("p cnf 2 1\n-9223372036854775808 0\n", "line 2: expected a literal"),
            ("p cnf 2 1\n1 2\n\n", "line 2: the file ends before the closing 0"),
            ("p cnf 2 1\n1 0\n%\n0\n2 0", "line 5: expected the end of the file"),
            ("p cnf 2 1\n1 0\np cnf 2 1\n1 0", "line 3: there is a second header"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.starts_with(start), "{text:?} gave {error}");
        }
    }

    #[test]
    fn weighted_cnf_is_named_in_either_dialect() {
        for (text, expected_line) in [
            ("p wcnf 2 2 3\n3 1 2 0\n1 -1 0\n", 1),
            ("c hard first\nh 1 2 0\n1 -1 0\n", 2),
            ("1 -1 0\n5 -2 0\nh 1 2 0\n", 3),
            ("p cnf 2 1\nh 1 2 0\n", 2),
        ] {
            let Err(ReadError::At { line, fault }) = read(text) else { panic!("{text:?}") };
            assert!(line == expected_line && fault.contains("(WCNF)"), "{text:?} gave {fault}");
        }
    }

    #[test]
    fn text_that_is_not_dimacs_is_a_stray_line() {
        for (text, stray) in [
            ("Days? p cnf 1 1\n1 0\n", 1),
            ("c\n7\np cnf 1 1\n1 0\n", 2),
            ("0 0 0 0\n0 1 0 0\np cnf 1 1\n1 0\n", 1),
            ("p cnf 1 1\n1 0\nDone.\n", 3),
        ] {
            let error = read(text).unwrap_err();
            assert!(matches!(error, ReadError::StrayLine { line, .. } if line == stray), "{error}");
        }
    }
}
