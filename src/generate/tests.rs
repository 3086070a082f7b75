//! Checks the generated calendars against the reference DP.

use proptest::prelude::*;

use super::*;
use crate::limits::Limits;
use crate::reference::oracles;
use crate::testing::{contest_or_small_rules, fingerprint, for_all, for_both, small_rules};

const NONE: Limits = Limits::NONE;

fn settings(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = (Rules, u64, Day, f64)> {
    (rules, any::<u64>(), (1..40usize).prop_map(Day::from_index), 0.0..=1.0)
}

#[test]
fn planted_calendars_are_feasible_or_the_rules_admit_no_plan() {
    for_both(300, settings(small_rules()), |(rules, seed, last, density)| {
        let planted = Generator::new(rules, seed).planted(last, density, NONE);
        match oracles::first_impossible_day(&Calendar::empty(rules, last)) {
            Some(day) => assert_eq!(planted, Err(GenerateError::NoPlan(day))),
            None => assert!(oracles::is_feasible(planted.as_ref().unwrap())),
        }
        planted.is_ok()
    });
}

#[test]
fn an_edge_lies_between_its_two_calendars() {
    for_all(300, settings(contest_or_small_rules()), |(rules, seed, last, density)| {
        match Generator::new(rules, seed).edge(last, density.powi(4), NONE) {
            Ok([longer, shorter]) => {
                assert_eq!(oracles::first_impossible_day(&longer), Some(longer.days().last));
                assert_eq!(shorter, longer.until(longer.days().last.back(1).unwrap()));
                assert!(longer.days().last <= last);
            }
            Err(error) => assert_eq!((error, rules.max_dry()), (GenerateError::NoFirstDay, 0)),
        }
    });
}

#[test]
fn scattered_calendars_have_their_density_and_a_free_start() {
    let festivals = |density| {
        Generator::new(Rules::default(), 0)
            .scattered(Day::from_index(999), density)
            .festivals()
            .count()
    };
    assert_eq!((festivals(0.0), festivals(1.0)), (0, 16_000 - 4));
    assert!((3_800..4_200).contains(&festivals(0.25)));
}

#[test]
fn a_seed_always_gives_the_same_calendars() {
    let made = |seed| {
        let (mut generator, last) = (Generator::new(Rules::default(), seed), Day::from_index(99));
        let all = (
            generator.scattered(last, 0.1),
            generator.planted(last, 0.3, NONE),
            generator.edge(last, 0.02, NONE),
        );
        fingerprint(&format!("{}{}{}", all.0, all.1.unwrap(), all.2.unwrap()[0]))
    };
    assert_eq!([made(0), made(1)], [5602338558139951595, 5785327451396057394]);
}

#[test]
fn a_barely_feasible_calendar_has_a_plan_and_no_room_for_a_festival_that_was_dropped() {
    for_both(300, settings(small_rules()), |(rules, seed, last, density)| {
        let made = Generator::new(rules, seed).barely_feasible(last, density, NONE);
        if let Some(day) = oracles::first_impossible_day(&Calendar::empty(rules, last)) {
            assert_eq!(made, Err(GenerateError::NoPlan(day)));
            return false;
        }
        let calendar = made.unwrap();
        assert!(oracles::is_feasible(&calendar));
        let tried = Generator::new(rules, seed).scattered(last, density);
        let kept: Vec<_> = calendar.festivals().collect();
        for dropped in tried.festivals().filter(|festival| !kept.contains(festival)).take(3) {
            let with_it = calendar.with_only(kept.iter().copied().chain([dropped]));
            assert!(!oracles::is_feasible(&with_it));
        }
        true
    });
}
