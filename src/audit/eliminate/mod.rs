//! Takes the auxiliary variables out of a formula. What is left allows the same plans.
//!
//! `probe` replaces the auxiliary variables that one day determines, and `resolve` takes out the
//! others. Each says why it keeps the set of plans the same.

mod clause;
mod probe;
mod resolve;

use std::collections::{BTreeMap, BTreeSet};

use self::clause::{DayClause, DayPositions};
use self::probe::Probed;
use self::resolve::Pool;
use crate::cnf::{Formula, Lit};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::SolveError;
use crate::source::PositionVariables;

/// Clauses over positions alone. Every plan that extends to a model satisfies them.
pub struct Eliminated {
    clauses: BTreeSet<DayClause>,
    /// Whether every plan that satisfies them also extends to a model.
    pub is_whole: bool,
}

/// What it takes for a plan to falsify one clause.
pub struct NegatedClause {
    pub latest_day: Day,
    pub literals: Vec<Lit>,
}

impl Eliminated {
    /// In the order of their latest days.
    pub fn negated_clauses(
        &self,
        places: &PositionVariables,
    ) -> impl Iterator<Item = NegatedClause> {
        self.clauses.iter().map(|clause| {
            let mut literals = Vec::new();
            for DayPositions { day, ranks } in &clause.days {
                literals.extend(ranks.ones().map(|rank| !places.at(*day, rank)));
            }
            let latest_day = clause.days.first().map_or(Day::FIRST, |latest| latest.day);
            NegatedClause { latest_day, literals }
        })
    }
}

/// The budget of work is for resolution. Once it is spent, the result is not whole.
pub fn eliminate(
    formula: &Formula,
    places: &PositionVariables,
    limits: Limits,
) -> Result<Eliminated, SolveError> {
    let probed = Probed::new(formula, places, limits)?;
    if probed.open.iter().any(|open| open.is_clear()) {
        // Some day has no position left, so no plan extends: that is the empty clause.
        return Ok(Eliminated { clauses: BTreeSet::from([DayClause::default()]), is_whole: true });
    }

    let mut pool = Pool::new(&probed.open, formula.variables(), limits);
    // All the other clauses apply only to plans that use only open positions.
    for (day, open) in places.days.iter().zip(&probed.open) {
        pool.add(DayClause::new(BTreeMap::from([(day, open.clone())]), Vec::new()));
    }
    for (index, clause) in formula.clauses().enumerate() {
        limits.check_time_at(index)?;
        if let Some(rewritten) = probed.rewrite(clause) {
            pool.add(rewritten);
        }
    }

    let is_whole = match pool.resolve_all() {
        Ok(()) => true,
        Err(SolveError::OutOfWork) => false,
        Err(error) => return Err(error),
    };
    Ok(Eliminated { clauses: pool.without_auxiliaries, is_whole })
}
