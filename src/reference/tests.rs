//! Checks the DP against a brute-force search of all plans, and against known results.

use super::*;
use crate::limits::Limits;
use crate::problem::{Festival, Rules};
use crate::testing::{all_plans, calendars, contest, for_both, small_rules};

#[test]
fn the_dp_finds_a_plan_exactly_when_brute_force_does() {
    for_both(400, calendars(small_rules(), 6), |calendar| {
        let exists = all_plans(&calendar).any(|plan| plan.check(&calendar).is_ok());
        match solve(&calendar, Limits::NONE).unwrap() {
            Verdict::Feasible(plan) => assert_eq!(plan.check(&calendar), Ok(())),
            Verdict::Infeasible => assert!(!exists),
        }
        exists
    });
}

#[test]
fn the_minimum_cost_dp_matches_brute_force() {
    for_both(200, calendars(small_rules(), 5), |calendar| {
        let empty = calendar.with_only([]);
        let legal = all_plans(&calendar).filter(|plan| plan.check(&empty).is_ok());
        let fewest = legal.map(|plan| plan.rains_on(&calendar).count()).min();
        assert_eq!(oracles::fewest_cancellations(&calendar), fewest);
        fewest == Some(0)
    });
}

#[test]
fn a_village_that_is_not_a_corner_can_be_the_one_that_stays_dry() {
    let rules = Rules::builder().grid(1, 3).cloud(1, 1).max_dry(2).start(1).build().unwrap();
    let middle = |day| Festival { day: Day::from_index(day), village: rules.village(2).unwrap() };
    let calendar = Calendar::new(rules, 3, (0..3).map(middle)).unwrap();
    assert_eq!(oracles::first_impossible_day(&calendar), Day::new(3));
}

#[test]
fn the_dp_stops_at_its_limits() {
    let rules = Rules::builder().grid(6, 6).max_step(5).max_dry(30).build().unwrap();
    assert_eq!(
        solve(&Calendar::new(rules, 60, []).unwrap(), Limits::NONE),
        Err(DpError::TooManyStates)
    );
    assert_eq!(
        solve(&contest(7, &[]), Limits::after(Some(std::time::Duration::ZERO))),
        Err(DpError::TimedOut)
    );
}

#[test]
fn the_empty_calendars_have_their_known_counts() {
    let counted = |days| count(&contest(days, &[]), &[], Limits::NONE, &|_| ()).unwrap();
    let known = [1u32, 5, 3_125, 240, 1_200, 6_000, 17_456, 485_136];
    assert_eq!([1, 2, 6, 7, 8, 9, 10, 14].map(counted), known.map(Into::into));
}

#[test]
fn a_count_may_be_larger_than_any_machine_number() {
    // With no limit on dry spells, the cloud has five legal moves on each day after the first.
    let rules = Rules::builder().max_dry(usize::MAX).build().unwrap();
    let counted = count(&Calendar::new(rules, 201, []).unwrap(), &[], Limits::NONE, &|_| ());
    assert_eq!(counted, Ok(num_bigint::BigUint::from(5u8).pow(200)));
}
