//! A formula to read: clauses by day and family, with named variables and their reasons.

use std::io::{self, Write};

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Family, Glossary, Notes, Recipe, Span, Topic, Variable};
use crate::problem::Days;

/// Which clauses to show.
pub struct Filter<'a> {
    pub families: &'a [Family],
    pub days: Days,
}

pub fn write(span: &Span, recipe: Recipe, filter: &Filter, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "rules: {}\nencoding: {recipe}", span.rules())?;
    writeln!(out, "at(d,p): on day d the cloud's top-left village is p.")?;
    writeln!(
        out,
        "Clauses are numbered as in the DIMACS file, and stand under the latest day that they name."
    )?;
    let mut listing = Listing {
        out,
        span,
        filter,
        notes: Notes::on([]),
        new_auxiliaries: Vec::new(),
        shown: None,
        number: 0,
    };
    recipe.write(span, &mut listing)?;
    Ok(())
}

struct Listing<'a, W> {
    out: W,
    filter: &'a Filter<'a>,
    span: &'a Span<'a>,
    /// For the auxiliary variables' names.
    notes: Notes,
    /// Auxiliary variables declared since the latest clause; they are shown above the next.
    new_auxiliaries: Vec<String>,
    /// The topic of the latest clause shown.
    shown: Option<Topic>,
    number: usize,
}

impl<W: Write> Sink<Topic, Variable> for Listing<'_, W> {
    type Error = io::Error;

    fn clause(
        &mut self,
        literals: &[Lit],
        Reason { topic, text }: Reason<Topic>,
    ) -> io::Result<()> {
        self.number += 1;
        let new_auxiliaries = self.new_auxiliaries.drain(..);
        if !self.filter.families.contains(&topic.family) || !self.filter.days.contains(topic.day) {
            return Ok(());
        }
        let before = self.shown.replace(topic);
        if before.map(|before| before.day) != Some(topic.day) {
            writeln!(self.out, "\nday {}", topic.day)?;
        }
        if before.is_none_or(|before| (before.day, before.family) != (topic.day, topic.family)) {
            writeln!(self.out, "  {}", topic.family)?;
        }
        for auxiliary in new_auxiliaries {
            writeln!(self.out, "     new  {auxiliary}")?;
        }
        let clause = Glossary { span: self.span, notes: &self.notes }.clause(literals);
        writeln!(self.out, "  {:6}  {clause:26}  -- {text}", self.number)
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning<Variable>) -> io::Result<()> {
        let name = meaning.variable.to_string();
        self.new_auxiliaries.push(format!("{name:26}  := {}", meaning.text));
        let Ok(()) = self.notes.auxiliary(var, meaning);
        Ok(())
    }
}
