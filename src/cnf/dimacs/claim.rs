//! Reads a solver's result: SAT Competition output, and the other forms that solvers write.
//!
//! A result has a *status*, which says whether the formula is satisfiable, and it may have a model.
//! In SAT Competition output, the status is on a line that starts with `s`, and the model is on
//! lines that start with `v`. The status and the model can be mixed with the solver's log. The main
//! difficulty is a line of numbers, which is a part of the model in some forms and a part of the
//! log in others. [`Layout`] tracks which it is.

use std::io::BufRead;

use super::models::{EXPECTED_FORM, LastModel, ModelLines};
use super::tokens::Tokens;
use crate::cnf::{Assignment, ReadError};

/// A solver's result, which has not been checked yet.
#[derive(Debug, PartialEq, Eq)]
pub enum Claim {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

/// What a solver says about the formula, on an `s` line or as a word on a line of its own.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Satisfiable,
    /// A MaxSAT solver, which searches for a model of the lowest cost, has found such a model. The
    /// solver may have printed models of a higher cost before.
    Optimum,
    Unsatisfiable,
    Unknown,
}

const SEVERAL_MODELS: &str = "there are several models; ask the solver for one";
const ENUMERATION: &str = "there are several models and then UNSAT, so this result is an \
    enumeration, and its UNSAT means only that there are no more models. Ask the solver for one model";
const CONTRADICTION: &str = "this verdict contradicts an earlier one. If the solver enumerates the \
    models, ask it for only one";
const MODEL_IN_A_FILE: &str = "the result says satisfiable, but no model is given. MiniSat and \
    Glucose do not print the model on standard output, so give windgod their result file";

/// Reads a solver's whole output.
///
/// A model keeps the values of only the first `variables` variables, so that no output can exhaust
/// the memory.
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

/// The form that the output has had so far. It decides how a *bare* line of numbers is read, which
/// is a line that does not start with `v`.
#[derive(Clone, Copy, Default, PartialEq)]
enum Layout {
    /// Every line has been bare, as in Glucose's result file. The lines are a model unless other
    /// text follows them.
    #[default]
    Numbers,
    /// An earlier line consisted of only the word `SAT`, `UNSAT` or `INDET`, as in MiniSat's result
    /// file. Bare lines are a model.
    MiniSat,
    /// The log has said `SATISFIABLE` or `sat`. Bare lines are a model unless an `s` line or a `v`
    /// line follows them.
    AfterLoggedSat,
    /// The lines of a model start with `v`, and bare lines are a part of the log.
    Competition,
}

/// What has been found in the lines that have been read so far.
#[derive(Default)]
struct SolverOutput {
    variables: usize,
    layout: Layout,
    is_maxsat: bool,
    /// The status on an `s` line, or the status in MiniSat's result file.
    status: Option<Status>,
    has_an_s_line: bool,
    /// The last status in the solver's log. It is used only if `status` is `None`.
    logged_status: Option<Status>,
    /// Whether any status in the log has been satisfiable.
    log_says_sat: bool,
    /// The group of model lines that is being read. A group ends at an `s` line, at a status of
    /// MiniSat's result file, or at a line that starts with `o`, on which a MaxSAT solver prints a
    /// model's cost. In the layout [`Layout::AfterLoggedSat`], a status in the log ends the group
    /// too.
    lines: Option<ModelLines>,
    /// The last model in the groups that have ended.
    last_model: Option<LastModel>,
    /// Bare lines that were treated as a part of the log. If the result is UNSAT and has no `s`
    /// line, these lines are inspected again, because they may be models.
    logged_numbers: Option<ModelLines>,
    /// The number of the first line that comes after a status and that could not be understood.
    /// That line may be a model in a form that this module does not read.
    skipped_line: Option<usize>,
}

impl SolverOutput {
    /// Reads the line that starts with the current token.
    fn read_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        if starts_like_a_number(tokens.token()) {
            return self.read_bare_line(tokens);
        }
        let starts_with_s_or_v = matches!(tokens.token(), b"s" | b"v");
        if self.layout == Layout::Numbers
            || self.layout == Layout::AfterLoggedSat && starts_with_s_or_v
        {
            // The bare lines above, if there were any, were a part of the log.
            self.layout = Layout::Competition;
            self.logged_numbers = self.lines.take();
        }

        match tokens.token() {
            b"s" => self.read_s_line(tokens)?,
            b"v" => {
                if tokens.next_in_line()? {
                    self.read_model_line(tokens)?;
                }
            }
            // A MaxSAT solver prints an `o` line with the cost of each better model that it finds.
            b"o" => {
                self.is_maxsat = true;
                self.end_model_lines()?;
            }
            // A solver that gives up may say so only in a comment.
            b"c" => {
                tokens.next_in_line()?;
                if status_of(tokens.token()) == Some(Status::Unknown) && !tokens.next_in_line()? {
                    self.logged_status.get_or_insert(Status::Unknown);
                }
            }
            _ => self.read_other_line(tokens)?,
        }
        Ok(())
    }

    fn read_bare_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        if self.layout != Layout::Competition {
            return self.read_model_line(tokens);
        }
        if self.any_status().is_some() {
            self.skipped_line.get_or_insert(tokens.line());
            return Ok(());
        }
        let numbers = self.logged_numbers.get_or_insert_with(|| ModelLines::new(self.variables));
        Ok(numbers.read_line(tokens)?)
    }

    fn read_s_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        tokens.next_in_line()?;
        let status = status_of(tokens.token());
        self.has_an_s_line = true;
        self.is_maxsat |= status == Some(Status::Optimum);
        self.end_model_lines()?;
        match status {
            Some(status) => self.set_status(status, tokens),
            // picosat ends a list of models with their count.
            None if tokens.token() == b"SOLUTIONS" && self.status.is_some() => Ok(()),
            None => Err(tokens.unexpected("SATISFIABLE, UNSATISFIABLE or UNKNOWN")),
        }
    }

    /// Reads a line that starts with a word. The line gives a status in two cases: it has a status
    /// word and nothing else, or it has a word that means satisfiable, followed by literals. So the
    /// log line "SAT solver 2.0" gives no status.
    fn read_other_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        let is_minisats_word = matches!(tokens.token(), b"SAT" | b"UNSAT" | b"INDET");
        let mut status = status_of(tokens.token());
        let mut model_on_this_line = None;
        if tokens.next_in_line()? {
            if status == Some(Status::Satisfiable) && starts_like_a_number(tokens.token()) {
                let mut lines = ModelLines::new(self.variables);
                lines.read_line(tokens)?;
                model_on_this_line = Some(lines).filter(ModelLines::is_a_list);
            }
            if model_on_this_line.is_none() {
                status = None;
            }
        }
        let Some(status) = status else {
            if self.any_status().is_some() {
                self.skipped_line.get_or_insert(tokens.line());
            }
            return Ok(());
        };

        if is_minisats_word && model_on_this_line.is_none() {
            self.end_model_lines()?;
            self.layout = Layout::MiniSat;
            return self.set_status(status, tokens);
        }
        // If an `s` line or MiniSat's `SAT` has said satisfiable, a later status that says
        // unsatisfiable must be refused, even if that later status is only in the log.
        if status == Status::Unsatisfiable && self.status == Some(Status::Satisfiable) {
            self.end_model_lines()?;
            return self.set_status(status, tokens);
        }
        self.set_logged_status(status)?;
        if self.layout == Layout::AfterLoggedSat {
            self.lines = model_on_this_line;
        }
        Ok(())
    }

    fn read_model_line(&mut self, tokens: &mut Tokens<impl BufRead>) -> Result<(), ReadError> {
        Ok(self.lines.get_or_insert_with(|| ModelLines::new(self.variables)).read_line(tokens)?)
    }

    /// Ends the group of model lines that is being read, and makes its model the last model.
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

    fn any_status(&self) -> Option<Status> {
        self.status.or(self.logged_status)
    }

    fn set_status(
        &mut self,
        status: Status,
        tokens: &Tokens<impl BufRead>,
    ) -> Result<(), ReadError> {
        if self.status.is_some_and(|earlier| earlier != status) {
            return Err(tokens.fault(match (self.has_several_models(), status) {
                (true, Status::Unsatisfiable) => ENUMERATION,
                (true, _) => SEVERAL_MODELS,
                (false, _) => CONTRADICTION,
            }));
        }
        self.status = Some(status);
        Ok(())
    }

    fn set_logged_status(&mut self, status: Status) -> Result<(), ReadError> {
        self.log_says_sat |= status == Status::Satisfiable;
        self.logged_status = Some(status);
        let has_model_lines = self.lines.is_some() || self.last_model.is_some();
        if self.layout == Layout::AfterLoggedSat {
            self.end_model_lines()?;
        } else if status == Status::Satisfiable && self.status.is_none() && !has_model_lines {
            self.layout = Layout::AfterLoggedSat;
        }
        Ok(())
    }

    fn into_claim(mut self, tokens: &Tokens<impl BufRead>) -> Result<Claim, ReadError> {
        // If the output has a list of literals but no status, the status is taken to be
        // satisfiable. The lines of the list may start with `v`, or may be bare.
        let has_a_list = self.lines.as_ref().is_some_and(ModelLines::is_a_list);
        if has_a_list && self.any_status().is_none() {
            self.status = Some(Status::Satisfiable);
        }
        let Some(status) = self.any_status() else {
            let expected = format!(
                "no verdict: expected an `s` line, or SAT or UNSAT alone on a line; {EXPECTED_FORM}"
            );
            return Err(tokens.fault(expected));
        };
        self.end_model_lines()?;
        match status {
            Status::Unknown => Ok(Claim::Unknown),
            Status::Unsatisfiable => self.into_unsat_claim(tokens),
            Status::Satisfiable if self.has_several_models() => Err(tokens.fault(SEVERAL_MODELS)),
            Status::Satisfiable | Status::Optimum => self.into_sat_claim(tokens),
        }
    }

    /// Returns the claim for an UNSAT result. Fails if the output also has a model, or if the
    /// output has no `s` line and its log says satisfiable.
    fn into_unsat_claim(mut self, tokens: &Tokens<impl BufRead>) -> Result<Claim, ReadError> {
        // A program that enumerates the models may print each as a bare line, and then UNSAT. In
        // output that has an `s` line, such bare lines are more likely the steps of a proof.
        if !self.has_an_s_line {
            self.lines = self.logged_numbers.take().filter(ModelLines::is_a_closed_list);
            self.end_model_lines()?;
        }
        let fault = if self.has_several_models() {
            ENUMERATION
        } else if self.last_model.is_some() {
            "the result says unsatisfiable, but a model is given"
        } else if self.log_says_sat && !self.has_an_s_line {
            CONTRADICTION
        } else {
            return Ok(Claim::Unsatisfiable);
        };
        Err(tokens.fault(fault))
    }

    fn into_sat_claim(self, tokens: &Tokens<impl BufRead>) -> Result<Claim, ReadError> {
        match (self.last_model, self.skipped_line) {
            (Some(last), _) => Ok(Claim::Satisfiable(last.model)),
            (None, Some(line)) => {
                let mut fault = format!("this line cannot be read as a model; {EXPECTED_FORM}");
                if self.layout == Layout::Competition {
                    fault += ", on lines that start with `v`";
                }
                Err(ReadError::At { line, fault })
            }
            (None, None) if self.status.is_none() => Err(tokens.fault(MODEL_IN_A_FILE)),
            (None, None) => Err(tokens.fault("the result says satisfiable, but no model is given")),
        }
    }
}

fn starts_like_a_number(token: &[u8]) -> bool {
    matches!(token, [b'-' | b'0'..=b'9', ..])
}

/// Returns the status that a word names, in upper or lower case. Text from a colon on is ignored,
/// because the solver splr prints a colon and the name of the formula's file after its status.
fn status_of(token: &[u8]) -> Option<Status> {
    let word = token.split(|&byte| byte == b':').next()?;
    match word.to_ascii_uppercase().as_slice() {
        b"SATISFIABLE" | b"SAT" => Some(Status::Satisfiable),
        b"OPTIMUM" => Some(Status::Optimum),
        b"UNSATISFIABLE" | b"UNSAT" => Some(Status::Unsatisfiable),
        b"UNKNOWN" | b"INDETERMINATE" | b"INDET" | b"TIMEOUT" => Some(Status::Unknown),
        _ => None,
    }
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
            "SATISFIABLE\n-1 2 0\n",
            "sat\n-1 2 \n",
            "Sat:\n-1\n2\n",
            "SAT -1 2 0\n",
            "satisfiable: -1\n2\n",
            "12 conflicts\nSATISFIABLE\n-1 2 0\nDone.\n",
            "s satisfiable\nv -1 2 0\n",
            // In these results, the bare lines are a part of the log.
            "SATISFIABLE\n12 conflicts\nv -1 2 0\n3 restarts\n",
            "v -1 2 0\nSATISFIABLE\n3\n",
            "SAT 2009\ns SATISFIABLE\nv -1 2 0\n",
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
            "unsat\n",
            "Unsatisfiable\r\n12 conflicts\n",
            "SAT 2009 version\n12\nunsat\n",
            // The bare lines are a proof.
            "1 2 0\n-1 0\ns UNSATISFIABLE\n",
            "1 2 0\n-1 0\n0\nUNSAT\n",
        ] {
            assert_eq!(read(text), Ok(Claim::Unsatisfiable));
        }
        for text in [
            "s UNKNOWN\n",
            "s INDETERMINATE\n",
            "INDET\n",
            "c UNKNOWN\n",
            "INDETERMINATE\n",
            "unknown\n",
            "timeout\n",
        ] {
            assert_eq!(read(text), Ok(Claim::Unknown));
        }
    }

    #[test]
    fn several_models_and_then_unsat_are_an_enumeration() {
        for (before, after, end) in itertools::iproduct!(
            ["", "v ", "Next:\n", "SAT\n", "SAT ", "sat\n", "SATISFIABLE\nv ", "s SATISFIABLE\nv "],
            [" 0\n", " 0\nc 0.1 s\n"],
            ["UNSAT", "unsat", "UNSATISFIABLE"]
        ) {
            let text = format!("{before}1 2{after}{before}1 -2{after}{end}\n");
            assert!(read(&text).is_err_and(|error| error.contains("an enumeration")), "{text:?}");
        }
    }

    #[test]
    fn each_unreadable_result_gets_its_own_message() {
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
            ("s UNSATISFIABLE\nv 1 0\n", "but a model"),
            ("s SATISFIABLE\nv 1 0\ns UNSATISFIABLE\n", "line 3: this verdict contradicts"),
            ("s SATISFIABLE\nv 1 -1 0\n", "line 2: variable 1 is both"),
            ("s SATISFIABLE\nv 1 two 0\n", "line 2: expected a literal"),
            ("SAT\n0 0 0 0 1 0 0\n", "line 2: this 0 has no literal before it; a model is"),
            ("SAT\n1 0 0 1 0\n", "line 2: this 0 has no literal"),
            ("SAT\n1 0 1 0\n", "line 2: the line has more text after its closing 0"),
            ("s SATISFIABLE\nv 1 1 1\n", "line 2: variable 1 is given twice"),
            ("SAT\n1, -2, 3\n", "line 2: expected a literal, but found `1,`; a model is"),
            ("SAT\n[1, -2, 3]\n", "line 2: this line cannot be read as a model; a model is"),
            ("SAT\nTrue False True\n", "line 2: this line cannot be read"),
            ("s SATISFIABLE\n1 -2 3 0\n", "line 2: this line cannot be read"),
            ("s SATISFIABLE\nx1=1 x2=0\n", "on lines that start with `v`"),
            ("SATISFIABLE\nx1=1 x2=0\n", "line 2: this line cannot be read as a model"),
            ("sat\n(model (define-fun x () Bool true))\n", "line 2: this line cannot be read"),
            ("sat\n1 2\nsat\n1 -2\n", "several models"),
            ("sat\n1 2\nsat\n1 -2\nunsat\n", "an enumeration"),
            ("v 1 2 0\nv 1 -2 0\ns UNSATISFIABLE\n", "an enumeration"),
            ("1 2 0\nUNSAT\n", "but a model"),
            ("sat\nunsat\n", "contradicts"),
            ("SAT\nunsat\n", "contradicts"),
            ("SATISFIABLE\nUNSAT\n", "contradicts"),
        ] {
            let error = read(text).unwrap_err();
            assert!(format!("{error}$").contains(part), "{text:?} gave {error}");
        }
    }
}
