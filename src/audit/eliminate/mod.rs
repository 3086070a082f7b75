//! Takes the helpers out of a formula. What is left allows the same plans.
//!
//! `probe` replaces the helpers that one day settles. Each other helper h is *resolved away*: its
//! clauses give way to A ∨ B, for each A ∨ h and each B ∨ ¬h. All of those hold just when some value
//! of h will do.

mod clause;
mod probe;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use itertools::{Itertools, iproduct};

use self::clause::{Clause, Effect, Ranks};
use self::probe::Probed;
use super::places::Places;
use crate::cnf::{Formula, Lit, Var};
use crate::problem::Day;
use crate::solver::{Deadline, SolveError};

/// The work allowed, in pairs of clauses compared or resolved: a base, and more for each clause.
const BUDGET: (usize, usize) = (10_000_000, 1000);
/// No helper may give way to more clauses than this, which bounds the memory.
const MOST_RESOLVENTS: usize = 100_000;

/// Clauses over positions alone. Every plan that extends to a model satisfies them.
pub struct Eliminated {
    clauses: BTreeSet<Clause>,
    /// Whether every plan that satisfies them also extends to a model.
    pub is_whole: bool,
}

impl Eliminated {
    /// For each clause, in the order of days: its latest day, and the literals that falsify it.
    pub fn denials(&self, places: &Places) -> impl Iterator<Item = (Day, Vec<Lit>)> {
        self.clauses.iter().map(|Clause { days, .. }| {
            let named = iproduct!(days, 0..places.positions.len())
                .filter(|((_, ranks), rank)| ranks.contains(*rank));
            let denial = named.map(|(&(day, _), rank)| !places.at(day, rank)).collect();
            (days.first().map_or(Day::FIRST, |&(day, _)| day), denial)
        })
    }
}

pub fn eliminate(
    formula: &Formula,
    places: &Places,
    deadline: Deadline,
) -> Result<Eliminated, SolveError> {
    let probed = Probed::new(formula, places, deadline)?;
    let somewhere_open = places.days.iter().zip(&probed.open);
    let mut pool = Pool {
        open: &probed.open,
        clauses: Vec::new(),
        containing: vec![BTreeSet::new(); 2 * formula.variables()],
        cheapest: BinaryHeap::new(),
        done: somewhere_open
            .map(|(day, &open)| Clause { days: vec![(day, open)], helpers: Vec::new() })
            .collect(),
        work_left: BUDGET.0 + BUDGET.1 * formula.clause_count(),
    };
    // With no position open on some day, that day's clause forbids every plan already.
    if !probed.open.iter().any(|open| open.is_empty()) {
        formula
            .clauses()
            .filter_map(|clause| probed.clause(clause))
            .for_each(|clause| pool.add(clause));
    }
    (0..formula.variables()).for_each(|index| pool.queue(Var::from_index(index)));

    while let Some(Reverse((cost, helper))) = pool.cheapest.pop() {
        deadline.check()?;
        if cost == pool.cost(helper) && pool.resolve_away(helper).is_none() {
            return Ok(Eliminated { clauses: pool.done, is_whole: false });
        }
    }
    Ok(Eliminated { clauses: pool.done, is_whole: true })
}

struct Pool<'a> {
    open: &'a [Ranks],
    /// Those with helpers. One that has given way is empty.
    clauses: Vec<Clause>,
    /// By literal: the indices of its clauses.
    containing: Vec<BTreeSet<usize>>,
    /// Each helper is here with its present cost, and maybe with earlier ones.
    cheapest: BinaryHeap<Reverse<(isize, Var)>>,
    done: BTreeSet<Clause>,
    work_left: usize,
}

impl Pool<'_> {
    /// `None` once the budget is spent.
    fn resolve_away(&mut self, helper: Var) -> Option<()> {
        let (with, with_negation) = (self.take(helper.is(true)), self.take(helper.is(false)));
        let neighbours = with.iter().chain(&with_negation).flat_map(|clause| &clause.helpers);
        let neighbours = neighbours.map(|lit| lit.var()).sorted().dedup().collect_vec();

        let (with, with_negation) = (self.simplified(with)?, self.simplified(with_negation)?);
        self.spend(
            Some(with.len() * with_negation.len()).filter(|&pairs| pairs <= MOST_RESOLVENTS)?,
        )?;
        let resolvents = iproduct!(&with, &with_negation).filter_map(|(a, b)| a.or(b, self.open));
        self.simplified(resolvents.collect())?.into_iter().for_each(|clause| self.add(clause));
        neighbours.into_iter().for_each(|neighbour| self.queue(neighbour));
        Some(())
    }

    /// Clauses that say the same, of which none subsumes or narrows another.
    fn simplified(&mut self, mut waiting: Vec<Clause>) -> Option<Vec<Clause>> {
        waiting.sort_by_key(|clause| Reverse(clause.helpers.len() + clause.days.len()));
        let mut kept: Vec<Clause> = Vec::new();
        'next: while let Some(mut clause) = waiting.pop() {
            self.spend(kept.len())?;
            for other in &kept {
                match other.effect_on(&clause) {
                    Effect::Nothing => continue,
                    Effect::Subsumes => {}
                    Effect::Narrows(day, lost) => {
                        clause.narrow(day, lost);
                        waiting.push(clause);
                    }
                }
                continue 'next;
            }
            let is_affected =
                |other: &mut Clause| !matches!(clause.effect_on(other), Effect::Nothing);
            waiting.extend(kept.extract_if(.., is_affected));
            kept.push(clause);
        }
        Some(kept)
    }

    fn add(&mut self, clause: Clause) {
        if clause.helpers.is_empty() {
            self.done.insert(clause);
        } else {
            for lit in &clause.helpers {
                self.containing[lit.index()].insert(self.clauses.len());
            }
            self.clauses.push(clause);
        }
    }

    /// Takes out the clauses that have `lit`, and returns the rest of each.
    fn take(&mut self, lit: Lit) -> Vec<Clause> {
        let indices = std::mem::take(&mut self.containing[lit.index()]);
        let rest = |index: usize| {
            let mut clause = std::mem::take(&mut self.clauses[index]);
            clause.helpers.retain(|&other| other != lit);
            for other in &clause.helpers {
                self.containing[other.index()].remove(&index);
            }
            clause
        };
        indices.into_iter().map(rest).collect()
    }

    fn queue(&mut self, helper: Var) {
        if self.counts(helper) != [0, 0] {
            self.cheapest.push(Reverse((self.cost(helper), helper)));
        }
    }

    /// How many clauses more there may be without the helper.
    fn cost(&self, helper: Var) -> isize {
        let [with, with_negation] = self.counts(helper);
        with * with_negation - with - with_negation
    }

    fn counts(&self, helper: Var) -> [isize; 2] {
        [true, false].map(|value| self.containing[helper.is(value).index()].len().cast_signed())
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work_left = self.work_left.checked_sub(work)?;
        Some(())
    }
}
