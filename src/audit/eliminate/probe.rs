//! Finds the helpers that one day's position settles, and writes positions in their place.
//!
//! Such are a rain variable, a bit of a binary code, and most helpers of an at-most-one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clause::{Clause, Ranks};
use crate::audit::places::Places;
use crate::cnf::{Formula, Lit, Propagator, Var};
use crate::problem::Day;
use crate::solver::{Deadline, SolveError};

pub struct Probed {
    /// By day: the positions that unit propagation does not refute.
    pub open: Vec<Ranks>,
    /// By variable: the day that settles it, and the positions at which it is true.
    settled: Vec<Option<(Day, Ranks)>>,
}

impl Probed {
    /// Puts the cloud in each place in turn, and sees what follows.
    pub fn new(
        formula: &Formula,
        places: &Places,
        deadline: Deadline,
    ) -> Result<Probed, SolveError> {
        let variables = formula.variables().max(places.count());
        let mut propagator = Propagator::new(formula, variables);
        let mut probed = Probed { open: Vec::new(), settled: vec![None; variables] };
        for day in places.days.iter() {
            deadline.check()?;
            // By variable: the positions that make it false, and those that make it true.
            let (mut open, mut forced) =
                (Ranks::default(), FxHashMap::<Var, [Ranks; 2]>::default());
            for (rank, (_, there)) in places.on(day).enumerate() {
                let just_there = places.on(day).map(|(_, lit)| lit.var().is(lit == there));
                let Some(follows) = propagator.suppose(just_there) else { continue };
                open.insert(rank);
                for lit in follows {
                    forced.entry(lit.var()).or_default()[usize::from(lit.is_positive())]
                        .insert(rank);
                }
            }
            for (var, [when_false, when_true]) in forced {
                if when_false.or(when_true) == open {
                    probed.settled[var.index()].get_or_insert((day, when_true));
                }
            }
            probed.open.push(open);
        }
        for lit in propagator.steps().iter().map(|step| step.lit) {
            let when_true = if lit.is_positive() { probed.open[0] } else { Ranks::default() };
            probed.settled[lit.var().index()] = Some((Day::FIRST, when_true));
        }
        Ok(probed)
    }

    /// `None` if every plan that keeps to the open positions satisfies it.
    pub fn clause(&self, literals: &[Lit]) -> Option<Clause> {
        let (mut sets, mut helpers) = (Vec::new(), Vec::new());
        for &lit in literals {
            match self.settled[lit.var().index()] {
                Some((day, ranks)) if lit.is_positive() => sets.push((day, ranks)),
                Some((day, ranks)) => sets.push((day, self.open[day.index()].without(ranks))),
                None => helpers.push(lit),
            }
        }
        let sets = sets.into_iter().filter(|(_, ranks)| !ranks.is_empty()).sorted().rev();
        let days = sets.coalesce(|one, other| match one.0 == other.0 {
            true => Ok((one.0, one.1.or(other.1))),
            false => Err((one, other)),
        });
        let helpers = helpers.into_iter().sorted().dedup().collect();
        Clause { days: days.collect(), helpers }.unless_always_true(&self.open)
    }
}
