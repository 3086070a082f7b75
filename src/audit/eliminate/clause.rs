//! A clause about plans. In a plan the cloud is in just one place a day, so all of a clause's
//! literals about one day come to this: the cloud is somewhere in a set of positions.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use itertools::{EitherOrBoth, Itertools};

use crate::cnf::Lit;
use crate::problem::Day;

/// Some of a day's positions, by rank. Each has room for all, since only then do equal sets
/// compare as equal.
pub type Ranks = FixedBitSet;

/// On this day the cloud is at one of these positions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DayPositions {
    pub day: Day,
    pub ranks: Ranks,
}

/// One of its parts holds: the cloud is somewhere on some day, or an auxiliary variable's literal
/// is true.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct DayClause {
    /// Latest day first, each day once, and no set empty.
    pub days: Vec<DayPositions>,
    /// In order.
    pub auxiliaries: Vec<Lit>,
}

/// What one clause does for another.
pub enum Effect<'a> {
    /// It implies the other.
    Subsumes,
    /// It would, except for this part. Where the rest of the other fails, both must hold by that
    /// day's position. So there the other can lose the positions that this one lacks.
    Narrows(&'a DayPositions),
}

impl DayClause {
    pub fn new(days: BTreeMap<Day, Ranks>, auxiliaries: Vec<Lit>) -> DayClause {
        let latest_first = days.into_iter().rev().map(|(day, ranks)| DayPositions { day, ranks });
        DayClause {
            days: latest_first.filter(|part| !part.ranks.is_clear()).collect(),
            auxiliaries: auxiliaries.into_iter().sorted().dedup().collect(),
        }
    }

    /// The disjunction of both; `None` if every plan satisfies it. `open` has each day's positions.
    pub fn or(&self, other: &DayClause, open: &[Ranks]) -> Option<DayClause> {
        let latest_first = |one: &&DayPositions, other: &&DayPositions| other.day.cmp(&one.day);
        let mut days = Vec::new();
        for parts in self.days.iter().merge_join_by(&other.days, latest_first) {
            days.push(match parts {
                EitherOrBoth::Both(one, other) => {
                    DayPositions { day: one.day, ranks: &one.ranks | &other.ranks }
                }
                EitherOrBoth::Left(only) | EitherOrBoth::Right(only) => only.clone(),
            });
        }
        let auxiliaries =
            self.auxiliaries.iter().merge(&other.auxiliaries).dedup().copied().collect();
        DayClause { days, auxiliaries }.unless_always_true(open)
    }

    pub fn unless_always_true(self, open: &[Ranks]) -> Option<DayClause> {
        let is_anywhere = self.days.iter().any(|part| part.ranks == open[part.day.index()]);
        // Opposites sort next to each other.
        let has_opposites = self.auxiliaries.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_anywhere || has_opposites { None } else { Some(self) }
    }

    pub fn effect_on(&self, other: &DayClause) -> Option<Effect<'_>> {
        if !self.auxiliaries.iter().all(|lit| other.auxiliaries.contains(lit)) {
            return None;
        }
        let mut parts_beyond = self.days.iter().filter(|part| !other.follows_from(part));
        match (parts_beyond.next(), parts_beyond.next()) {
            (None, _) => Some(Effect::Subsumes),
            (Some(part), None) => {
                let would_lose_some = !other.on(part.day)?.is_subset(&part.ranks);
                would_lose_some.then_some(Effect::Narrows(part))
            }
            (Some(_), Some(_)) => None,
        }
    }

    pub fn narrow(&mut self, to: &DayPositions) {
        for part in &mut self.days {
            if part.day == to.day {
                part.ranks.intersect_with(&to.ranks);
            }
        }
        self.days.retain(|part| !part.ranks.is_clear());
    }

    fn follows_from(&self, part: &DayPositions) -> bool {
        self.on(part.day).is_some_and(|ranks| part.ranks.is_subset(ranks))
    }

    fn on(&self, day: Day) -> Option<&Ranks> {
        self.days.iter().find(|part| part.day == day).map(|part| &part.ranks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::literals;

    /// Of three positions.
    fn ranks(some: &[usize]) -> Ranks {
        let mut ranks = Ranks::with_capacity(3);
        ranks.extend(some.iter().copied());
        ranks
    }

    fn clause(by_day: [&[usize]; 2], auxiliaries: &[i64]) -> DayClause {
        let days = [Day::FIRST, Day::FIRST.next()].into_iter().zip(by_day.map(ranks));
        DayClause::new(days.collect(), literals(auxiliaries))
    }

    #[test]
    fn a_clause_is_always_true_by_all_of_a_days_open_positions_or_by_opposite_auxiliaries() {
        let open = [ranks(&[0, 1]), ranks(&[0, 1, 2])];
        let is_always_true = |clause: DayClause| clause.unless_always_true(&open).is_none();
        assert!(is_always_true(clause([&[0, 1], &[]], &[])));
        assert!(is_always_true(clause([&[], &[]], &[7, 8, -7])));
        assert!(!is_always_true(clause([&[0], &[0, 1]], &[7, -8])));
    }

    #[test]
    fn a_clause_subsumes_a_wider_one_and_narrows_one_that_is_wider_but_for_one_day() {
        let one = clause([&[0], &[0, 1]], &[7]);
        let effect = |by_day, auxiliaries: &[i64]| one.effect_on(&clause(by_day, auxiliaries));
        assert!(matches!(effect([&[0, 1], &[0, 1]], &[7, 8]), Some(Effect::Subsumes)));
        assert!(effect([&[0, 1], &[0, 1]], &[8]).is_none());
        assert!(effect([&[1], &[1, 2]], &[7]).is_none());
        assert!(effect([&[0], &[1]], &[7]).is_none());

        let mut other = clause([&[0], &[1, 2]], &[7]);
        let Some(Effect::Narrows(part)) = one.effect_on(&other) else { panic!() };
        other.narrow(part);
        assert_eq!(other, clause([&[0], &[1]], &[7]));
    }
}
