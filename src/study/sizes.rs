//! A formula's size, family by family.

use crate::cnf::{Lit, Meaning, Reason, Sink, Size, TooLarge, Var};
use crate::encoding::{Family, Recipe, Span, Topic};

#[derive(Debug, Default)]
pub struct FamilySizes {
    /// In the order of [`Family::ALL`]. A family's variables are the helpers that it brings in.
    pub families: [Size; Family::ALL.len()],
    /// With the position variables.
    pub total: Size,
    /// Helpers declared since the latest clause; they belong to the family of the next.
    new_helpers: usize,
}

pub fn sizes(span: &Span, recipe: Recipe) -> Result<FamilySizes, TooLarge> {
    let mut sizes = FamilySizes::default();
    sizes.total.variables = recipe.write(span, &mut sizes)?;
    Ok(sizes)
}

impl Sink<Topic> for FamilySizes {
    type Error = TooLarge;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), TooLarge> {
        let family = &mut self.families[reason.topic.family as usize];
        family.variables += std::mem::take(&mut self.new_helpers);
        family.clause(literals, reason)?;
        self.total.clause(literals, reason)
    }

    fn helper(&mut self, _: Var, _: Meaning) -> Result<(), TooLarge> {
        self.new_helpers += 1;
        Ok(())
    }
}
