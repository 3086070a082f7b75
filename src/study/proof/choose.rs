//! Chooses which of a formula's clauses to give to the solver, and finds an [`Argument`] that shows
//! that those clauses are unsatisfiable.

use super::{Argument, shortest_found};
use crate::cnf::{Formula, LemmasToCheck, drat_lemmas};
use crate::encoding::{Encoding, Recipe, Span};
use crate::limits::Limits;
use crate::solver::{self, Decision, ImpossibleDays, Planner, SolveError, Tactic};
use crate::source::Instance;

/// The built-in solver's finding that a calendar is infeasible. It shows that a refutation exists,
/// and records which days and which encoding led to that verdict.
pub struct Infeasibility<'a> {
    whole: &'a Span<'a>,
    impossible: ImpossibleDays,
}

impl<'a> Infeasibility<'a> {
    /// Solves the calendar, a block of days at a time. Returns `None` if the calendar is feasible.
    pub fn of(whole: &'a Span, limits: Limits) -> Result<Option<Self>, SolveError> {
        let rules = whole.rules();
        // The planner is the part of the built-in solver that solves a calendar in blocks of days.
        // It may switch to the encoding `slack` when a search is hard. That switch should come
        // early here, because a hard calendar has a shorter proof in `slack`.
        //
        // On large grids, the planner normally begins with one formula for the first days, and
        // keeps adding days to that formula. This formula is called the *prefix*, and the planner
        // may do much work on it before the switch. `without_a_prefix` turns the prefix off, so the
        // switch comes after only a little work.
        let mut planner =
            Planner::new(rules, Tactic::default_for(rules), limits).without_a_prefix();
        // If the calendar is infeasible even without the user's side constraints, they are left
        // out.
        let may_be_feasible =
            || solver::is_feasible_without_constraints(whole.calendar, limits) != Some(false);
        let constraints = whole.constraints.filter(|_| may_be_feasible());
        Ok(match planner.decide_under(whole.calendar, constraints, &|_| ())? {
            Decision::Feasible(_) => None,
            Decision::Infeasible(impossible) => Some(Infeasibility { whole, impossible }),
        })
    }

    /// Returns whether the solver had switched to the encoding `slack` when it reached its verdict.
    /// If so, the search for an argument on another encoding may take extremely long.
    pub fn needed_slack(&self) -> bool {
        self.impossible.tactic.recipe().encoding == Encoding::Slack
    }

    /// Finds an argument that refutes `instance`, the formula of the whole calendar. With `all`,
    /// the argument has every lemma of one run of the solver. Otherwise it is the shortest argument
    /// that a search finds.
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
        if !self.impossible.is_infeasible_without_constraints() {
            return find(&recipe.formula(whole, limits)?, all, limits);
        }
        // If the encoding is `slack`, and the solver needed `slack` for its verdict, only the
        // clauses of a short infeasible range of days are used. The whole formula is large, and the
        // solver would spend time on cardinality constraints for days that do not matter.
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

/// Finds an argument that refutes `formula`, which is known to be unsatisfiable. `all` has the same
/// meaning as in [`Infeasibility::argue`].
fn find(formula: &Formula, all: bool, limits: Limits) -> Result<Argument, SolveError> {
    if all {
        let proof = solver::drat(formula, limits)?.ok_or(SolveError::Inconsistent)?;
        let lemmas = drat_lemmas(formula, &proof[..], LemmasToCheck::AllAsRup, limits)
            .map_err(SolveError::of_own_proof)?;
        Ok(Argument::of(formula, lemmas, LemmasToCheck::AllAsRup, limits)?)
    } else {
        shortest_found(formula, limits)?.ok_or(SolveError::Inconsistent)
    }
}
