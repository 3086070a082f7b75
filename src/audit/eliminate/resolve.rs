//! Davis–Putnam elimination: resolves each auxiliary variable away, cheapest first.
//!
//! The clauses with an auxiliary variable h are A ∨ h for some A's, and B ∨ ¬h for some B's. They
//! are replaced by every A ∨ B. If some value of h satisfies the old clauses, then all the A's hold
//! or all the B's do, and so every A ∨ B. And if every A ∨ B holds, then either all the A's hold
//! and h can be false, or one fails, so that all the B's hold and h can be true.
//!
//! So after each step the same plans extend to a model. Each step takes an auxiliary variable out
//! for good, and brings none in, so there is an end.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use itertools::{Itertools, iproduct};

use super::clause::{DayClause, Effect, Ranks};
use crate::cnf::{Lit, Var};
use crate::limits::Limits;
use crate::solver::SolveError;

/// No auxiliary variable may have more resolvents than this, which bounds the memory.
const MOST_RESOLVENTS: usize = 100_000;

pub struct Pool<'a> {
    open: &'a [Ranks],
    /// One that has been resolved away is left empty.
    with_auxiliaries: Vec<DayClause>,
    /// For each literal: the indices of its clauses.
    containing: Vec<BTreeSet<usize>>,
    /// Each auxiliary variable is here with its present cost, and maybe with earlier ones.
    cheapest: BinaryHeap<Reverse<(isize, Var)>>,
    pub without_auxiliaries: BTreeSet<DayClause>,
    /// Work is counted in pairs of clauses compared or resolved.
    limits: Limits,
}

impl<'a> Pool<'a> {
    pub fn new(open: &'a [Ranks], variables: usize, limits: Limits) -> Pool<'a> {
        Pool {
            open,
            with_auxiliaries: Vec::new(),
            containing: vec![BTreeSet::new(); 2 * variables],
            cheapest: BinaryHeap::new(),
            without_auxiliaries: BTreeSet::new(),
            limits,
        }
    }

    pub fn add(&mut self, clause: DayClause) {
        if clause.auxiliaries.is_empty() {
            self.without_auxiliaries.insert(clause);
            return;
        }
        for lit in &clause.auxiliaries {
            self.containing[lit.index()].insert(self.with_auxiliaries.len());
        }
        self.with_auxiliaries.push(clause);
    }

    /// On an error, the clauses without auxiliary variables still follow from those that were
    /// added.
    pub fn resolve_all(&mut self) -> Result<(), SolveError> {
        for index in 0..self.containing.len() / 2 {
            self.queue(Var::from_index(index));
        }
        while let Some(Reverse((cost, auxiliary))) = self.cheapest.pop() {
            self.limits.check_time()?;
            let is_out_of_date = cost != self.cost(auxiliary);
            if !is_out_of_date {
                self.resolve_away(auxiliary)?;
            }
        }
        // A clause that the queue had missed would go unchecked, and make the result wrong.
        let an_auxiliary_is_left =
            self.with_auxiliaries.iter().any(|clause| !clause.auxiliaries.is_empty());
        if an_auxiliary_is_left { Err(SolveError::Inconsistent) } else { Ok(()) }
    }

    fn resolve_away(&mut self, auxiliary: Var) -> Result<(), SolveError> {
        let beside_it = self.take(auxiliary.is(true));
        let beside_its_negation = self.take(auxiliary.is(false));
        let others =
            beside_it.iter().chain(&beside_its_negation).flat_map(|rest| &rest.auxiliaries);
        let neighbours = others.map(|lit| lit.var()).sorted().dedup().collect_vec();

        let beside_it = self.simplified(beside_it)?;
        let beside_its_negation = self.simplified(beside_its_negation)?;
        let pairs = beside_it.len() * beside_its_negation.len();
        if pairs > MOST_RESOLVENTS {
            return Err(SolveError::OutOfWork);
        }
        self.limits.spend(pairs)?;
        let resolvents =
            iproduct!(&beside_it, &beside_its_negation).filter_map(|(a, b)| a.or(b, self.open));
        for resolvent in self.simplified(resolvents.collect())? {
            self.add(resolvent);
        }
        for neighbour in neighbours {
            self.queue(neighbour);
        }
        Ok(())
    }

    /// Clauses that say the same, of which none subsumes or narrows another.
    ///
    /// No two of `kept` have an effect on each other. A clause goes back to waiting only once it
    /// is narrowed, or is about to be narrowed or dropped. Each time a position or a clause is
    /// lost for good, so there is an end.
    fn simplified(&mut self, mut waiting: Vec<DayClause>) -> Result<Vec<DayClause>, SolveError> {
        // The shortest are taken first, since they do the most for the others.
        waiting.sort_by_key(|clause| Reverse(clause.auxiliaries.len() + clause.days.len()));
        let mut kept: Vec<DayClause> = Vec::new();
        while let Some(mut clause) = waiting.pop() {
            self.limits.spend(kept.len())?;
            match kept.iter().find_map(|other| other.effect_on(&clause)) {
                Some(Effect::Subsumes) => {}
                Some(Effect::Narrows(part)) => {
                    clause.narrow(part);
                    waiting.push(clause);
                }
                None => {
                    let is_affected = |other: &mut DayClause| clause.effect_on(other).is_some();
                    waiting.extend(kept.extract_if(.., is_affected));
                    kept.push(clause);
                }
            }
        }
        Ok(kept)
    }

    /// Takes out the clauses that have `lit`, and returns the rest of each.
    fn take(&mut self, lit: Lit) -> Vec<DayClause> {
        let mut rests = Vec::new();
        for index in std::mem::take(&mut self.containing[lit.index()]) {
            let mut clause = std::mem::take(&mut self.with_auxiliaries[index]);
            clause.auxiliaries.retain(|&other| other != lit);
            for other in &clause.auxiliaries {
                self.containing[other.index()].remove(&index);
            }
            rests.push(clause);
        }
        rests
    }

    fn queue(&mut self, auxiliary: Var) {
        if self.count(auxiliary.is(true)) + self.count(auxiliary.is(false)) > 0 {
            self.cheapest.push(Reverse((self.cost(auxiliary), auxiliary)));
        }
    }

    /// How many clauses more there may be without the auxiliary variable.
    fn cost(&self, auxiliary: Var) -> isize {
        let with_it = self.count(auxiliary.is(true));
        let with_its_negation = self.count(auxiliary.is(false));
        let resolvents = with_it * with_its_negation;
        resolvents - with_it - with_its_negation
    }

    fn count(&self, lit: Lit) -> isize {
        self.containing[lit.index()].len().cast_signed()
    }
}
