//! Variables, literals and assignments.

use std::fmt;
use std::ops::Not;

/// A Boolean variable. Its index counts from 0, and it is displayed as its DIMACS number, which
/// counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    pub fn from_index(index: usize) -> Var {
        Var(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the literal that is true when this variable has `value`.
    pub fn is(self, value: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!value))
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// A variable or its negation. It is displayed as in DIMACS: `3` or `-3`.
///
/// A literal is stored as twice its variable's index, plus 1 if it is negated. So a literal and its
/// negation differ only in the last bit, and they are neighbours in a sorted list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// Returns the literal for a DIMACS number. Returns `None` for 0, and for a number that is too
    /// large to be a variable.
    pub fn from_dimacs(number: i64) -> Option<Lit> {
        let variable = i32::try_from(number.unsigned_abs()).ok()?;
        if variable == 0 {
            return None;
        }
        Some(Var(variable.cast_unsigned() - 1).is(number > 0))
    }

    pub fn to_dimacs(self) -> i32 {
        let number = self.var().0.cast_signed() + 1;
        if self.is_positive() { number } else { -number }
    }

    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// Returns the literal of `var` that has the same sign as `self`.
    pub fn with_var(self, var: Var) -> Lit {
        var.is(self.is_positive())
    }

    /// Returns this literal's index in a table that has two entries for each variable.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

/// A partial assignment: each variable is true, false or unassigned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment(Vec<Option<bool>>);

impl Assignment {
    /// Returns an assignment for this many variables, all of them unassigned.
    pub fn new(variables: usize) -> Assignment {
        Assignment(vec![None; variables])
    }

    /// Adds unassigned variables, until the assignment has at least this many variables.
    pub fn grow(&mut self, variables: usize) {
        self.0.resize(variables.max(self.0.len()), None);
    }

    /// Returns the truth value of `lit`, or `None` if its variable is unassigned.
    pub fn value(&self, lit: Lit) -> Option<bool> {
        let of_the_variable = self.0.get(lit.var().index()).copied().flatten()?;
        Some(of_the_variable == lit.is_positive())
    }

    /// Returns whether `lit` is assigned and true.
    pub fn holds(&self, lit: Lit) -> bool {
        self.value(lit) == Some(true)
    }

    /// Returns whether `lit` is true when every unassigned variable is treated as false.
    pub fn holds_by_default(&self, lit: Lit) -> bool {
        self.value(lit).unwrap_or(!lit.is_positive())
    }

    /// Makes `lit` true. Does nothing if the assignment is too short to have that variable.
    pub fn set(&mut self, lit: Lit) {
        if let Some(value) = self.0.get_mut(lit.var().index()) {
            *value = Some(lit.is_positive());
        }
    }

    pub fn unset(&mut self, var: Var) {
        if let Some(value) = self.0.get_mut(var.index()) {
            *value = None;
        }
    }
}
