//! Measures the propagation strength of a formula. A partial plan has consequences for the later
//! days, and the strength says how many of those consequences are found by unit propagation.
//!
//! A *prefix* is a plan for the first days. A *dead end* is a prefix that breaks no rule so far,
//! but cannot be extended to a legal plan. For a prefix that can be extended, a *dead position* is
//! a position on a later day that none of its legal extensions uses.
//!
//! `walks` draws random prefixes, and uses the SAT solver to find the dead ends and dead positions.
//! For each prefix, this file then sets the prefix's position variables to true in the formula
//! under study. It counts how many of the dead ends and dead positions are found by unit
//! propagation alone.

#[cfg(test)]
mod tests;
mod walks;

pub use walks::Samples;

use crate::backend::{NoVerdict, user_formula::FormulaFault};
use crate::cnf::{Lit, Propagator};
use crate::encoding::Span;
use crate::limits::Limits;
use crate::problem::Position;
use crate::source::Instance;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Strength {
    /// The number of dead ends that were tried.
    pub dead_ends: usize,
    /// The number of dead ends on which propagation reaches a conflict.
    pub dead_ends_seen: usize,
    /// The number of dead positions, summed over the sampled prefixes that can be extended.
    pub dead_positions: usize,
    /// The number of those dead positions that propagation rules out.
    pub dead_positions_seen: usize,
    /// The dead ends on which propagation reaches no conflict, with the shortest first.
    pub missed: Vec<Vec<Position>>,
}

impl Strength {
    /// Returns the share of the dead positions that propagation rules out, or `None` if there are
    /// no dead positions.
    pub fn share_ruled_out(&self) -> Option<f64> {
        (self.dead_positions > 0)
            .then(|| self.dead_positions_seen as f64 / self.dead_positions as f64)
    }
}

/// Measures the formula on `samples`. This fails if propagation rules out something that a legal
/// plan uses, because the formula is then wrong.
pub fn measure(
    span: &Span,
    instance: &Instance,
    samples: &Samples,
    limits: Limits,
) -> Result<Strength, NoVerdict> {
    let formula = instance.formula(span, limits)?;
    let variables = formula.variables().max(span.position_variables());
    let mut propagator = Propagator::new(&formula, variables, limits)?;
    let mut strength = Strength { dead_ends: samples.dead_ends.len(), ..Strength::default() };

    for dead_end in &samples.dead_ends {
        limits.check_time()?;
        if propagator.suppose(position_vars(span, dead_end)).is_none() {
            strength.dead_ends_seen += 1;
        } else {
            strength.missed.push(dead_end.clone());
        }
    }
    strength.missed.sort_by_key(Vec::len);

    for sample in &samples.feasible_prefixes {
        limits.check_time()?;
        let follows = propagator
            .suppose(position_vars(span, &sample.prefix))
            .ok_or(FormulaFault::PropagatesTooMuch)?;
        let mut known = propagator.values().clone();
        follows.into_iter().for_each(|lit| known.set(lit));
        if sample.live.iter().any(|&at| known.holds(!at)) {
            return Err(FormulaFault::PropagatesTooMuch.into());
        }
        strength.dead_positions += sample.dead.len();
        strength.dead_positions_seen += sample.dead.iter().filter(|&&at| known.holds(!at)).count();
    }
    Ok(strength)
}

/// Returns, for each day of `prefix`, the variable that says that the cloud is at the prefix's
/// position on that day.
fn position_vars(span: &Span, prefix: &[Position]) -> Vec<Lit> {
    span.days.iter().zip(prefix).map(|(day, &position)| span.at(day, position)).collect()
}
