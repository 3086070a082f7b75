//! Side constraints: a user's clauses, which a plan must satisfy in addition to the rules.
//!
//! In a formula with side constraints, the position variables come first, then the constraints'
//! auxiliary variables, and then the encoding's auxiliary variables. The constraints' clauses come
//! after all the clauses of the encoding.

use std::fmt::Display;

use itertools::Itertools;

use super::{Cnf, Family, Span, Variable, VariableNote};
use crate::cnf::{Assignment, Formula, Lit, SinkStopped, Var};
use crate::problem::{Assumption, Day, Days, Plan};

/// The side constraints of a span. The numbers of their variables depend on the span's length.
#[derive(Default)]
pub struct Constraints {
    pub formula: Formula,
    /// The origin of each clause of `formula`, in the same order.
    origins: Vec<Origin>,
    pub auxiliaries: Vec<VariableNote>,
    /// The name of each group of clauses. A group is one constraints file, or one position that the
    /// user has required or forbidden on one day.
    pub groups: Vec<String>,
}

struct Origin {
    /// The day to which the clause belongs. If the clause has position variables, this is the
    /// latest day among those variables.
    day: Day,
    /// A text that says where the user wrote the clause.
    text: String,
    /// The index of the clause's group.
    group: usize,
}

impl Constraints {
    /// Starts a group, to which the clauses that are added from now on belong.
    pub fn start_group(&mut self, name: impl Display) {
        self.groups.push(name.to_string());
    }

    /// Returns only the constraints of the groups that have these indices. The variables keep their
    /// numbers.
    pub fn of_groups(&self, groups: &[usize]) -> Constraints {
        let mut is_wanted = vec![false; self.groups.len()];
        groups.iter().for_each(|&group| is_wanted[group] = true);
        let mut part =
            Constraints { auxiliaries: self.auxiliaries.clone(), ..Constraints::default() };
        for (clause, origin) in self.formula.clauses().zip(&self.origins) {
            if is_wanted[origin.group] {
                part.add(clause, origin.day, &origin.text);
            }
        }
        part
    }

    /// Adds a clause to the current group. The clause must not have the same literal twice.
    pub fn add(&mut self, clause: &[Lit], day: Day, origin: impl Display) {
        // These clauses become part of a formula that windgod solves and proves. varisat writes
        // invalid proofs for a formula that contains an empty clause, or a clause in which a
        // variable occurs twice. So an empty clause becomes two opposite unit clauses, and a
        // tautology (a clause with both a literal and its negation) is dropped.
        if clause.is_empty() {
            for value in [true, false] {
                self.add(&[Var::from_index(0).is(value)], day, origin.to_string());
            }
        } else if clause.iter().map(|lit| lit.var()).all_unique() {
            self.formula.push(clause);
            let group = self.groups.len().saturating_sub(1);
            self.origins.push(Origin { day, text: origin.to_string(), group });
        }
    }

    /// Returns a text that says where the user wrote the clause with this index.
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
        for (clause, Origin { day, text, .. }) in self.formula.clauses().zip(&self.origins) {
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

    /// Converts a unit clause on a position variable to an [`Assumption`], which says that the
    /// cloud is, or is not, at one position on one day. Returns `None` for any other clause.
    pub fn as_unit(&self, clause: &[Lit]) -> Option<Assumption> {
        let &[lit] = clause else { return None };
        let (day, position) = self.day_and_position(lit.var())?;
        Some(Assumption { day, position, is_there: lit.is_positive() })
    }

    /// Returns the constraints that are unit clauses on position variables, sorted by day.
    pub fn units(&self) -> Vec<Assumption> {
        let units = self.constraint_clauses().filter_map(|clause| self.as_unit(clause));
        units.sorted_by_key(|unit| unit.day).collect()
    }

    /// Returns the constraints that mention no day outside `days`. Their variables are renumbered
    /// for a span that has only those days. All auxiliary variables are kept, in the same order.
    pub fn constraints_within(&self, days: Days) -> Constraints {
        let Some(all) = self.constraints else { return Constraints::default() };
        let block = self.with_same_rules(self.calendar, days);
        let in_the_block = |lit: &Lit| {
            let var = match self.day_and_position(lit.var()) {
                Some((day, position)) if days.contains(day) => block.at(day, position).var(),
                Some(_) => return None,
                None => {
                    let auxiliary = lit.var().index() - self.position_variables();
                    Var::from_index(block.position_variables() + auxiliary)
                }
            };
            Some(lit.with_var(var))
        };

        let auxiliaries = all.auxiliaries.clone();
        let mut within = Constraints { auxiliaries, ..Constraints::default() };
        for (clause, origin) in all.formula.clauses().zip(&all.origins) {
            if let Some(clause) = clause.iter().map(in_the_block).collect::<Option<Vec<Lit>>>() {
                within.add(&clause, origin.day, &origin.text);
            }
        }
        within
    }

    /// Returns a span of the same days that has these `constraints`. Their variables must be
    /// numbered for those days, as [`Self::constraints_within`] numbers them.
    pub fn with_constraints<'b>(&'b self, constraints: &'b Constraints) -> Span<'b> {
        Span { constraints: Some(constraints), ..self.with_same_rules(self.calendar, self.days) }
    }

    /// Returns the values that `model` gives to the constraints' auxiliary variables, in their
    /// order. A variable that the model leaves out is false.
    pub fn auxiliary_values(&self, model: &Assignment) -> Vec<bool> {
        let indices = self.position_variables()..self.common_variables();
        indices.map(|index| model.holds(Var::from_index(index).is(true))).collect()
    }

    /// Returns the index of the first constraint that is false under `plan` and these values of
    /// the auxiliary variables. There must be a value for each auxiliary variable.
    pub fn first_false_constraint(&self, plan: &Plan, auxiliary_values: &[bool]) -> Option<usize> {
        let holds = |lit: &Lit| {
            let value = match self.day_and_position(lit.var()) {
                Some((day, position)) => plan.on(day) == Some(position),
                None => auxiliary_values[lit.var().index() - self.position_variables()],
            };
            value == lit.is_positive()
        };
        self.constraint_clauses().position(|clause| !clause.iter().any(holds))
    }

    /// Returns the literal of each of the `units` whose day is in the span. `units` must be sorted
    /// by day.
    pub fn literals(&self, units: &[Assumption]) -> impl Iterator<Item = Lit> {
        Assumption::on(self.days, units).iter().map(|&unit| self.literal(unit))
    }

    /// Returns the number of variables that are the same in every encoding: the position variables,
    /// and the constraints' auxiliary variables.
    pub fn common_variables(&self) -> usize {
        self.position_variables() + self.constraint_auxiliaries()
    }

    /// Returns how many auxiliary variables the constraints have.
    pub fn constraint_auxiliaries(&self) -> usize {
        self.constraints.map_or(0, |constraints| constraints.auxiliaries.len())
    }
}
