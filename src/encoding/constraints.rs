//! Side constraints: a user's clauses, which a plan must satisfy beside the rules.
//!
//! Their auxiliary variables come straight after the position variables, and an encoding's after
//! those. Their clauses come last.

use std::fmt::Display;

use itertools::Itertools;

use super::{Cnf, Family, Span, Variable, VariableNote};
use crate::cnf::{Formula, Lit, SinkStopped, Var};
use crate::problem::{Assumption, Day};

/// For whole calendars of one length.
#[derive(Default)]
pub struct Constraints {
    pub formula: Formula,
    /// Indexed by clause.
    origins: Vec<Origin>,
    pub auxiliaries: Vec<VariableNote>,
}

struct Origin {
    /// The latest day that the clause mentions.
    day: Day,
    /// Where the user wrote it.
    text: String,
}

impl Constraints {
    /// `clause` has no literal twice.
    pub fn add(&mut self, clause: &[Lit], day: Day, origin: impl Display) {
        // A sink takes no empty clause, and none that has both signs of a variable.
        if clause.is_empty() {
            for value in [true, false] {
                self.add(&[Var::from_index(0).is(value)], day, origin.to_string());
            }
        } else if clause.iter().map(|lit| lit.var()).all_unique() {
            self.formula.push(clause);
            self.origins.push(Origin { day, text: origin.to_string() });
        }
    }

    pub fn origin(&self, clause: usize) -> &str {
        &self.origins[clause].text
    }

    pub(super) fn write_variables(&self, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        for VariableNote { name, meaning } in &self.auxiliaries {
            cnf.auxiliary(Variable::User(name.clone()), format_args!("{meaning}"))?;
        }
        Ok(())
    }

    pub(super) fn write_clauses(&self, cnf: &mut Cnf) -> Result<(), SinkStopped> {
        for (clause, Origin { day, text }) in self.formula.clauses().zip(&self.origins) {
            cnf.about(Family::User.on(*day));
            cnf.any(clause.iter().copied(), format_args!("{text}"))?;
        }
        Ok(())
    }
}

impl Span<'_> {
    pub fn constraint_clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.constraints.iter().flat_map(|it| it.formula.clauses())
    }

    /// The constraints that are unit clauses on positions, in the order of their days.
    pub fn units(&self) -> Vec<Assumption> {
        let as_a_unit = |clause: &[Lit]| {
            let &[lit] = clause else { return None };
            let (day, position) = self.day_and_position(lit.var())?;
            Some(Assumption { day, position, is_there: lit.is_positive() })
        };
        self.constraint_clauses().filter_map(as_a_unit).sorted_by_key(|unit| unit.day).collect()
    }

    /// The literals of those `units` that are about the span's days.
    pub fn literals(&self, units: &[Assumption]) -> impl Iterator<Item = Lit> {
        Assumption::on(self.days, units).iter().map(|&unit| self.literal(unit))
    }

    /// How many variables have the same numbers in every encoding.
    pub fn common_variables(&self) -> usize {
        self.position_variables() + self.constraints.map_or(0, |it| it.auxiliaries.len())
    }
}
