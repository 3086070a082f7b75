//! Chooses the formula that an argument is about, and finds the argument.

use super::{Argument, shortest_found};
use crate::cnf::{Formula, LemmasToCheck, Lit, Reason, Sink, trim_drat};
use crate::encoding::{Encoding, Recipe, Span, Topic, Variable};
use crate::limits::Limits;
use crate::problem::{Calendar, Days};
use crate::solver::{self, Decided, Planner, SolveError, Tactic};
use crate::source::Instance;

/// The default path's finding that a calendar is infeasible, so that there is a proof to look for.
pub struct Infeasibility<'a> {
    calendar: &'a Calendar,
    impossible: Days,
    tactic: Tactic,
}

impl<'a> Infeasibility<'a> {
    /// `None` for a feasible calendar.
    pub fn of(calendar: &'a Calendar, limits: Limits) -> Result<Option<Self>, SolveError> {
        let rules = calendar.rules();
        let mut planner = Planner::new(rules, Tactic::default_for(rules), limits);
        // A prefix would start on `slack`, and so not show whether the count is needed.
        planner.grows_a_prefix = false;
        Ok(match planner.decide_with_days(calendar, &|_| ())? {
            Decided::Feasible(_) => None,
            Decided::Impossible(impossible) => {
                Some(Infeasibility { calendar, impossible, tactic: planner.tactic })
            }
        })
    }

    /// Whether it took `slack` to find it. An argument on another encoding may then never end.
    pub fn needs_the_count(&self) -> bool {
        self.tactic.counts()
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
        let whole = Span::whole(self.calendar);
        // `slack`'s formula is large, and the solver would count many windows that do not matter.
        let days = if recipe.encoding == Encoding::Slack && self.needs_the_count() {
            solver::narrow(self.calendar, self.impossible, &mut self.tactic, limits)?.days
        } else {
            whole.days
        };
        recipe.check_size(&whole, limits)?;
        let mut part = SomeDays { days, formula: Formula::default(), clauses_before: 0 };
        let (Ok(_) | Err(DaysArePast)) = recipe.write(&whole, &mut part);

        let mut argument = find(&part.formula, all, limits)?;
        argument.widen(|index| part.clauses_before + index);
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

/// Keeps the clauses of some days, which stand together in a formula.
struct SomeDays {
    days: Days,
    formula: Formula,
    clauses_before: usize,
}

/// It stops the writing.
struct DaysArePast;

impl Sink<Topic, Variable> for SomeDays {
    type Error = DaysArePast;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), DaysArePast> {
        if reason.topic.day > self.days.last {
            return Err(DaysArePast);
        }
        if reason.topic.day < self.days.first {
            self.clauses_before += 1;
        } else {
            self.formula.push(literals);
        }
        Ok(())
    }
}
