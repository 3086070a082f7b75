//! Gives variables numbers without gaps.
//!
//! Solvers and checkers keep tables by variable, so a lone variable 99,999,999 would cost them
//! gigabytes. The new numbers are handed out as the variables are first met. No two variables get
//! the same one, so the clauses say what they said before.

use rustc_hash::FxHashMap;

use super::{Lit, Var};

#[derive(Default)]
pub struct Renumbering {
    /// The variables before this index keep their numbers.
    kept: usize,
    /// The index of the next new number.
    next: usize,
    /// By old variable: the new literal that says the same.
    new: FxHashMap<Var, Lit>,
}

impl Renumbering {
    /// The first `variables` keep their numbers, and the others come after them.
    pub fn keeping(variables: usize) -> Renumbering {
        Renumbering { kept: variables, ..Renumbering::starting_after(variables) }
    }

    /// Every variable gets a new number, and the first `reserved` numbers are not handed out.
    pub fn starting_after(reserved: usize) -> Renumbering {
        Renumbering { kept: 0, next: reserved, new: FxHashMap::default() }
    }

    /// Gives `old`, which has not been met, one of the reserved numbers.
    pub fn fix(&mut self, old: Lit, reserved: Var) {
        self.new.insert(old.var(), reserved.is(old.is_positive()));
    }

    pub fn has_met(&self, old: Var) -> bool {
        self.new.contains_key(&old)
    }

    /// Each old variable that has a new number, with the literal that says the same.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (Var, Lit)> {
        self.new.iter().map(|(&old, &new)| (old, new))
    }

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
    fn kept_variables_stay_and_the_others_follow_as_they_are_met() {
        let mut renumbering = Renumbering::keeping(2);
        assert_eq!(renumbering.clause(&literals(&[-90, 2, 3, 90])), literals(&[-3, 2, 4, 3]));
    }

    #[test]
    fn a_fixed_literal_takes_a_reserved_number_with_its_sign() {
        let mut renumbering = Renumbering::starting_after(2);
        renumbering.fix(literals(&[-7])[0], Var::from_index(1));
        assert_eq!(renumbering.clause(&literals(&[-7, 1, 7])), literals(&[2, 3, -2]));
    }
}
