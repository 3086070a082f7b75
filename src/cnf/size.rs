//! How large a formula is, and how large it may be.

use super::{Lit, Reason, Sink};

/// The most literals in any one formula that is written or held at once.
pub const MAX_LITERALS: usize = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formula is past the limit of {MAX_LITERALS} literals")]
pub struct TooLarge;

/// As a sink it counts clauses and literals, and stops at the limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub variables: usize,
    pub clauses: usize,
    pub literals: usize,
}

impl<Topic> Sink<Topic> for Size {
    type Error = TooLarge;

    #[inline]
    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), TooLarge> {
        self.clauses += 1;
        self.literals += literals.len();
        if self.literals > MAX_LITERALS { Err(TooLarge) } else { Ok(()) }
    }
}
