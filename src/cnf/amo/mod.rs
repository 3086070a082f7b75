//! Three encodings of the constraint "at most one of these literals is true".

mod pairwise;
mod product;
mod sequential;
#[cfg(test)]
mod tests;

use std::fmt::{self, Arguments, Display};

use super::{Clauses, Lit, SinkStopped};

/// A choice of one value among several, such as the cloud's position on one day.
pub struct Choice<'a, Variable> {
    /// A phrase that names what is chosen, such as "day 3's position".
    pub subject: Arguments<'a>,
    /// Each value, with the literal that is true when that value is chosen.
    pub options: &'a [(usize, Lit)],
    /// Converts the description of an auxiliary variable to the caller's own type.
    pub variable: &'a dyn Fn(AmoVariable) -> Variable,
}

/// The description of an auxiliary variable in an at-most-one encoding.
#[derive(Clone, Debug)]
pub struct AmoVariable {
    pub kind: AmoKind,
    /// The variable means that at least one of these literals is true.
    pub any_of: Vec<Lit>,
}

/// What an auxiliary variable says about the chosen value.
#[derive(Clone, Copy, Debug)]
pub enum AmoKind {
    /// In the sequential encoding: the chosen value is at most this value.
    UpTo(usize),
    /// In the product encoding: the chosen value is in this row of the table. Rows count from 1.
    Row(usize),
    /// In the product encoding: the chosen value is in this column of the table. Columns count from
    /// 1.
    Column(usize),
}

/// An encoding of the constraint that the cloud is in at most one of its n positions on a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AtMostOne {
    /// One clause forbids each pair of positions. This encoding has no auxiliary variables.
    Pairwise,
    /// Each of n−1 auxiliary variables means "the cloud is at this position or an earlier
    /// position", and forbids the next position. This is Sinz's sequential encoding.
    Sequential,
    /// The positions are arranged in a table that is about square. Each row and each column has an
    /// auxiliary variable, and at most one row and one column may be used. This is Chen's product
    /// encoding.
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
