//! The formula for one calendar, which comes from a built-in encoding or from a user.

use super::{Renumbered, Submission, days_of_clauses};
use crate::cnf::{Formula, Lit, Meaning, Reason, Sink, Size, Timed, Var};
use crate::encoding::{Encoded, Family, Notes, Recipe, Span, Topic, Variable, VariableNote};
use crate::limits::{LimitReached, Limits};

/// The formula for one calendar. The `span` that a method takes must cover all the days of that
/// calendar.
pub enum Instance {
    BuiltIn(Recipe),
    User(Box<UserFormula>),
}

/// A user's formula, both as its author wrote it and in windgod's numbering.
pub struct UserFormula {
    pub submission: Submission,
    pub renumbered: Renumbered,
    /// The highest variable number that the author uses.
    pub highest_variable: usize,
}

impl Instance {
    pub fn recipe(&self) -> Option<Recipe> {
        match *self {
            Instance::BuiltIn(recipe) => Some(recipe),
            Instance::User(_) => None,
        }
    }

    pub fn user(&self) -> Option<&UserFormula> {
        match self {
            Instance::BuiltIn(_) => None,
            Instance::User(user) => Some(user),
        }
    }

    /// Sends the clauses to `sink` in windgod's numbering, and returns the number of variables.
    pub fn write<S: Sink<Topic, Variable>>(
        &self,
        span: &Span,
        sink: &mut S,
    ) -> Result<usize, S::Error> {
        match self {
            Instance::BuiltIn(recipe) => recipe.write(span, sink),
            Instance::User(user) => user.write(sink),
        }
    }

    /// Returns the clauses in windgod's numbering.
    pub fn formula(&self, span: &Span, limits: Limits) -> Result<Formula, LimitReached> {
        match self {
            Instance::BuiltIn(recipe) => recipe.formula(span, limits),
            Instance::User(user) => Ok(user.renumbered.formula.clone()),
        }
    }

    /// Returns the size of the formula as its author wrote it, before any renumbering.
    pub fn size(&self, span: &Span, limits: Limits) -> Result<Size, LimitReached> {
        match self {
            Instance::BuiltIn(recipe) => recipe.size(span, limits),
            Instance::User(user) => Ok(user.submission.size()),
        }
    }

    /// Returns the names of the auxiliary variables, and the reasons for the clauses that have the
    /// given indices. To find these names and reasons, the method generates every clause of the
    /// formula.
    pub fn notes_on(
        &self,
        span: &Span,
        clauses: impl IntoIterator<Item = usize>,
        limits: Limits,
    ) -> Result<Notes, LimitReached> {
        let mut notes = Notes::for_clauses(clauses);
        self.write(span, &mut Timed::new(&mut notes, limits))?;
        Ok(notes)
    }

    pub fn encoded(&self, span: &Span) -> Result<Encoded, LimitReached> {
        match self {
            Instance::BuiltIn(recipe) => Encoded::new(span, *recipe),
            Instance::User(user) => {
                let mut encoded = Encoded::default();
                let Ok(()) = span.name_positions(&mut encoded);
                let Ok(_) = user.write(&mut encoded);
                Ok(encoded)
            }
        }
    }

    /// Converts a literal in windgod's numbering to its number in the author's DIMACS file. If no
    /// single variable of the author's stands for a position, that position gets a number above all
    /// of the author's variables.
    pub fn to_dimacs(&self, lit: Lit) -> i32 {
        let Instance::User(user) = self else { return lit.to_dimacs() };
        let past_theirs = Var::from_index(user.highest_variable + lit.var().index());
        let theirs = user.renumbered.theirs[lit.var().index()].unwrap_or(past_theirs.is(true));
        if lit.is_positive() { theirs.to_dimacs() } else { -theirs.to_dimacs() }
    }
}

impl UserFormula {
    pub fn new(submission: Submission, limits: Limits) -> Result<UserFormula, LimitReached> {
        let highest_variable = submission.highest_variable();
        let renumbered = Renumbered::new(&submission, limits)?;
        Ok(UserFormula { renumbered, highest_variable, submission })
    }

    fn write<S: Sink<Topic, Variable>>(&self, sink: &mut S) -> Result<usize, S::Error> {
        let UserFormula { submission, renumbered, .. } = self;
        let map = &submission.map;
        for (index, theirs) in renumbered.theirs.iter().enumerate().skip(map.position_vars.count())
        {
            let VariableNote { name, meaning: text } =
                theirs.map(|lit| map.auxiliary(lit.var())).unwrap_or_default();
            let meaning = Meaning { variable: Variable::User(name), text: format_args!("{text}") };
            sink.auxiliary(Var::from_index(index), meaning)?;
        }

        let days = days_of_clauses(&renumbered.formula, &map.position_vars);
        for (index, (clause, day)) in renumbered.formula.clauses().zip(days).enumerate() {
            let why = std::fmt::from_fn(|f| f.write_str(&renumbered.reason(submission, index)));
            sink.clause(
                clause,
                Reason { topic: Family::User.on(day), text: format_args!("{why}") },
            )?;
        }
        Ok(renumbered.theirs.len())
    }
}
