//! Counts a formula's variables, clauses and literals, for each family. A *family* is the set of
//! clauses for one rule of the puzzle.

use itertools::{Itertools, chain};

use crate::cnf::{Lit, Meaning, Reason, Sink, Size, Timed, Var};
use crate::encoding::{Family, Span, Topic, Variable};
use crate::limits::{LimitReached, Limits};
use crate::source::Instance;

/// The named rows of one formula's table: its position variables, then each family, and then the
/// total. A family's variables are only the auxiliary variables that it introduces, so each column
/// adds up to the total.
pub type Parts = Vec<(&'static str, Size)>;

/// A [`Sink`] that receives the clauses from an encoding, and counts them without storing them.
#[derive(Default)]
struct FamilySizes {
    /// The size of each family, in the order of [`Family::ALL`].
    families: [Size; Family::ALL.len()],
    total: Size,
    /// The number of auxiliary variables that were declared after the latest clause. They are
    /// counted in the family of the next clause.
    new_auxiliaries: usize,
}

/// Measures the formula. All the clauses of a user's formula are counted as one family.
pub fn sizes(span: &Span, instance: &Instance, limits: Limits) -> Result<Parts, LimitReached> {
    let (position_variables, families, total) = match instance {
        Instance::BuiltIn(recipe) => {
            let mut sizes = FamilySizes::default();
            sizes.total.variables = recipe.write(span, &mut Timed::new(&mut sizes, limits))?;
            let families = Family::ALL.iter().copied().zip(sizes.families).collect();
            (span.position_variables(), families, sizes.total)
        }
        Instance::User(user) => {
            let mapped = user.submission.map.mapped().unique().count();
            let total = user.submission.size();
            let rest = Size { variables: total.variables - mapped, ..total };
            (mapped, vec![(Family::User, rest)], total)
        }
    };
    let positions = Size { variables: position_variables, ..Size::default() };
    let families = families.into_iter().map(|(family, size)| (family.name(), size));
    Ok(chain!([("positions", positions)], families, [("total", total)]).collect())
}

impl Sink<Topic, Variable> for FamilySizes {
    type Error = LimitReached;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), LimitReached> {
        let family = &mut self.families[reason.topic.family as usize];
        family.variables += std::mem::take(&mut self.new_auxiliaries);
        family.count(literals)?;
        self.total.count(literals)
    }

    fn auxiliary(&mut self, _: Var, _: Meaning<Variable>) -> Result<(), LimitReached> {
        self.new_auxiliaries += 1;
        Ok(())
    }
}
