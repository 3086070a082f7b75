//! The rules as a list of the ways to break them. It shares no code with the encodings: it is
//! built on the plan checker's tests, and numbers its variables by the published formula.

use itertools::{Itertools, chain, iproduct};

use crate::cnf::{Assignment, Lit, MAX_LITERALS, TooLarge, Var};
use crate::problem::{Calendar, Day, Days, Plan, Position};
use crate::solver::{Deadline, Engine, SolveError};

pub struct Statement<'a> {
    pub calendar: &'a Calendar,
    positions: Vec<Position>,
}

impl<'a> Statement<'a> {
    pub fn new(calendar: &'a Calendar) -> Result<Self, TooLarge> {
        let statement = Statement { calendar, positions: calendar.rules().positions().collect() };
        statement.breaches().try_fold(0, |literals, breach| {
            Some(literals + breach.len())
                .filter(|&literals| literals <= MAX_LITERALS)
                .ok_or(TooLarge)
        })?;
        Ok(statement)
    }

    pub fn variables(&self) -> usize {
        self.calendar.day_count() * self.positions.len()
    }

    /// Each position with its literal for `day`.
    pub fn on(&self, day: Day) -> impl Iterator<Item = (Position, Lit)> + Clone {
        let first = day.index() * self.positions.len();
        (first..)
            .zip(&self.positions)
            .map(|(index, &position)| (position, Var::from_index(index).is(true)))
    }

    /// An assignment is a legal plan just when none of these lists of literals is all true.
    /// The breaches that leave no plan at all come first.
    pub fn breaches(&self) -> impl Iterator<Item = Vec<Lit>> {
        let rules = self.calendar.rules();
        let days = || self.calendar.days().iter();

        let nowhere = days().map(|day| self.on(day).map(|(_, there)| !there).collect());
        let two_places = days().flat_map(|day| {
            self.on(day).array_combinations().map(|[(_, one), (_, other)]| vec![one, other])
        });
        let wrong_start = self
            .on(Day::FIRST)
            .filter(|&(position, _)| position != rules.start())
            .map(|(_, there)| vec![there]);
        let illegal_move = days()
            .tuple_windows()
            .flat_map(|(before, day)| iproduct!(self.on(before), self.on(day)))
            .filter(|&((from, _), (to, _))| !rules.allows_move(from, to))
            .map(|((_, was_there), (_, is_there))| vec![was_there, is_there]);
        let wet_festival = days().flat_map(move |day| {
            let spoils = move |position| self.calendar.spoiled_by(day, position).next().is_some();
            self.on(day)
                .filter(move |&(position, _)| spoils(position))
                .map(|(_, there)| vec![there])
        });
        let long_spell = rules.villages().flat_map(move |village| {
            let wets: Vec<_> = self
                .positions
                .iter()
                .map(|&position| rules.under(position).contains(&village))
                .collect();
            let spells =
                days().filter_map(|last| Some(Days::new(last.back(rules.max_dry())?, last)));
            spells.map(move |spell| {
                let rain =
                    spell.iter().flat_map(|day| self.on(day).zip(&wets)).filter(|(_, wets)| **wets);
                rain.map(|((_, there), _)| !there).collect()
            })
        });
        chain!(nowhere, two_places, wrong_start, illegal_move, wet_festival, long_spell)
    }

    /// A solver whose models are the legal plans.
    pub fn engine(&self, deadline: Deadline) -> Result<Engine<'static>, SolveError> {
        let mut engine = Engine::new(deadline);
        self.breaches().try_for_each(|breach| engine.add(&negated(&breach)))?;
        Ok(engine)
    }

    pub fn true_positions(&self, model: &Assignment) -> Vec<Vec<Position>> {
        let on = |day| {
            self.on(day).filter(|&(_, there)| model.holds(there)).map(|(position, _)| position)
        };
        self.calendar.days().iter().map(|day| on(day).collect()).collect()
    }

    /// The plan that a solver from [`Self::engine`] has just found.
    pub fn plan(&self, engine: &Engine) -> Result<Plan, SolveError> {
        self.plan_in(&engine.model(self.variables()))
    }

    pub fn plan_in(&self, model: &Assignment) -> Result<Plan, SolveError> {
        let plan = Plan::new(self.true_positions(model).concat());
        plan.check(self.calendar).map_err(|_| SolveError::Inconsistent)?;
        Ok(plan)
    }

    /// The value of every position variable under `plan`, in order.
    pub fn literals(&self, plan: &Plan) -> Vec<Lit> {
        let on = |(day, planned)| {
            self.on(day).map(move |(position, there)| there.var().is(position == planned))
        };
        plan.iter().flat_map(on).collect()
    }
}

pub fn negated(literals: &[Lit]) -> Vec<Lit> {
    literals.iter().map(|&lit| !lit).collect()
}
