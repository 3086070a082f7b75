//! Writes a formula as text for people to read. The clauses are grouped by day and by family, which
//! is the rule that they encode. Each clause has named variables and a reason.

use std::io::{self, Write};

use crate::cnf::{Lit, Meaning, Reason, Sink, Var};
use crate::encoding::{Family, Glossary, Notes, Recipe, Span, Topic, Variable};
use crate::problem::Days;

/// Selects the clauses that are shown.
pub struct Filter<'a> {
    /// The families of clauses to show. If this list is empty, every family is shown.
    pub families: &'a [Family],
    pub days: Days,
}

pub fn write(span: &Span, recipe: Recipe, filter: &Filter, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "rules: {}\nencoding: {recipe}", span.rules())?;
    writeln!(out, "at(d,p): on day d the cloud's top-left village is p.")?;
    writeln!(
        out,
        "Clauses are numbered as in the DIMACS file. Each clause is listed under a day, and mentions no later day."
    )?;
    let mut listing = Listing {
        out,
        span,
        filter,
        notes: Notes::for_clauses([]),
        new_auxiliaries: Vec::new(),
        shown: None,
        number: 0,
    };
    recipe.write(span, &mut listing)?;
    Ok(())
}

/// A [`Sink`] that prints each clause that passes the filter.
struct Listing<'a, W> {
    out: W,
    filter: &'a Filter<'a>,
    span: &'a Span<'a>,
    /// Stores the names of the auxiliary variables.
    notes: Notes,
    /// The descriptions of the auxiliary variables that were created after the previous clause.
    /// They are printed above the next clause, if the filter shows that clause.
    new_auxiliaries: Vec<String>,
    /// The topic of the last clause that was printed.
    shown: Option<Topic>,
    /// The number of clauses so far, including the clauses that the filter hides.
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
        let Filter { families, days } = self.filter;
        if !(families.is_empty() || families.contains(&topic.family)) || !days.contains(topic.day) {
            return Ok(());
        }
        let before = self.shown.replace(topic);
        let is_a_new_day = before.map(|before| before.day) != Some(topic.day);
        let is_a_new_family = before.map(|before| before.family) != Some(topic.family);
        match topic.family {
            Family::User if is_a_new_family => writeln!(self.out, "\nconstraints")?,
            Family::User => {}
            family if is_a_new_day => writeln!(self.out, "\nday {}\n  {family}", topic.day)?,
            family if is_a_new_family => writeln!(self.out, "  {family}")?,
            _ => {}
        }
        for auxiliary in new_auxiliaries {
            writeln!(self.out, "     new  {auxiliary}")?;
        }
        let clause = Glossary { span: self.span, notes: &self.notes }.clause(literals);
        writeln!(self.out, "  {:6}  {clause:26}  -- {text}", self.number)
    }

    fn auxiliary(&mut self, var: Var, meaning: Meaning<Variable>) -> io::Result<()> {
        let name = meaning.variable.to_string();
        // The auxiliary variables of the user's constraints are created long before their clauses,
        // so their descriptions would appear above an unrelated clause.
        if !matches!(meaning.variable, Variable::User(_)) {
            self.new_auxiliaries.push(format!("{name:26}  := {}", meaning.text));
        }
        let Ok(()) = self.notes.auxiliary(var, meaning);
        Ok(())
    }
}
