//! Writes positions in place of the auxiliary variables that one day's position determines.
//!
//! Such are a rain variable, a bit of a binary code, and most auxiliary variables of an
//! at-most-one. They are found by *probing*: put the cloud in one place, and see what unit
//! propagation concludes.
//!
//! A plan extends to a model of the formula just when it uses only *open* positions, and extends
//! to a model of the rewritten clauses:
//!
//! - Propagation concludes only what holds in every model. So a plan with a model takes no position
//!   that probing refutes, and in that model each determined auxiliary variable has the value that
//!   is written in its place.
//! - Given a model of the rewritten clauses, give each determined auxiliary variable the value that
//!   is written in its place. That is a model of the formula, since no clause was dropped unless it
//!   was true.
//!
//! The second point needs freedom to choose the values of whatever is replaced. A plan leaves no
//! such freedom for its own variables, so **a position variable only ever stands for itself**,
//! even if another day determines it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::clause::{DayClause, Ranks};
use crate::cnf::{Formula, Lit, Propagator, Var};
use crate::limits::Limits;
use crate::problem::Day;
use crate::solver::SolveError;
use crate::source::PositionVariables;

pub struct Probed<'a> {
    places: &'a PositionVariables,
    /// For each day: the positions that unit propagation does not refute.
    pub open: Vec<Ranks>,
    /// Auxiliary variables only.
    determined: FxHashMap<Var, Determined>,
}

enum Determined {
    /// It has this value in every model.
    Always(bool),
    /// It is true just when the day's position is one of these.
    ByDay { day: Day, true_at: Ranks },
}

/// The positions of one day that force an auxiliary variable either way.
struct Forced {
    true_at: Ranks,
    false_at: Ranks,
}

impl<'a> Probed<'a> {
    pub fn new(
        formula: &Formula,
        places: &'a PositionVariables,
        limits: Limits,
    ) -> Result<Probed<'a>, SolveError> {
        let mut propagator =
            Propagator::new(formula, formula.variables().max(places.count()), limits)?;
        let mut probed = Probed { places, open: Vec::new(), determined: FxHashMap::default() };
        for fact in propagator.steps().iter().map(|step| step.lit) {
            if places.is_auxiliary(fact.var()) {
                probed.determined.insert(fact.var(), Determined::Always(fact.is_positive()));
            }
        }
        for day in places.days.iter() {
            limits.check_time()?;
            probed.probe(day, &mut propagator);
        }
        Ok(probed)
    }

    /// Assumes each of the day's positions in turn.
    fn probe(&mut self, day: Day, propagator: &mut Propagator) {
        let places = self.places;
        let mut open = self.no_ranks();
        let mut auxiliaries = FxHashMap::<Var, Forced>::default();
        for (rank, (_, there)) in places.on(day).enumerate() {
            let just_there = places.on(day).map(|(_, lit)| lit.var().is(lit == there));
            let Some(follows) = propagator.suppose(just_there) else { continue };
            open.insert(rank);
            for lit in follows.into_iter().filter(|lit| places.is_auxiliary(lit.var())) {
                let forced = auxiliaries.entry(lit.var()).or_insert_with(|| Forced {
                    true_at: self.no_ranks(),
                    false_at: self.no_ranks(),
                });
                if lit.is_positive() {
                    forced.true_at.insert(rank);
                } else {
                    forced.false_at.insert(rank);
                }
            }
        }

        for (auxiliary, Forced { true_at, false_at }) in auxiliaries {
            let every_position_forces_it = &true_at | &false_at == open;
            if every_position_forces_it {
                // Where two days determine it, the first replaces it, and its clauses then relate
                // the two.
                self.determined.entry(auxiliary).or_insert(Determined::ByDay { day, true_at });
            }
        }
        self.open.push(open);
    }

    /// The clause with positions in place of determined auxiliary variables. `None` if every plan
    /// of open positions satisfies it.
    pub fn rewrite(&self, literals: &[Lit]) -> Option<DayClause> {
        let mut days = BTreeMap::<Day, Ranks>::new();
        let mut auxiliaries = Vec::new();
        for &lit in literals {
            // A position variable is true just at its own position.
            if let Some((day, rank)) = self.places.day_and_rank(lit.var()) {
                let so_far = days.entry(day).or_insert_with(|| self.no_ranks());
                self.add_positions(so_far, day, |other| (other == rank) == lit.is_positive());
                continue;
            }
            match self.determined.get(&lit.var()) {
                None => auxiliaries.push(lit),
                Some(&Determined::Always(value)) if value == lit.is_positive() => return None,
                Some(Determined::Always(_)) => {}
                Some(Determined::ByDay { day, true_at }) => {
                    let so_far = days.entry(*day).or_insert_with(|| self.no_ranks());
                    self.add_positions(so_far, *day, |rank| true_at[rank] == lit.is_positive());
                }
            }
        }
        DayClause::new(days, auxiliaries).unless_always_true(&self.open)
    }

    /// Adds the day's open positions at which a literal holds.
    fn add_positions(&self, ranks: &mut Ranks, day: Day, holds_at: impl Fn(usize) -> bool) {
        ranks.extend(self.open[day.index()].ones().filter(|&rank| holds_at(rank)));
    }

    fn no_ranks(&self) -> Ranks {
        Ranks::with_capacity(self.places.positions.len())
    }
}
