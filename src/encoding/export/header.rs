//! The comments above an exported formula: where it comes from, and what its variables mean.

use std::io::{self, Write};

use itertools::Itertools;

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Recipe, Span, Topic, Variable};

/// `command` is one line that makes the file again, if the caller has one.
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
        writeln!(out, "c command: {command}")?;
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

/// Below the header, `drat-trim` stops at a comment of this many bytes.
const LONGEST_COMMENT: usize = 65_535;

/// Writes the `header` line, with comments that tell a model counter to count only the position
/// variables, and so the plans. This is the Model Counting Competition's form.
///
/// CryptoMiniSat, Ganak and ApproxMC abort if a file has a second such line, or their older form
/// `c ind` as well. DPMC aborts if it stands above the header.
pub fn write_with_projection(span: &Span, header: &str, out: &mut impl Write) -> io::Result<()> {
    let projection = format!("c p show {} 0", (1..=span.position_variables()).format(" "));
    if projection.len() < LONGEST_COMMENT {
        writeln!(out, "c t pmc\n{header}\n{projection}")
    } else {
        writeln!(out, "c t pmc\n{projection}\n{header}")
    }
}

/// Writes a line `c var NUMBER NAME MEANING` for each variable from a given one on.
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
        // Comments stay ASCII, for the sake of strict parsers.
        writeln!(self.out, "c var {var} {variable} {}", text.to_string().replace('–', "-"))
    }
}
