//! Reads a solver's result: SAT Competition output, and the other forms that solvers write.

use std::io::BufRead;

use super::models::{EXPECTED_FORM, LastModel, ModelLines};
use super::tokens::Tokens;
use crate::cnf::{Assignment, ReadError};

/// A solver's result, not yet checked.
#[derive(Debug, PartialEq, Eq)]
pub enum Claim {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

/// What an `s` line says.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    /// From a MaxSAT solver, which may give ever better models before it.
    Optimum,
    Unsatisfiable,
    Unknown,
}

const SEVERAL: &str = "there are several models; ask the solver for one";
const MODEL_IN_A_FILE: &str = "satisfiable, but no model is given: MiniSat and Glucose write theirs to a result file, not to standard output";

/// Keeps the values of the first `variables` only, so no output can exhaust memory.
pub fn read_claim(input: impl BufRead, variables: usize) -> Result<Claim, ReadError> {
    let mut tokens = Tokens::new(input);
    // A MaxSAT model may be one token, with a digit for each variable.
    tokens.longest += variables;
    let mut output = SolverOutput { variables, ..SolverOutput::default() };
    loop {
        if tokens.next_in_line()? {
            output.read_line(&mut tokens)?;
        }
        if !tokens.next_line()? {
            return output.into_claim(&tokens);
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Layout {
    /// Only lines of numbers so far, as in Glucose's result file.
    #[default]
    Numbers,
    /// MiniSat's result file: lines of numbers under the word SAT.
    MiniSat,
    /// A model's lines start with `v`. Other lines of numbers are the solver's log.
    Competition,
}

/// What the lines so far have given.
#[derive(Default)]
struct SolverOutput {
    variables: usize,
    layout: Layout,
    is_maxsat: bool,
    status: Option<Status>,
    /// A status in the solver's log. It counts only where there is no other.
    logged_status: Option<Status>,
    /// The run of model lines that is being read.
    lines: Option<ModelLines>,
    /// Of the runs that have ended.
    last_model: Option<LastModel>,
    /// The first line after a status that was skipped. It may be a model in a form that is not
    /// read.
    skipped_line: Option<usize>,
}

impl SolverOutput {
    /// Reads the line that starts with the latest token.
    fn read_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        let starts_with_a_number = matches!(tokens.token(), [b'-' | b'0'..=b'9', ..]);
        if starts_with_a_number && self.layout != Layout::Competition {
            return self.read_model_line(tokens);
        }
        if self.layout == Layout::Numbers {
            // The numbers above, if there were any, were part of a log.
            self.layout = Layout::Competition;
            self.lines = None;
        }

        match tokens.token() {
            b"s" => self.read_s_line(tokens)?,
            b"v" => {
                if tokens.next_in_line()? {
                    self.read_model_line(tokens)?;
                }
            }
            // A MaxSAT solver's cost so far.
            b"o" => {
                self.is_maxsat = true;
                self.end_model_lines()?;
            }
            // A solver that gives up may say so only in a comment.
            b"c" => {
                tokens.next_in_line()?;
                if status_alone(tokens)? == Some(Status::Unknown) {
                    self.logged_status.get_or_insert(Status::Unknown);
                }
            }
            _ => self.read_other_line(tokens)?,
        }
        Ok(())
    }

    fn read_s_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        tokens.next_in_line()?;
        let status = status_of(tokens.token());
        self.is_maxsat |= status == Some(Status::Optimum);
        self.end_model_lines()?;
        match status {
            Some(status) => self.set_status(status, tokens),
            // picosat ends a list of models with their count.
            None if tokens.token() == b"SOLUTIONS" && self.status.is_some() => Ok(()),
            None => Err(tokens.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
        }
    }

    fn read_other_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        let is_minisats_word = matches!(tokens.token(), b"SAT" | b"UNSAT" | b"INDET");
        match status_alone(tokens)? {
            Some(status) if is_minisats_word => {
                self.layout = Layout::MiniSat;
                self.set_status(status, tokens)?;
            }
            Some(status) => self.logged_status = Some(status),
            None if self.status.or(self.logged_status).is_some() => {
                self.skipped_line.get_or_insert(tokens.line());
            }
            None => {}
        }
        Ok(())
    }

    fn read_model_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        Ok(self.lines.get_or_insert_with(|| ModelLines::new(self.variables)).read_line(tokens)?)
    }

    fn end_model_lines(&mut self) -> Result<(), ReadError> {
        let Some(lines) = self.lines.take() else { return Ok(()) };
        let mut last = lines.finish(self.is_maxsat)?;
        if let Some(earlier) = &self.last_model {
            last.is_one_of_several |= earlier.is_one_of_several || earlier.model != last.model;
        }
        self.last_model = Some(last);
        Ok(())
    }

    fn has_several_models(&self) -> bool {
        self.last_model.as_ref().is_some_and(|last| last.is_one_of_several)
    }

    fn set_status(
        &mut self,
        status: Status,
        tokens: &Tokens<impl BufRead>,
    ) -> Result<(), ReadError> {
        if self.status.is_some_and(|earlier| earlier != status) {
            let contradiction = "this verdict contradicts an earlier one";
            return Err(tokens.fault(if self.has_several_models() {
                SEVERAL
            } else {
                contradiction
            }));
        }
        self.status = Some(status);
        Ok(())
    }

    fn into_claim(mut self, tokens: &Tokens<impl BufRead>) -> Result<Claim, ReadError> {
        let has_a_list = self.lines.as_ref().is_some_and(ModelLines::is_a_list);
        // A list of literals, with or without `v`, needs no status.
        if has_a_list && self.status.or(self.logged_status).is_none() {
            self.status = Some(Status::Satisfiable);
        }
        let Some(status) = self.status.or(self.logged_status) else {
            let expected = format!(
                "no verdict: expected an `s` line, or SAT or UNSAT alone on a line; {EXPECTED_FORM}"
            );
            return Err(tokens.fault(expected));
        };
        self.end_model_lines()?;
        let has_several_models = self.has_several_models();

        let fault = match (status, self.last_model, self.skipped_line) {
            (Status::Unknown, ..) => return Ok(Claim::Unknown),
            (Status::Unsatisfiable, None, _) => return Ok(Claim::Unsatisfiable),
            (Status::Unsatisfiable, Some(_), _) => "unsatisfiable, yet a model is given",
            (Status::Satisfiable, ..) if has_several_models => SEVERAL,
            (_, Some(last), _) => return Ok(Claim::Satisfiable(last.model)),
            (_, None, Some(line)) => {
                let start = if self.layout == Layout::MiniSat {
                    ""
                } else {
                    ", on lines that start with `v`"
                };
                let fault = format!("this line cannot be read as a model; {EXPECTED_FORM}{start}");
                return Err(ReadError::At { line, fault });
            }
            (_, None, None) if self.status.is_none() => MODEL_IN_A_FILE,
            (_, None, None) => "satisfiable, but no model is given",
        };
        Err(tokens.fault(fault))
    }
}

/// A colon may join the file's name to it.
fn status_of(token: &[u8]) -> Option<Status> {
    match token.split(|&byte| byte == b':').next()? {
        b"SATISFIABLE" | b"SAT" => Some(Status::Satisfiable),
        b"OPTIMUM" => Some(Status::Optimum),
        b"UNSATISFIABLE" | b"UNSAT" => Some(Status::Unsatisfiable),
        b"UNKNOWN" | b"INDETERMINATE" | b"INDET" => Some(Status::Unknown),
        _ => None,
    }
}

/// The latest token's status, if it ends its line. A log may have a line such as "SAT solver 2.0".
fn status_alone(tokens: &mut Tokens<impl BufRead>) -> Result<Option<Status>, ReadError> {
    let status = status_of(tokens.token());
    Ok(if tokens.next_in_line()? { None } else { status })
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
            "-1 2 0\n",
            "-1 2\n",
            "v -1 2 0\n",
            "c restarts: 1\nv -1\nv 2\nc time: 0.1\n",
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
    fn a_string_of_digits_is_read_at_any_length_and_however_it_is_split() {
        for (length, row) in
            (1..=12).flat_map(|length| (0..1 << length).map(move |row| (length, row)))
        {
            let digits = format!("{row:0length$b}");
            let mut model = Assignment::new(length);
            for (index, digit) in digits.chars().enumerate() {
                model.set(Var::from_index(index).is(digit == '1'));
            }
            for width in [1, 3, 10, 12] {
                let line = |part| format!("v {}\n", String::from_utf8_lossy(part));
                let lines: String = digits.as_bytes().chunks(width).map(line).collect();
                for text in [
                    format!("s OPTIMUM FOUND\n{lines}"),
                    format!("{lines}s OPTIMUM FOUND\n"),
                    format!("o 2\nv 111\no 1\n{lines}s OPTIMUM FOUND\n"),
                    format!("o 1\ns SATISFIABLE\n{lines}"),
                ] {
                    let claim = read_claim(text.as_bytes(), length).unwrap();
                    assert_eq!(claim, Claim::Satisfiable(model.clone()), "{text}");
                }
            }
        }
    }

    #[test]
    fn literals_that_are_made_of_0s_and_1s_stay_literals() {
        let read = |text: &str| read_claim(text.as_bytes(), 11).unwrap();
        for lines in ["v 1 10 11 0", "v 1\nv 10\nv 11\nv 0", "v 1\nv 10 11", "v 1 10\nv 11"] {
            assert_eq!(read(&format!("s SATISFIABLE\n{lines}")), read("SAT\n1 10 11 0"), "{lines}");
        }
        assert_eq!(read("s OPTIMUM FOUND\nv 1\nv -2\nv 10\nv 0"), read("SAT\n1 -2 10 0"));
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
            ("v 1\n", "no verdict"),
            ("v 1 2 0\nv 1 -2 0\n", "several models"),
            ("1\n", "no verdict"),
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
            ("s SATISFIABLE\nv 1 two 0\n", "line 2: expected a literal"),
            ("SAT\n0 0 0 0 1 0 0\n", "line 2: this 0 has no literal before it; a model is"),
            ("SAT\n1 0 0 1 0\n", "line 2: this 0 has no literal"),
            ("SAT\n1 0 1 0\n", "line 2: the line goes on after its 0"),
            ("s SATISFIABLE\nv 1 1 1\n", "line 2: variable 1 is given twice"),
            ("SAT\n1, -2, 3\n", "line 2: expected a literal, but found `1,`; a model is"),
            ("SAT\n[1, -2, 3]\n", "line 2: this line cannot be read as a model; a model is"),
            ("SAT\nTrue False True\n", "line 2: this line cannot be read"),
            ("s SATISFIABLE\n1 -2 3 0\n", "line 2: this line cannot be read"),
            ("SATISFIABLE\nx1=1 x2=0\n", "on lines that start with `v`"),
        ] {
            let error = read(text).unwrap_err();
            assert!(format!("{error}$").contains(part), "{text:?} gave {error}");
        }
    }
}
