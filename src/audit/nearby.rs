//! Answers many queries about the formula of a long calendar. The total time is about linear in the
//! number of days.
//!
//! A *query* asks whether the formula has a model in which some literals are true. The literals are
//! about a few days. If a subset of the clauses has no such model, the whole formula has none
//! either. So a query goes first to a *neighbourhood*: a solver that holds only the clauses of the
//! days near the query's day. If that solver finds a model, the query goes to wider neighbourhoods,
//! and at last to the whole formula. Only the whole formula can show that the answer is yes.
//!
//! The cost of a query thus depends on how many days its answer involves, and not on the length of
//! the calendar. Each neighbourhood is reused for the queries of many days in a row.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::by_blocks::{ByBlocks, Found};
use super::statement::negated;
use crate::cnf::{Assignment, Formula, Lit, Renumbering};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::{Engine, SolveError};
use crate::source::PositionVariables;

// These constants affect only the speed.
/// Each neighbourhood is this many times as wide as the one before. Any factor above 1 keeps the
/// time linear.
const WIDENING: usize = 4;
/// A neighbourhood answers the queries of some days in a row. It also holds the clauses of a
/// *margin* of days before and after those days. The number of days whose queries it answers is
/// this factor times the margin, so most of the days that it holds are not in the margin.
const DAYS_SERVED_PER_MARGIN: usize = 3;
/// When refuting a query takes more work than this, the query's negation is added to the solver as
/// a clause. Adding a clause costs varisat as much as refuting an easy query again.
const WORK_WORTH_A_LEMMA: usize = 1 << 10;
/// A query goes to this many neighbourhoods before the search by blocks (`by_blocks.rs`) is tried.
/// If there are fewer neighbourhoods, the query goes to all of them first.
const NEIGHBOURHOODS_BEFORE_BLOCKS: usize = 2;

/// A formula, with the solvers that answer queries about it.
pub struct Nearby<'a> {
    formula: &'a Formula,
    position_variables: usize,
    /// The indices of each day's clauses.
    by_day: Vec<Vec<usize>>,
    /// For each day, a clause for each query that is known to have no model. The clause says that
    /// the query's literals are not all true. A new neighbourhood gets these clauses too. They give
    /// it some consequences of the clauses of earlier days, which the neighbourhood does not hold.
    lemmas: Vec<Formula>,
    budget: &'a Budget,
    limits: Limits,
    /// The neighbourhoods, from the narrowest to the widest.
    neighbourhoods: Vec<Neighbourhood>,
    /// The margin of the narrowest neighbourhood.
    margin: usize,
    /// The search by blocks reads the whole formula, so only one query gets that search.
    has_tried_blocks: bool,
    /// A solver that holds the whole formula. It is created when a query first needs it.
    whole: Option<Engine<'static>>,
}

/// A solver that holds the clauses of some days. Its variables are renumbered, so that the solver's
/// tables stay small.
pub struct Neighbourhood {
    /// The number of days that the solver holds before and after `days_served`.
    margin: usize,
    /// The indices of the days whose queries go to this solver.
    days_served: Range<usize>,
    clauses: Formula,
    engine: Engine<'static>,
    renumbering: Renumbering,
}

impl Neighbourhood {
    /// Returns the literals that are true in the solver's latest model, in the formula's own
    /// numbering.
    pub fn model(&self) -> FxHashSet<Lit> {
        true_literals(&self.engine, &self.renumbering)
    }
}

/// The literals that are true in the latest model of `solver`, whose clauses were renumbered by
/// `renumbering`. The literals have their original numbers.
pub fn true_literals(solver: &Engine, renumbering: &Renumbering) -> FxHashSet<Lit> {
    let model = solver.model(renumbering.pairs().len());
    renumbering.pairs().map(|(old, new)| old.is(model.holds(new))).collect()
}

/// Returns the indices of each day's clauses, given the day of each clause.
pub fn clauses_by_day(days: &[Day], position_vars: &PositionVariables) -> Vec<Vec<usize>> {
    let mut by_day = vec![Vec::new(); position_vars.days.count()];
    for (index, day) in days.iter().enumerate() {
        by_day[day.index()].push(index);
    }
    by_day
}

impl<'a> Nearby<'a> {
    /// `days` has the day of each clause. `margin` is the margin of the narrowest neighbourhood,
    /// and is 1 or more.
    ///
    /// A neighbourhood that would answer the queries of all the days is left out, because it is no
    /// faster than the whole formula. But if `is_for_repairs` is true, the narrowest neighbourhood
    /// is always kept, because the caller needs that neighbourhood's models for
    /// `witness/repair.rs`.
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
            let is_a_part = DAYS_SERVED_PER_MARGIN * wider < position_vars.days.count();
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
        let by_day = clauses_by_day(days, position_vars);
        Nearby {
            formula,
            position_variables: position_vars.count(),
            lemmas: vec![Formula::default(); by_day.len()],
            by_day,
            budget,
            limits,
            neighbourhoods,
            margin,
            has_tried_blocks: false,
            whole: None,
        }
    }

    /// Returns a model in which all the `literals` are true, or `None` if the formula has no such
    /// model. The returned model may omit the auxiliary variables. It may also omit a position
    /// variable that occurs in no clause. For speed, queries should come in the order of their
    /// days.
    ///
    /// `is_enough` is called with each neighbourhood that has such a model. If `is_enough` returns
    /// true, the query is dropped, and the result is also `None`.
    pub fn model(
        &mut self,
        day: Day,
        literals: &[Lit],
        mut is_enough: impl FnMut(&Neighbourhood) -> Result<bool, SolveError>,
    ) -> Result<Option<Assignment>, SolveError> {
        let narrow = self.neighbourhoods.len().min(NEIGHBOURHOODS_BEFORE_BLOCKS);
        if self.is_settled_by_neighbourhoods(0..narrow, day, literals, &mut is_enough)? {
            return Ok(None);
        }
        // A query that the narrow neighbourhoods have not refuted probably has a model. The search
        // by blocks is the fastest way to find that model.
        let mut found = self.try_blocks_once(literals)?;
        if let Found::Undecided = found {
            let wide = narrow..self.neighbourhoods.len();
            if self.is_settled_by_neighbourhoods(wide, day, literals, &mut is_enough)? {
                return Ok(None);
            }
            found = self.ask_the_whole(literals)?;
        }
        if let Found::Model(model) = found {
            return Ok(Some(model));
        }
        self.lemmas[day.index()].push(&negated(literals));
        Ok(None)
    }

    /// Asks the neighbourhoods with the indices `levels`. Returns whether one of them refutes the
    /// `literals`, or has a model that `is_enough` accepts.
    fn is_settled_by_neighbourhoods(
        &mut self,
        levels: Range<usize>,
        day: Day,
        literals: &[Lit],
        is_enough: &mut impl FnMut(&Neighbourhood) -> Result<bool, SolveError>,
    ) -> Result<bool, SolveError> {
        for level in levels {
            if !self.neighbourhoods[level].days_served.contains(&day.index()) {
                self.move_to(day, level)?;
            }
            let near = &mut self.neighbourhoods[level];
            let renumbered = near.renumbering.clause(literals);
            if !self.budget.solve(&mut near.engine, &renumbered)? {
                // If later days have the same clauses after renumbering, this solver is reused for
                // those days, and gets the same renumbered query again. The added clause then
                // answers that query at once.
                if near.engine.latest_work > WORK_WORTH_A_LEMMA {
                    near.engine.add(&negated(&renumbered))?;
                }
                self.lemmas[day.index()].push(&negated(literals));
                return Ok(true);
            }
            if is_enough(near)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_blocks_once(&mut self, literals: &[Lit]) -> Result<Found, SolveError> {
        if self.has_tried_blocks {
            return Ok(Found::Undecided);
        }
        self.has_tried_blocks = true;
        let Nearby { formula, ref by_day, margin, limits, budget, .. } = *self;
        ByBlocks { formula, by_day, lookahead: margin, limits }.model_with(literals, budget)
    }

    fn ask_the_whole(&mut self, literals: &[Lit]) -> Result<Found, SolveError> {
        let whole = match &mut self.whole {
            Some(whole) => whole,
            unloaded => unloaded.insert(self.budget.load(self.formula, self.limits)?),
        };
        let has_a_model = self.budget.solve(whole, literals)?;
        Ok(if has_a_model {
            Found::Model(whole.model(self.position_variables))
        } else {
            Found::NoModel
        })
    }

    /// Makes the neighbourhood with the index `level` serve the days from `first` on.
    fn move_to(&mut self, first: Day, level: usize) -> Result<(), SolveError> {
        let near = &mut self.neighbourhoods[level];
        let margin = near.margin;
        let served = first.index()..first.index() + DAYS_SERVED_PER_MARGIN * margin;
        let held = served.start.saturating_sub(margin)..self.by_day.len().min(served.end + margin);
        let (mut clauses, mut renumbering) = (Formula::default(), Renumbering::default());
        let given = self.by_day[held.clone()].iter().flatten().map(|&it| self.formula.clause(it));
        for clause in given.chain(self.lemmas[held].iter().flat_map(Formula::clauses)) {
            clauses.push(&renumbering.clause(clause));
        }
        // If the new days have the same festivals as the old days, the renumbered clauses are often
        // the same as before. The solver is then kept, with all the clauses that it has learned.
        if clauses != near.clauses {
            near.engine = self.budget.load(&clauses, self.limits)?;
            near.clauses = clauses;
        }
        (near.days_served, near.renumbering) = (served, renumbering);
        Ok(())
    }
}
