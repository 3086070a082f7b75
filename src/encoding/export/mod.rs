//! Writes a calendar's formula for other solvers, as DIMACS CNF or as weighted CNF.
//!
//! The `p` line of a file gives the number of clauses before the clauses themselves. So the clauses
//! are generated once to count them, and again to write them. Writing the names of variables takes
//! one more pass. The clauses are never all in memory.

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

/// A calendar's formula, ready to be written as DIMACS CNF. Its size has been checked against the
/// limit on literals.
pub struct Dimacs<'a> {
    span: Span<'a>,
    recipe: Recipe,
    pub size: Size,
}

impl<'a> Dimacs<'a> {
    /// Counts the formula's variables and clauses. `span` must cover a whole calendar.
    pub fn new(span: Span<'a>, recipe: Recipe, limits: Limits) -> Result<Self, LimitReached> {
        Ok(Dimacs { size: recipe.size(&span, limits)?, span, recipe })
    }

    pub fn has_auxiliaries(&self) -> bool {
        self.size.variables > self.span.position_variables()
    }

    /// Writes the file. `command` is a command line that writes the same file again, and it goes
    /// into a comment. If `names` is true, each variable gets a comment with its name.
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
            // This comment tells a model counter that the task is projected model counting: models
            // that differ only in auxiliary variables are counted once.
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

/// A MaxSAT instance, ready to be written as weighted CNF (WCNF). A MaxSAT solver must satisfy all
/// the *hard* clauses, and leaves as few *soft* clauses false as possible. Here that optimum is the
/// smallest number of festivals that must be cancelled to make the calendar feasible. The
/// instance's size has been checked against the limit on literals.
pub struct Wcnf<'a> {
    span: Span<'a>,
    recipe: Recipe,
    hard_clauses: usize,
    selectors: Selectors,
}

/// The version of the WCNF format. The MaxSAT Evaluation, which is the yearly competition of MaxSAT
/// solvers, changed the format in 2022.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Before2022,
    Since2022,
}

impl<'a> Wcnf<'a> {
    pub fn new(calendar: &'a Calendar, recipe: Recipe) -> Result<Self, LimitReached> {
        // Each festival has a soft clause with one literal. The count starts with those literals,
        // so that the limit applies to them too.
        let mut size = Size { literals: calendar.festivals().count(), ..Size::default() };
        let span = Span::whole(calendar);
        let selectors = Selectors::write(&span, recipe, &mut size)?;
        Ok(Wcnf { span, recipe, hard_clauses: size.clauses, selectors })
    }

    /// Writes the file. `command` and `names` have the same meaning as in [`Dimacs::write`].
    pub fn write(
        &self,
        dialect: Dialect,
        command: Option<&str>,
        names: bool,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let Wcnf { ref span, recipe, hard_clauses, ref selectors } = *self;
        let soft_clauses = selectors.held().len();
        // A hard clause has the weight `top`, which is greater than the total weight of the soft
        // clauses.
        let top = soft_clauses + 1;

        header::write(span, recipe, command, out)?;
        // `hard` is the text that starts the line of a hard clause.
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
            "c Each soft clause says that one festival takes place. The optimum is the smallest number of festivals to cancel."
        )?;
        // A *selector* is a variable that means that one festival is held. The selectors are the
        // formula's last variables. They get comments with their names even if `names` is false.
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
