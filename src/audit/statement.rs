//! States the rules for the audit, as a list of *violations*. A violation is one way to break a
//! rule, written as literals of position variables that are all true when the rule is broken in
//! that way.
//!
//! This module shares no code with the encodings. It uses the same methods of `Rules` as the plan
//! checker, such as `allows_move`.

use itertools::{Itertools, chain, iproduct};

use crate::cnf::{Assignment, Formula, Lit, Size};
use crate::limits::{LimitReached, Limits};
use crate::problem::{Calendar, Day, Days, Plan, Position, Village};
use crate::solver::SolveError;
use crate::source::PositionVariables;

/// The audit's own statement of the rules for one calendar.
pub struct Statement<'a> {
    pub calendar: &'a Calendar,
    pub position_vars: PositionVariables,
    /// For each village, the positions that rain on the village, as indices into the list of
    /// positions.
    ranks_over: Vec<Vec<usize>>,
    /// This formula has the negation of each violation as a clause, so its models are the legal
    /// plans.
    pub formula: Formula,
}

impl<'a> Statement<'a> {
    pub fn new(calendar: &'a Calendar, limits: Limits) -> Result<Self, LimitReached> {
        let rules = calendar.rules();
        let position_vars = PositionVariables::of(calendar);
        let ranks_over_village = |village: Village| {
            let rains_on_it = |&position: &Position| rules.under(position).contains(&village);
            position_vars.positions.iter().positions(rains_on_it).collect()
        };
        let ranks_over = rules.villages().map(ranks_over_village).collect();
        let statement =
            Statement { calendar, position_vars, ranks_over, formula: Formula::default() };

        let mut size = Size::default();
        for violation in statement.all_violations() {
            limits.check_time_at(size.clauses)?;
            size.count(&violation)?;
        }
        let mut formula = Formula::default();
        statement.all_violations().for_each(|violation| formula.push(&negated(&violation)));
        Ok(Statement { formula, ..statement })
    }

    /// Returns the violations of `day`. An assignment is a legal plan exactly when, on every day,
    /// each violation has a false literal.
    pub fn violations(&self, day: Day) -> impl Iterator<Item = Vec<Lit>> {
        chain!(
            [self.nowhere(day)],
            self.two_positions(day),
            self.wrong_starts(day),
            self.illegal_moves(day),
            self.wet_festivals(day),
            self.long_dry_spells(day),
        )
    }

    fn nowhere(&self, day: Day) -> Vec<Lit> {
        self.position_vars.on(day).map(|(_, at)| !at).collect()
    }

    fn two_positions(&self, day: Day) -> impl Iterator<Item = Vec<Lit>> {
        let position_vars = self.position_vars.on(day).map(|(_, at)| at);
        position_vars.array_combinations().map(|[one, other]| vec![one, other])
    }

    fn wrong_starts(&self, day: Day) -> impl Iterator<Item = Vec<Lit>> {
        let start = self.calendar.rules().start();
        self.position_vars
            .on(day)
            .filter(move |&(position, _)| day == Day::FIRST && position != start)
            .map(|(_, at)| vec![at])
    }

    fn illegal_moves(&self, day: Day) -> impl Iterator<Item = Vec<Lit>> {
        let yesterday = day.back(1).into_iter().flat_map(|before| self.position_vars.on(before));
        iproduct!(yesterday, self.position_vars.on(day))
            .filter(|&((from, _), (to, _))| !self.calendar.rules().allows_move(from, to))
            .map(|((_, was_there), (_, is_there))| vec![was_there, is_there])
    }

    fn wet_festivals(&self, day: Day) -> impl Iterator<Item = Vec<Lit>> {
        self.position_vars
            .on(day)
            .filter(move |&(position, _)| {
                self.calendar.festivals_under(day, position).next().is_some()
            })
            .map(|(_, at)| vec![at])
    }

    /// Returns a violation for each village: the cloud is never over the village in the `max_dry +
    /// 1` days that end on `last`. There is no violation if those days would start before the
    /// calendar.
    fn long_dry_spells(&self, last: Day) -> impl Iterator<Item = Vec<Lit>> {
        let window = last.back(self.calendar.rules().max_dry()).map(|first| Days::new(first, last));
        iproduct!(window, &self.ranks_over).map(|(window, ranks_over_it)| {
            let chances_of_rain = iproduct!(window.iter(), ranks_over_it);
            chances_of_rain.map(|(day, &rank)| !self.position_vars.at(day, rank)).collect()
        })
    }

    fn all_violations(&self) -> impl Iterator<Item = Vec<Lit>> {
        self.position_vars.days.iter().flat_map(|day| self.violations(day))
    }

    /// Returns, for each day, the positions whose variables are true in `model`.
    pub fn true_positions(&self, model: &Assignment) -> Vec<Vec<Position>> {
        let true_on = |day| {
            let position_vars = self.position_vars.on(day).filter(|&(_, at)| model.holds(at));
            position_vars.map(|(position, _)| position).collect()
        };
        self.position_vars.days.iter().map(true_on).collect()
    }

    /// Returns the plan in `model`, which must be a model of [`Self::formula`].
    pub fn plan_in(&self, model: &Assignment) -> Result<Plan, SolveError> {
        let plan = Plan::new(self.true_positions(model).concat());
        plan.check(self.calendar).map_err(|_| SolveError::Inconsistent)?;
        Ok(plan)
    }
}

pub fn negated(literals: &[Lit]) -> Vec<Lit> {
    literals.iter().map(|&lit| !lit).collect()
}
