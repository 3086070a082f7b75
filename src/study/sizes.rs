//! A formula's size, family by family.

use itertools::{Itertools, chain};

use crate::cnf::{Lit, Meaning, Reason, Sink, Size, Timed, Var};
use crate::encoding::{Family, Span, Topic, Variable};
use crate::limits::{LimitReached, Limits};
use crate::source::Instance;

/// The rows of one formula: its position variables, each family, and last the total. A family's
/// variables are the auxiliary variables that it brings in, so the columns add up.
pub type Parts = Vec<(&'static str, Size)>;

#[derive(Default)]
struct FamilySizes {
    /// In the order of [`Family::ALL`].
    families: [Size; Family::ALL.len()],
    total: Size,
    /// Auxiliary variables declared since the latest clause; they belong to the family of the next.
    new_auxiliaries: usize,
}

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
