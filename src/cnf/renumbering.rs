//! Renumbers the variables of a formula, so that few numbers are unused.
//!
//! Solvers and proof checkers have tables that are indexed by variable. So a formula whose only
//! variable is 99,999,999 would cost them gigabytes. Here each variable gets the next unused number
//! when it is first seen. No two variables get the same number, so the meaning of the clauses does
//! not change.

use rustc_hash::FxHashMap;

use super::{Lit, Var};

/// A map from old variables to new literals, which grows as variables are seen.
#[derive(Default)]
pub struct Renumbering {
    /// The variables with an index below this value keep their numbers.
    kept: usize,
    /// The index that the next unseen variable will get.
    next: usize,
    /// For each old variable that has been seen, the new literal that has the same value.
    new: FxHashMap<Var, Lit>,
}

impl Renumbering {
    /// Returns a renumbering in which the first `variables` variables keep their numbers. The other
    /// variables are numbered after them.
    pub fn keeping(variables: usize) -> Renumbering {
        Renumbering { kept: variables, ..Renumbering::starting_after(variables) }
    }

    /// Returns a renumbering in which every variable gets a new number. The first `reserved`
    /// numbers are used only if the caller assigns them.
    pub fn starting_after(reserved: usize) -> Renumbering {
        Renumbering { kept: 0, next: reserved, new: FxHashMap::default() }
    }

    /// Maps the literal `old` to the positive literal of `reserved`. The variable of `old` must not
    /// have been seen yet.
    pub fn map_to_reserved(&mut self, old: Lit, reserved: Var) {
        self.new.insert(old.var(), reserved.is(old.is_positive()));
    }

    /// Returns whether `old` has been given a new number.
    pub fn has_seen(&self, old: Var) -> bool {
        self.new.contains_key(&old)
    }

    /// Returns each old variable that has a new number, with the new literal that has the same
    /// value.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (Var, Lit)> {
        self.new.iter().map(|(&old, &new)| (old, new))
    }

    /// Returns the new literal for `old`. A variable that has not been seen gets the next unused
    /// number.
    pub fn lit(&mut self, old: Lit) -> Lit {
        if old.var().index() < self.kept {
            return old;
        }
        let new = *self.new.entry(old.var()).or_insert_with(|| {
            let unused = Var::from_index(self.next);
            self.next += 1;
            unused.is(true)
        });
        if old.is_positive() { new } else { !new }
    }

    pub fn clause(&mut self, old: &[Lit]) -> Vec<Lit> {
        old.iter().map(|&lit| self.lit(lit)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::literals;

    #[test]
    fn kept_variables_keep_their_numbers_and_the_others_are_numbered_as_they_are_seen() {
        let mut renumbering = Renumbering::keeping(2);
        assert_eq!(renumbering.clause(&literals(&[-90, 2, 3, 90])), literals(&[-3, 2, 4, 3]));
    }

    #[test]
    fn a_mapped_literal_takes_a_reserved_number_with_its_sign() {
        let mut renumbering = Renumbering::starting_after(2);
        renumbering.map_to_reserved(literals(&[-7])[0], Var::from_index(1));
        assert_eq!(renumbering.clause(&literals(&[-7, 1, 7])), literals(&[2, 3, -2]));
    }
}
