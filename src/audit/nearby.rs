//! Asks a long formula many questions, each about a few days, in time linear in the days.
//!
//! What some of the clauses rule out, the whole formula rules out. So a question goes first to the
//! clauses of the days near it. Where those leave it open, it goes to ever more days, and at last
//! to the whole formula, which alone can answer yes.
//!
//! A question thus costs in proportion to the days that its answer depends on, and not to the
//! calendar. Each solver serves the questions of many days in a row.

use std::ops::Range;

use crate::cnf::{Assignment, Formula, Lit, Renumbering};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::{Engine, SolveError};
use crate::source::{PositionVariables, days_of_clauses};

// These two affect only the speed, and any factor above 1 keeps it linear.
/// How many times wider each neighbourhood is than the one before.
const WIDENING: usize = 4;
/// A solver serves the questions of this many times its margin, so that most of what it holds is
/// not margin.
const DAYS_SERVED: usize = 4;

pub struct Nearby<'a> {
    formula: &'a Formula,
    position_variables: usize,
    /// The indices of each day's clauses.
    by_day: Vec<Vec<usize>>,
    limits: Limits,
    /// Narrowest first.
    neighbourhoods: Vec<Neighbourhood>,
    whole: Option<Engine<'static>>,
}

/// A solver for the questions of some days, with variables of its own so that it stays small.
struct Neighbourhood {
    /// How many more days it holds on either side.
    margin: usize,
    /// Indexed by index.
    days_served: Range<usize>,
    engine: Engine<'static>,
    renumbering: Renumbering,
}

impl<'a> Nearby<'a> {
    /// `margin`, 1 or more, is how many days on either side of a question are tried first.
    pub fn new(
        formula: &'a Formula,
        places: &PositionVariables,
        margin: usize,
        limits: Limits,
    ) -> Self {
        let margins = std::iter::successors(Some(margin), |margin| Some(WIDENING * margin));
        let narrower_than_the_whole = |margin: &usize| DAYS_SERVED * margin < places.days.count();
        let neighbourhoods = margins
            .take_while(narrower_than_the_whole)
            .map(|margin| Neighbourhood::empty(margin, 0..0, limits))
            .collect();
        // A poor choice of a clause's day costs time, but never changes an answer.
        let mut by_day = vec![Vec::new(); places.days.count()];
        for (index, day) in days_of_clauses(formula, places).into_iter().enumerate() {
            by_day[day.index()].push(index);
        }
        Nearby {
            formula,
            position_variables: places.count(),
            by_day,
            limits,
            neighbourhoods,
            whole: None,
        }
    }

    /// The position variables of a model in which all the `literals` hold, if there is one. The
    /// questions should come in the order of their days.
    pub fn model(&mut self, day: Day, literals: &[Lit]) -> Result<Option<Assignment>, SolveError> {
        for level in 0..self.neighbourhoods.len() {
            if !self.neighbourhoods[level].days_served.contains(&day.index()) {
                self.neighbourhoods[level] = self.load(day, self.neighbourhoods[level].margin)?;
            }
            let near = &mut self.neighbourhoods[level];
            let renumbered = near.renumbering.clause(literals);
            if !near.engine.solve(&renumbered)? {
                return Ok(None);
            }
        }
        let whole = match &mut self.whole {
            Some(whole) => whole,
            unloaded => unloaded.insert(Engine::holding(self.formula, self.limits)?),
        };
        let has_a_model = whole.solve(literals)?;
        Ok(has_a_model.then(|| whole.model(self.position_variables)))
    }

    fn load(&self, first: Day, margin: usize) -> Result<Neighbourhood, SolveError> {
        let served = first.index()..first.index() + DAYS_SERVED * margin;
        let held = served.start.saturating_sub(margin)..self.by_day.len().min(served.end + margin);
        let mut near = Neighbourhood::empty(margin, served, self.limits);
        for &index in self.by_day[held].iter().flatten() {
            let clause = near.renumbering.clause(self.formula.clause(index));
            near.engine.add(&clause)?;
        }
        Ok(near)
    }
}

impl Neighbourhood {
    fn empty(margin: usize, days_served: Range<usize>, limits: Limits) -> Neighbourhood {
        let engine = Engine::new(limits);
        Neighbourhood { margin, days_served, engine, renumbering: Renumbering::default() }
    }
}
