//! How much unit propagation sees on a formula, against all that there is to see.
//!
//! `walks` draws prefixes of plans, and has the solver find what is true of them. This file assumes
//! the same prefixes in a formula, and counts how much of that propagation alone finds.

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
    pub dead_ends: usize,
    /// On which propagation reaches a conflict.
    pub dead_ends_seen: usize,
    /// Over the prefixes that extend to a plan: the later positions that no legal plan takes.
    pub dead_positions: usize,
    /// Which propagation rules out.
    pub dead_positions_seen: usize,
    /// The dead ends that it does not see, shortest first.
    pub missed: Vec<Vec<Position>>,
}

impl Strength {
    /// Of the dead positions, if there are any.
    pub fn share_ruled_out(&self) -> Option<f64> {
        (self.dead_positions > 0)
            .then(|| self.dead_positions_seen as f64 / self.dead_positions as f64)
    }
}

/// A formula that propagates something false is wrong, and has no strength to measure.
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

/// One literal for each day of the prefix.
fn position_vars(span: &Span, prefix: &[Position]) -> Vec<Lit> {
    span.days.iter().zip(prefix).map(|(day, &position)| span.at(day, position)).collect()
}
