//! Explanations against the DP.

use proptest::prelude::*;

use super::*;
use crate::generate::Generator;
use crate::problem::Rules;
use crate::reference::oracles::{self, is_feasible};
use crate::testing::*;

fn assert_smallest(repair: &Repair, calendar: &Calendar) {
    assert!(repair.is_smallest() && repair.cancel.iter().all(|&festival| calendar.has(festival)));
    assert_eq!(Some(repair.cancel.len()), oracles::fewest_cancellations(calendar));
    let held = calendar.festivals().filter(|festival| !repair.cancel.contains(festival));
    assert_eq!(repair.plan.check(&calendar.with_only(held)), Ok(()));
}

fn scattered(most_days: usize, densest: f64) -> impl Strategy<Value = Calendar> {
    (contest_or_small_rules(), any::<u64>(), 0..most_days, 0.0..densest).prop_map(
        |(rules, seed, last, density)| {
            Generator::new(rules, seed).scattered(Day::from_index(last), density)
        },
    )
}

#[test]
fn the_day_is_exact_and_the_conflict_is_irreducible() {
    for_both(150, (calendars(contest_or_small_rules(), 50), recipes()), |(calendar, recipe)| {
        let known = explain_verdict(&calendar, recipe);
        assert_eq!(known.stopped, None);
        assert_eq!(known.first_impossible_day, oracles::first_impossible_day(&calendar));
        let conflict = known.conflict.unwrap();
        let Some(day) = known.first_impossible_day else {
            assert!(conflict.is_empty());
            return true;
        };

        let prefix = calendar.until(day);
        assert!(conflict.iter().all(|&festival| prefix.has(festival)));
        assert!(!is_feasible(&prefix.with_only(conflict.iter().copied())));
        for dropped in &conflict {
            assert!(is_feasible(
                &prefix.with_only(conflict.iter().copied().filter(|other| other != dropped))
            ));
        }
        // No conflict begins later than this one.
        if let Some(earliest) = conflict.first() {
            assert!(is_feasible(
                &prefix.with_only(prefix.festivals().filter(|other| other.day > earliest.day))
            ));
        }
        false
    });
}

#[test]
fn the_repair_is_as_small_as_the_minimum_cost_dps() {
    for_all(200, (scattered(25, 0.7), recipes()), |(calendar, recipe)| {
        let known = explain(&calendar, recipe, Deadline::NEVER);
        assert_eq!(known.stopped, None);
        assert_eq!(known.rules_fail_on, oracles::first_impossible_day(&calendar.with_only([])));
        match &known.repair {
            Some(repair) => assert_smallest(repair, &calendar),
            None => assert!(known.rules_fail_on.is_some()),
        }
    });
}

#[test]
fn a_repair_by_tiny_stretches_is_as_small() {
    for_all(150, (scattered(60, 0.2), 1..10usize), |(calendar, reach)| {
        let recipe = Recipe::default_for(calendar.rules());
        let empty =
            crate::solver::decide(&calendar.with_only([]), recipe, Deadline::NEVER).unwrap();
        if let Some(plan) = empty.plan() {
            let mut repair = Repair::by(plan.clone(), &calendar, 0);
            repair.minimise_from(reach, &calendar, recipe, Deadline::NEVER).unwrap();
            assert_smallest(&repair, &calendar);
        }
    });
}

#[test]
fn a_repair_that_runs_out_of_time_is_still_a_repair() {
    let calendar = Generator::new(Rules::default(), 0).scattered(Day::from_index(59), 0.3);
    let empty =
        crate::solver::decide(&calendar.with_only([]), Recipe::FROZEN, Deadline::NEVER).unwrap();
    let mut repair = Repair::by(empty.plan().unwrap().clone(), &calendar, 1);
    let over = Deadline::after(Some(std::time::Duration::ZERO));
    assert_eq!(repair.minimise(&calendar, Recipe::FROZEN, over), Err(SolveError::TimedOut));
    assert!(!repair.is_smallest());
    assert_eq!(repair.cancel, repair.plan.spoils(&calendar).collect::<Vec<_>>());
}
