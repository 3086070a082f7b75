//! Spells out how a lemma follows from earlier steps.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Ground, Step};
use crate::cnf::Lit;

/// Supposes `clause` false, and propagates through the `premises` in their order. Of the clause
/// and the chain, only what the conflict needs is kept.
pub fn derive(clause: &[Lit], premises: &[usize], steps: &[Step]) -> Option<Step> {
    // By false literal: the step that made it so, unless it is supposed.
    let mut falsified: FxHashMap<Lit, Option<usize>> =
        clause.iter().map(|&lit| (lit, None)).collect();
    let broken = *premises.iter().find(|&&premise| {
        let open =
            steps[premise].clause.iter().filter(|lit| !falsified.contains_key(lit)).collect_vec();
        if let [&forced] = open[..] {
            falsified.entry(!forced).or_insert(Some(premise));
        }
        open.is_empty()
    })?;

    // Depth first, so that each deduction comes just after those that it rests on.
    let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
    let mut path = vec![(broken, None, steps[broken].clause.iter())];
    while let Some((premise, forced, rest)) = path.last_mut() {
        match rest.find(|&&lit| Some(lit) != *forced && seen.insert(lit)) {
            Some(&lit) => {
                path.extend(falsified[&lit].map(|by| (by, Some(!lit), steps[by].clause.iter())))
            }
            None => {
                chain.extend(forced.map(|forced| (*premise, forced)));
                path.pop();
            }
        }
    }
    let is_supposed = |lit: &Lit| seen.contains(lit);
    let clause = clause.iter().copied().filter(is_supposed).collect();
    Some(Step { clause, ground: Ground::Lemma { chain, broken } })
}
