//! Asks a long formula many questions, each about a few days, in time linear in the days.
//!
//! What some of the clauses rule out, the whole formula rules out. So a question goes first to the
//! clauses of the days near it. Where those leave it open, it goes to ever more days, and at last
//! to the whole formula, which alone can answer yes.
//!
//! A question thus costs in proportion to the days that its answer depends on, and not to the
//! calendar. Each solver serves the questions of many days in a row.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::statement::negated;
use crate::cnf::{Assignment, Formula, Lit, Renumbering};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::{Engine, SolveError};
use crate::source::PositionVariables;

// These affect only the speed, and any factor above 1 keeps it linear.
/// How many times wider each neighbourhood is than the one before.
const WIDENING: usize = 4;
/// A solver serves the questions of this many times its margin, so that much of what it holds is
/// not margin.
const DAYS_SERVED: usize = 3;
/// To add a clause costs varisat as much as an easy question.
const WORK_WORTH_A_LEMMA: usize = 1 << 10;

pub struct Nearby<'a> {
    formula: &'a Formula,
    position_variables: usize,
    /// The indices of each day's clauses.
    by_day: Vec<Vec<usize>>,
    /// By day: for each question that was answered no, its negation. At the edge of a neighbourhood,
    /// these stand in for the clauses of earlier days.
    lemmas: Vec<Formula>,
    budget: &'a Budget,
    limits: Limits,
    /// Narrowest first.
    neighbourhoods: Vec<Neighbourhood>,
    whole: Option<Engine<'static>>,
}

/// A solver for the questions of some days, with variables of its own so that it stays small.
pub struct Neighbourhood {
    /// How many more days it holds on either side.
    margin: usize,
    /// The indices of the days whose questions it takes.
    days_served: Range<usize>,
    clauses: Formula,
    engine: Engine<'static>,
    renumbering: Renumbering,
}

impl Neighbourhood {
    /// The literals that are true in its latest model, in the formula's numbering.
    pub fn model(&self) -> FxHashSet<Lit> {
        let model = self.engine.model(self.renumbering.pairs().len());
        self.renumbering.pairs().map(|(old, new)| old.is(model.holds(new))).collect()
    }
}

impl<'a> Nearby<'a> {
    /// `days` has a day for each clause. `margin`, 1 or more, is how many days on either side of a
    /// question are tried first. A short calendar has no neighbourhood, unless one `is_for_repairs`.
    pub fn new(
        formula: &'a Formula,
        days: &[Day],
        position_vars: &PositionVariables,
        margin: usize,
        is_for_repairs: bool,
        budget: &'a Budget,
        limits: Limits,
    ) -> Self {
        let margins = std::iter::successors(Some(margin), |margin| Some(WIDENING * margin));
        let is_of_use = |&wider: &usize| {
            let is_a_part = DAYS_SERVED * wider < position_vars.days.count();
            is_a_part || (is_for_repairs && wider == margin)
        };
        let neighbourhoods = margins
            .take_while(is_of_use)
            .map(|margin| Neighbourhood {
                margin,
                days_served: 0..0,
                clauses: Formula::default(),
                engine: Engine::new(budget.limit(limits)),
                renumbering: Renumbering::default(),
            })
            .collect();
        // A poor choice of a clause's day costs time, but never changes an answer.
        let mut by_day = vec![Vec::new(); position_vars.days.count()];
        for (index, day) in days.iter().enumerate() {
            by_day[day.index()].push(index);
        }
        Nearby {
            formula,
            position_variables: position_vars.count(),
            lemmas: vec![Formula::default(); by_day.len()],
            by_day,
            budget,
            limits,
            neighbourhoods,
            whole: None,
        }
    }

    /// The position variables of a model in which all the `literals` hold, if there is one. The
    /// questions should come in the order of their days.
    ///
    /// `is_enough` is called with each neighbourhood that has such a model. If it returns true, the
    /// question is dropped, and the result is `None` too.
    pub fn model(
        &mut self,
        day: Day,
        literals: &[Lit],
        mut is_enough: impl FnMut(&Neighbourhood) -> Result<bool, SolveError>,
    ) -> Result<Option<Assignment>, SolveError> {
        for level in 0..self.neighbourhoods.len() {
            if !self.neighbourhoods[level].days_served.contains(&day.index()) {
                self.move_to(day, level)?;
            }
            let near = &mut self.neighbourhoods[level];
            let renumbered = near.renumbering.clause(literals);
            if !self.budget.solve(&mut near.engine, &renumbered)? {
                // The solver keeps an answer that took work, for the same question on other days.
                if near.engine.latest_work > WORK_WORTH_A_LEMMA {
                    near.engine.add(&negated(&renumbered))?;
                }
                self.lemmas[day.index()].push(&negated(literals));
                return Ok(None);
            }
            if is_enough(near)? {
                return Ok(None);
            }
        }
        let whole = match &mut self.whole {
            Some(whole) => whole,
            unloaded => unloaded.insert(self.budget.load(self.formula, self.limits)?),
        };
        if self.budget.solve(whole, literals)? {
            return Ok(Some(whole.model(self.position_variables)));
        }
        self.lemmas[day.index()].push(&negated(literals));
        Ok(None)
    }

    fn move_to(&mut self, first: Day, level: usize) -> Result<(), SolveError> {
        let near = &mut self.neighbourhoods[level];
        let margin = near.margin;
        let served = first.index()..first.index() + DAYS_SERVED * margin;
        let held = served.start.saturating_sub(margin)..self.by_day.len().min(served.end + margin);
        let (mut clauses, mut renumbering) = (Formula::default(), Renumbering::default());
        let given = self.by_day[held.clone()].iter().flatten().map(|&it| self.formula.clause(it));
        for clause in given.chain(self.lemmas[held].iter().flat_map(Formula::clauses)) {
            clauses.push(&renumbering.clause(clause));
        }
        // Where a calendar repeats, the renumbered clauses do too, and all that was learned holds.
        if clauses != near.clauses {
            near.engine = self.budget.load(&clauses, self.limits)?;
            near.clauses = clauses;
        }
        (near.days_served, near.renumbering) = (served, renumbering);
        Ok(())
    }
}
