//! Checks explanations against the reference DP.

use proptest::prelude::*;

use super::*;
use crate::generate::Generator;
use crate::limits::Limits;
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
fn the_day_is_exact_and_the_clash_is_irreducible() {
    for_both(150, (calendars(contest_or_small_rules(), 50), recipes()), |(calendar, recipe)| {
        let known = explain_verdict(&calendar, recipe.into());
        assert_eq!(known.stopped, None);
        assert_eq!(known.first_impossible_day, oracles::first_impossible_day(&calendar));
        let clash = known.conflict.unwrap();
        let Some(day) = known.first_impossible_day else {
            assert!(clash.is_empty());
            return true;
        };

        let prefix = calendar.until(day);
        assert!(clash.iter().all(|&festival| prefix.has(festival)));
        assert!(!is_feasible(&prefix.with_only(clash.iter().copied())));
        for dropped in &clash {
            assert!(is_feasible(
                &prefix.with_only(clash.iter().copied().filter(|other| other != dropped))
            ));
        }
        // No other clash starts on a later day, because a legal plan exists if only the later
        // festivals are held.
        if let Some(earliest) = clash.first() {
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
        let known = explain(&calendar, recipe.into(), Limits::NONE, &|_| ());
        assert_eq!(known.stopped, None);
        assert_eq!(known.rules_fail_on, oracles::first_impossible_day(&calendar.with_only([])));
        match &known.repair {
            Some(repair) => assert_smallest(repair, &calendar),
            None => assert!(known.rules_fail_on.is_some()),
        }
    });
}

#[test]
fn a_repair_by_tiny_blocks_is_as_small() {
    for_both(200, (scattered(by_tier(30, 60), 0.3), 1..4usize), |(calendar, redo)| {
        let Some(fewest) = oracles::fewest_cancellations(&calendar) else { return false };
        let (rules, mut search) =
            (calendar.rules(), lower_bound::RepairSearch::new(&calendar, redo));
        let mut planner = Planner::new(rules, Tactic::default_for(rules), Limits::NONE);
        let mut plan = Vec::new();
        search.run(&mut plan, &mut planner, Limits::NONE, &|_| ()).unwrap();
        let plan = checked_plan(plan, &calendar.with_only([])).unwrap();
        assert_eq!((search.at_least(), plan.rains_on(&calendar).count()), (fewest, fewest));
        fewest > 0
    });
}

#[test]
fn a_repair_that_is_stopped_midway_has_true_bounds() {
    for_both(
        150,
        (any::<u64>(), 0.2..0.6, 500..by_tier(10_000usize, 20_000)),
        |(seed, density, budget)| {
            let calendar = Generator::new(Rules::default(), seed)
                .scattered(Day::from_index(by_tier(19, 79)), density);
            let tactic = Tactic::default_for(calendar.rules());
            let blank =
                crate::solver::decide(&calendar.with_only([]), tactic, Limits::NONE).unwrap();
            let mut repair = Repair::by(blank.plan().unwrap().clone(), &calendar, 0);
            let mut planner = Planner::new(calendar.rules(), tactic, Limits::NONE);
            let limit = Limits::NONE.with_work(budget);
            let ended = repair.minimise(&calendar, &mut planner, limit, &|_| ());

            let fewest = oracles::fewest_cancellations(&calendar).unwrap();
            assert!((repair.at_least..=repair.cancel.len()).contains(&fewest), "{repair:?}");
            assert_eq!(repair.cancel, repair.plan.rains_on(&calendar).collect::<Vec<_>>());
            assert_eq!(repair.plan.check(&calendar.with_only([])), Ok(()));
            ended.is_ok()
        },
    );
}

#[test]
fn a_count_is_given_only_where_it_rules_the_calendar_out() {
    let crowded = tight_rules().prop_filter("a day to spare at most", |rules| {
        crate::encoding::Geometry::new(rules).spaced_villages().len() >= rules.max_dry()
    });
    for_both(300, calendars(crowded, 40), |calendar| {
        let known = explain_verdict(&calendar, Tactic::default_for(calendar.rules()));
        let Some(count) = known.shortfall else { return false };
        let is_free =
            |&day: &Day| day != Day::FIRST && calendar.festival_villages(day).next().is_none();
        let free_days = count.window.iter().filter(is_free).count();
        assert!((free_days..=count.window.count()).contains(&count.usable_days));
        // The festivals inside the window are enough to make the calendar infeasible.
        let inside = calendar.festivals().filter(|festival| count.window.contains(festival.day));
        assert!(!is_feasible(&calendar.with_only(inside).until(count.window.last)));
        true
    });
}
