//! The comments above an exported formula: where it comes from, and what its variables mean.

use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::glossary::position_name;
use crate::encoding::{Recipe, Span, Topic};

/// Which data set of which file a calendar is. It displays as the arguments that select it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    /// `None` for standard input.
    pub file: Option<&'a str>,
    pub set: usize,
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file {
            None => f.write_str("-")?,
            Some(file) => {
                f.write_str(if file.starts_with('-') { "./" } else { "" })?;
                if file.contains(char::is_control) {
                    // A line break in plain quotes would end the comment.
                    write!(f, "$'{}'", file.as_bytes().escape_ascii())?;
                } else {
                    f.write_str(&shell_words::quote(file))?;
                }
            }
        }
        write!(f, " --set {}", self.set)
    }
}

/// `options` are those of `encode` beyond the rules and the recipe.
pub fn write(
    span: &Span,
    recipe: Recipe,
    source: Source,
    options: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let (rules, positions) = (span.rules(), span.geometry.positions().len());
    let (days, festivals) = (span.days.count(), span.calendar.festivals().count());
    writeln!(out, "c windgod {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "c rules: {rules}")?;
    writeln!(out, "c calendar: days {days}, festivals {festivals}")?;
    writeln!(out, "c encoding: {}, at-most-one {}", recipe.encoding, recipe.amo)?;
    writeln!(out, "c command: windgod encode {source} {rules} {recipe}{options}")?;
    writeln!(
        out,
        "c variable (d-1)*{positions} + p + 1 says that on day d the cloud is at position p;"
    )?;
    writeln!(out, "c any variable above {} is a helper.", span.position_variables())?;
    writeln!(out, "c     p  top-left village  villages under the cloud")?;
    for (rank, position) in span.positions().enumerate() {
        writeln!(out, "c   {rank:3}  {position:16}  {}", rules.under(position).format(" "))?;
    }
    Ok(())
}

/// Writes a line `c var NUMBER NAME MEANING` for each variable from a given one on.
pub struct Names<W> {
    pub out: W,
    pub from: usize,
}

impl<W: Write> Names<W> {
    pub fn positions(&mut self, span: &Span) -> io::Result<()> {
        for (day, position) in itertools::iproduct!(span.days.iter(), span.positions()) {
            let name = format_args!("{}", position_name(day, position));
            let words = format_args!("on day {day} the cloud's top-left village is {position}");
            self.helper(span.at(day, position).var(), Meaning { name, words })?;
        }
        Ok(())
    }
}

impl<W: Write> Sink<Topic> for Names<W> {
    type Error = io::Error;

    fn clause(&mut self, _: &[Lit], _: Reason<Topic>) -> io::Result<()> {
        Ok(())
    }

    fn helper(&mut self, var: Var, Meaning { name, words }: Meaning) -> io::Result<()> {
        if var.index() < self.from {
            return Ok(());
        }
        // Comments stay ASCII, for the sake of strict parsers.
        writeln!(self.out, "c var {var} {name} {}", words.to_string().replace('–', "-"))
    }
}
