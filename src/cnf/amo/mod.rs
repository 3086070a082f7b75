//! At-most-one: three ways to say that a choice takes no two values.

mod pairwise;
mod product;
mod sequential;
#[cfg(test)]
mod tests;

use std::fmt::{self, Arguments, Display};

use super::{Clauses, Lit, SinkStopped};

/// A choice among numbered values.
pub struct Choice<'a, Variable> {
    /// What is chosen, such as "day 3's position".
    pub subject: Arguments<'a>,
    /// Each value, with the literal that says that it is taken.
    pub options: &'a [(usize, Lit)],
    /// Makes the caller's description of an auxiliary variable.
    pub variable: &'a dyn Fn(AmoVariable) -> Variable,
}

/// An auxiliary variable of an at-most-one.
#[derive(Clone, Debug)]
pub struct AmoVariable {
    pub kind: AmoKind,
    /// It stands for the disjunction of these literals.
    pub any_of: Vec<Lit>,
}

#[derive(Clone, Copy, Debug)]
pub enum AmoKind {
    /// The value is this one or lower.
    UpTo(usize),
    /// The value is in this row of the table, from 1.
    Row(usize),
    Column(usize),
}

/// A way to say that the cloud is in at most one of n positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AtMostOne {
    /// A clause for each pair, and no auxiliary variables.
    Pairwise,
    /// A chain of n−1 auxiliary variables.
    Sequential,
    /// An auxiliary variable for each row and each column of a square table.
    Product,
}

impl AtMostOne {
    pub(crate) const ALL: &[AtMostOne] = &[Self::Pairwise, Self::Sequential, Self::Product];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pairwise => "pairwise",
            Self::Sequential => "sequential",
            Self::Product => "product",
        }
    }

    pub(crate) fn write<Topic: Copy, Variable>(
        self,
        choice: &Choice<Variable>,
        cnf: &mut Clauses<Topic, Variable>,
    ) -> Result<(), SinkStopped> {
        match self {
            _ if choice.options.len() < 2 => Ok(()),
            Self::Pairwise => pairwise::write(choice, cnf),
            Self::Sequential => sequential::write(choice, cnf),
            Self::Product => product::write(choice, cnf),
        }
    }
}

impl Display for AtMostOne {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
