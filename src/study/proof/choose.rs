//! Chooses the formula that an argument is about, and finds the argument.

use super::{Argument, shortest_found};
use crate::cnf::{Formula, LemmasToCheck, trim_drat};
use crate::encoding::{Encoding, Recipe, Span};
use crate::limits::Limits;
use crate::solver::{self, Decision, Impossible, Planner, SolveError, Tactic};
use crate::source::Instance;

/// The default path's finding that a calendar is infeasible, so that there is a proof to look for.
pub struct Infeasibility<'a> {
    whole: &'a Span<'a>,
    impossible: Impossible,
}

impl<'a> Infeasibility<'a> {
    /// `None` for a feasible calendar.
    pub fn of(whole: &'a Span, limits: Limits) -> Result<Option<Self>, SolveError> {
        let rules = whole.rules();
        // Sliding blocks switch to `slack` sooner, and a proof by the count is the shorter one.
        let mut planner =
            Planner::new(rules, Tactic::default_for(rules), limits).without_a_prefix();
        // An argument does without the constraints if it can.
        let may_be_feasible = || solver::is_feasible_alone(whole.calendar, limits) != Some(false);
        let constraints = whole.constraints.filter(|_| may_be_feasible());
        Ok(match planner.decide_under(whole.calendar, constraints, &|_| ())? {
            Decision::Feasible(_) => None,
            Decision::Infeasible(impossible) => Some(Infeasibility { whole, impossible }),
        })
    }

    /// Whether it took `slack` to find it. An argument on another encoding may then never end.
    pub fn needed_slack(&self) -> bool {
        self.impossible.tactic.recipe().encoding == Encoding::Slack
    }

    /// An argument on the whole calendar's formula. With `all`, it is one run of the solver.
    pub fn argue(
        self,
        instance: &Instance,
        all: bool,
        limits: Limits,
    ) -> Result<Argument, SolveError> {
        match *instance {
            Instance::BuiltIn(recipe) => self.argue_on(recipe, all, limits),
            Instance::User(ref user) => find(&user.renumbered.formula, all, limits),
        }
    }

    fn argue_on(
        mut self,
        recipe: Recipe,
        all: bool,
        limits: Limits,
    ) -> Result<Argument, SolveError> {
        let whole = self.whole;
        if !self.impossible.needs_no_constraint() {
            return find(&recipe.formula(whole, limits)?, all, limits);
        }
        // `slack`'s formula is large, and the solver would count many windows that do not matter.
        let days = if recipe.encoding == Encoding::Slack && self.needed_slack() {
            solver::narrow(whole.calendar, &mut self.impossible, limits)?.days
        } else {
            whole.days
        };
        recipe.check_size(whole, limits)?;
        let mut part = Formula::default();
        let Ok(clauses_before) = recipe.write_days(whole, days, &mut part);

        let mut argument = find(&part, all, limits)?;
        argument.renumber_rules(|index| clauses_before + index);
        Ok(argument)
    }
}

fn find(formula: &Formula, all: bool, limits: Limits) -> Result<Argument, SolveError> {
    if all {
        let proof = solver::drat(formula, limits)?.ok_or(SolveError::Inconsistent)?;
        let lemmas = trim_drat(formula, &proof[..], LemmasToCheck::AllAsRup, limits)
            .map_err(SolveError::of_own_proof)?;
        Ok(Argument::of(formula, lemmas, LemmasToCheck::AllAsRup, limits)?)
    } else {
        shortest_found(formula, limits)?.ok_or(SolveError::Inconsistent)
    }
}
