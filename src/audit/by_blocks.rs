//! Looks for a model of a long formula one block of days at a time, from the first day to the last.
//!
//! One SAT call on the whole formula can take time quadratic in the days. The solver, varisat,
//! derives some unit clauses for each day of the calendar. After each new unit clause, it visits
//! all of its clauses, and chooses the values of the variables again from the start.
//!
//! Here a small solver gets the clauses of one block. It also gets the clauses of a few later days,
//! the *lookahead*, so that it does not choose values that fail soon afterwards. The values of the
//! block's variables are then kept. The invariant is that the kept values satisfy every clause of
//! the days before the current block.
//!
//! If a block has no model even without the kept values, the formula has no model. If only the kept
//! values prevent a model, the block is extended backwards to twice its length, and the values of
//! the added days are chosen again. Each step thus moves the block's end forwards or its start
//! backwards, so the search ends. The search gives up if it needs more than a fixed amount of work
//! for each literal of the formula.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::budget::Budget;
use super::nearby::true_literals;
use crate::cnf::{Assignment, Formula, Lit, Propagator, Renumbering, Var};
use crate::limits::Limits;
use crate::solver::SolveError;

/// A new block is this many times as long as the lookahead. The factor affects only the speed.
const BLOCK_PER_LOOKAHEAD: usize = 3;
/// The search gives up after this much work for each literal of the formula.
const WORK_PER_LITERAL: usize = 32;

/// The result of the search.
#[derive(Debug)]
pub enum Found {
    /// A variable that this model leaves unassigned may take either value.
    Model(Assignment),
    NoModel,
    /// The search gave up, or the calendar is too short for blocks. The caller should give the
    /// whole formula to one solver.
    Undecided,
}

/// A formula whose clauses are grouped by day.
pub struct ByBlocks<'a> {
    pub formula: &'a Formula,
    /// The indices of each day's clauses. Every clause must be listed under some day.
    pub by_day: &'a [Vec<usize>],
    /// A block's solver also gets the clauses of this many days after the block. The value is 1 or
    /// more.
    pub lookahead: usize,
    pub limits: Limits,
}

impl ByBlocks<'_> {
    /// Looks for a model in which all the `literals` are true.
    pub fn model_with(&self, literals: &[Lit], budget: &Budget) -> Result<Found, SolveError> {
        if self.by_day.len() <= self.block_days() + self.lookahead {
            return Ok(Found::Undecided);
        }
        let most_work = WORK_PER_LITERAL * self.formula.literal_count();
        let found = budget.try_within(most_work, |part| self.search(literals, part))?;
        Ok(found.unwrap_or(Found::Undecided))
    }

    fn block_days(&self) -> usize {
        BLOCK_PER_LOOKAHEAD * self.lookahead
    }

    fn search(&self, literals: &[Lit], budget: &Budget) -> Result<Found, SolveError> {
        let Some(implied) = self.implied_by(literals, budget)? else { return Ok(Found::NoModel) };
        let mut kept = implied.clone();
        // For each day, this lists the variables whose values were kept for that day's clauses.
        let mut kept_for: Vec<Vec<Var>> = Vec::new();
        let mut block = 0..self.block_days();
        while block.start < self.by_day.len() {
            let with_lookahead = block.start..block.end + self.lookahead;
            if let Some(chosen) = self.satisfy(with_lookahead.clone(), &kept, budget)? {
                for day in block.clone() {
                    kept_for.push(keep(self.clauses_of(day..day + 1), &chosen, &mut kept));
                }
                block = block.end..block.end + self.block_days();
            } else if block.start == 0 || self.satisfy(with_lookahead, &implied, budget)?.is_none()
            {
                return Ok(Found::NoModel);
            } else {
                block.start = block.start.saturating_sub(block.len());
                kept_for.drain(block.start..).flatten().for_each(|var| kept.unset(var));
            }
        }
        Ok(Found::Model(kept))
    }

    /// The values that unit propagation finds from the `literals`, or `None` after a conflict.
    fn implied_by(
        &self,
        literals: &[Lit],
        budget: &Budget,
    ) -> Result<Option<Assignment>, SolveError> {
        budget.spend(self.formula.literal_count())?;
        let highest = literals.iter().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
        let variables = self.formula.variables().max(highest);
        let mut propagator = Propagator::new(self.formula, variables, self.limits)?;
        for &lit in literals {
            propagator.add(&[lit]);
        }
        Ok(propagator.conflict().is_none().then(|| propagator.values().clone()))
    }

    /// The clauses of the days with these indices. Days past the calendar's end have no clauses.
    fn clauses_of(&self, days: Range<usize>) -> impl Iterator<Item = &[Lit]> {
        let indices = days.filter_map(|day| self.by_day.get(day)).flatten();
        indices.map(|&index| self.formula.clause(index))
    }

    /// Returns literals that, together with the `known` values, satisfy the clauses of the `days`.
    /// Returns `None` if there are no such literals.
    fn satisfy(
        &self,
        days: Range<usize>,
        known: &Assignment,
        budget: &Budget,
    ) -> Result<Option<FxHashSet<Lit>>, SolveError> {
        self.limits.check_time()?;
        let (mut remainder, mut renumbering) = (Formula::default(), Renumbering::default());
        for clause in self.clauses_of(days) {
            if clause.iter().any(|&lit| known.holds(lit)) {
                continue;
            }
            let unassigned = clause.iter().filter(|&&lit| known.value(lit).is_none());
            let unassigned = unassigned.map(|&lit| renumbering.lit(lit)).collect_vec();
            if unassigned.is_empty() {
                return Ok(None);
            }
            remainder.push(&unassigned);
        }
        let mut solver = budget.load(&remainder, self.limits)?;
        let has_a_model = budget.solve(&mut solver, &[])?;
        Ok(has_a_model.then(|| true_literals(&solver, &renumbering)))
    }
}

/// Adds to `kept` the `chosen` value of each unassigned variable in the `clauses`, and returns
/// those variables.
fn keep<'a>(
    clauses: impl Iterator<Item = &'a [Lit]>,
    chosen: &FxHashSet<Lit>,
    kept: &mut Assignment,
) -> Vec<Var> {
    let mut added = Vec::new();
    for &lit in clauses.flatten() {
        if kept.value(lit).is_none() {
            kept.set(if chosen.contains(&lit) { lit } else { !lit });
            added.push(lit.var());
        }
    }
    added
}
