//! Measures a formula, and enforces the limit on its size.

use super::{Lit, Reason, Sink};
use crate::limits::{LimitReached, MAX_LITERALS};

/// The size of a formula.
///
/// As a [`Sink`], a `Size` counts clauses and literals, and fails when the formula exceeds
/// [`MAX_LITERALS`]. It does not count the variables, so the caller must set that field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub variables: usize,
    pub clauses: usize,
    pub literals: usize,
}

impl Size {
    /// Adds one clause to the counts. The limit also applies to the number of clauses, because an
    /// empty clause uses memory although it has no literals.
    #[inline]
    pub fn count(&mut self, clause: &[Lit]) -> Result<(), LimitReached> {
        self.clauses += 1;
        self.literals += clause.len();
        if self.literals.max(self.clauses) > MAX_LITERALS {
            Err(LimitReached::Literals)
        } else {
            Ok(())
        }
    }
}

impl<Topic, Variable> Sink<Topic, Variable> for Size {
    type Error = LimitReached;

    #[inline]
    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), LimitReached> {
        self.count(literals)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::literals;

    #[test]
    fn the_limit_itself_is_allowed_and_one_more_is_not() {
        let mut size = Size { literals: MAX_LITERALS - 2, ..Size::default() };
        assert_eq!(size.count(&literals(&[1, 2])), Ok(()));
        assert_eq!(size.count(&literals(&[1])), Err(LimitReached::Literals));
        let mut size = Size { clauses: MAX_LITERALS, ..Size::default() };
        assert_eq!(size.count(&[]), Err(LimitReached::Literals));
    }
}
