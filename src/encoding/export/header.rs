//! Writes the comments of an exported formula. They say how the formula was made, what its
//! variables mean, and which variables a model counter should look at. A *model counter* is a
//! program that counts the models of a formula.

use std::io::{self, Write};

use itertools::Itertools;

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Recipe, Span, Topic, Variable};

/// Writes the comments at the top of the file. `command` is a single line that writes the same file
/// again, if the caller knows such a command.
pub fn write(
    span: &Span,
    recipe: Recipe,
    command: Option<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    let rules = span.rules();
    let positions = span.geometry.positions().len();
    let days = span.days.count();
    let festivals = span.calendar.festivals().count();
    writeln!(out, "c windgod {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "c rules: {rules}")?;
    writeln!(out, "c calendar: days {days}, festivals {festivals}")?;
    writeln!(out, "c encoding: {recipe}")?;
    if let Some(command) = command {
        write_comment_with_user_text(&format!("c command: {command}"), out)?;
    }
    writeln!(
        out,
        "c variable (d-1)*{positions} + rank + 1 is at(d,p): on day d the cloud's top-left village is p;"
    )?;
    writeln!(out, "c any variable above {} is auxiliary.", span.position_variables())?;
    writeln!(out, "c   rank    p  villages under the cloud")?;
    for (rank, position) in span.positions().enumerate() {
        writeln!(out, "c   {rank:4}  {position:3}  {}", rules.under(position).format(" "))?;
    }
    Ok(())
}

/// Writes the comment `c p show`, which tells a model counter to count only the values of the
/// position variables, and so to count plans. This is the Model Counting Competition's format.
///
/// The comment must come after the last clause:
///
/// - The counter DPMC aborts if the comment is above the `p cnf` line.
/// - When `drat-trim` checks a binary or empty proof, it reads any comment between the `p cnf` line
///   and the last clause as an empty clause. It then prints `s VERIFIED` for every formula.
///
/// The list of variables in the comment is called a *projection*, and the file must have only one
/// projection. CryptoMiniSat, Ganak and ApproxMC abort on a second `c p show` line, and on a file
/// that has the older form `c ind` as well.
pub fn write_projection(span: &Span, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "c p show {} 0", (1..=span.position_variables()).format(" "))
}

/// Writes a comment `line` that contains text from the user, such as the name of a file.
///
/// The proof checker `drat-trim` looks for the first `cnf` that starts a word and is followed by a
/// number. It treats that text as the `p cnf` line, even inside a comment. After a name such as
/// `cnf1.in`, it would check the proof against the wrong clauses. So such a word is written as
/// `c''nf1.in`, which a POSIX shell reads as the same word.
fn write_comment_with_user_text(line: &str, out: &mut impl Write) -> io::Result<()> {
    let mut parts = line.split(" cnf");
    write!(out, "{}", parts.next().unwrap_or_default())?;
    for rest in parts {
        let after_the_sign = rest.trim_start_matches([' ', '+', '-']);
        let is_like_a_header = after_the_sign.starts_with(|c: char| c.is_ascii_digit());
        write!(out, "{}{rest}", if is_like_a_header { " c''nf" } else { " cnf" })?;
    }
    writeln!(out)
}

/// A [`Sink`] that ignores clauses, and writes a comment `c var NUMBER NAME MEANING` for each
/// variable whose index is at least `from`.
pub struct Names<W> {
    pub out: W,
    pub from: usize,
}

impl<W: Write> Sink<Topic, Variable> for Names<W> {
    type Error = io::Error;

    fn clause(&mut self, _: &[Lit], _: Reason<Topic>) -> io::Result<()> {
        Ok(())
    }

    fn auxiliary(
        &mut self,
        var: Var,
        Meaning { variable, text }: Meaning<Variable>,
    ) -> io::Result<()> {
        if var.index() < self.from {
            return Ok(());
        }
        // Replace the en dash in a range of days, because strict parsers may accept only ASCII.
        let line = format!("c var {var} {variable} {}", text.to_string().replace('–', "-"));
        write_comment_with_user_text(&line, &mut self.out)
    }
}
