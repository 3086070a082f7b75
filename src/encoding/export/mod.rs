//! Writes a calendar's formula for other solvers, as DIMACS CNF or as weighted CNF.
//!
//! The header needs the counts, so the clauses are made twice: once to count and once to write.
//! They are never held.

mod header;
pub mod listing;
mod selectors;

use std::io::{self, Write};

use self::header::Names;
use self::selectors::Selectors;
use super::{Recipe, Span};
use crate::cnf::{DimacsWriter, Size};
use crate::limits::{LimitReached, Limits};
use crate::problem::Calendar;

/// The formula whose models are the legal plans, known to be within the limit.
pub struct Dimacs<'a> {
    span: Span<'a>,
    recipe: Recipe,
    pub size: Size,
}

impl<'a> Dimacs<'a> {
    /// `span` is a whole calendar.
    pub fn new(span: Span<'a>, recipe: Recipe, limits: Limits) -> Result<Self, LimitReached> {
        Ok(Dimacs { size: recipe.size(&span, limits)?, span, recipe })
    }

    pub fn has_auxiliaries(&self) -> bool {
        self.size.variables > self.span.position_variables()
    }

    pub fn write(
        &self,
        command: Option<&str>,
        names: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Dimacs { span, recipe, size } = self;
        header::write(span, *recipe, command, out)?;
        if names {
            let mut names = Names { out: &mut *out, from: 0 };
            span.name_positions(&mut names)?;
            recipe.write(span, &mut names)?;
        }
        if self.has_auxiliaries() {
            // This comment tells a model counter that the task is projected model counting.
            writeln!(out, "c t pmc")?;
        }
        writeln!(out, "p cnf {} {}", size.variables, size.clauses)?;
        recipe.write(span, &mut DimacsWriter::new(&mut *out))?;
        if self.has_auxiliaries() {
            header::write_projection(span, out)?;
        }
        Ok(())
    }
}

/// The MaxSAT instance whose optimum is the fewest festivals to cancel, known to be within the
/// limit.
pub struct Wcnf<'a> {
    span: Span<'a>,
    recipe: Recipe,
    hard_clauses: usize,
    selectors: Selectors,
}

/// The MaxSAT Evaluation changed its format in 2022.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Before2022,
    Since2022,
}

impl<'a> Wcnf<'a> {
    pub fn new(calendar: &'a Calendar, recipe: Recipe) -> Result<Self, LimitReached> {
        // The count starts with the soft clauses' literals, so that the limit covers them.
        let mut size = Size { literals: calendar.festivals().count(), ..Size::default() };
        let span = Span::whole(calendar);
        let selectors = Selectors::write(&span, recipe, &mut size)?;
        Ok(Wcnf { span, recipe, hard_clauses: size.clauses, selectors })
    }

    pub fn write(
        &self,
        dialect: Dialect,
        command: Option<&str>,
        names: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Wcnf { ref span, recipe, hard_clauses, ref selectors } = *self;
        let soft_clauses = selectors.held().len();
        // A weight above all the soft ones together.
        let top = soft_clauses + 1;

        header::write(span, recipe, command, out)?;
        // What stands before a hard clause, in the place of a weight.
        let hard = match dialect {
            Dialect::Before2022 => top.to_string(),
            Dialect::Since2022 => "h".into(),
        };
        let about = match dialect {
            Dialect::Before2022 => "with a p line, as before 2022; weight",
            Dialect::Since2022 => "with no p line, as since 2022;",
        };
        writeln!(out, "c dialect: WCNF {about} {hard} marks a hard clause.")?;
        writeln!(
            out,
            "c Each soft clause holds one festival; the optimum is the fewest to cancel."
        )?;
        // The selectors come last, and are always named.
        let from = if names { 0 } else { selectors.variables - soft_clauses };
        let mut map = Names { out: &mut *out, from };
        if names {
            span.name_positions(&mut map)?;
        }
        Selectors::write(span, recipe, &mut map)?;

        if dialect == Dialect::Before2022 {
            writeln!(out, "p wcnf {} {} {top}", selectors.variables, hard_clauses + soft_clauses)?;
        }
        Selectors::write(span, recipe, &mut DimacsWriter::weighted(&mut *out, hard))?;
        let mut soft = DimacsWriter::weighted(out, 1);
        selectors.held().try_for_each(|held| soft.write([held]))
    }
}
