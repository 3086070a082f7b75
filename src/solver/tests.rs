//! Compares the solver's verdicts with those of the reference DP (dynamic programming), and tests
//! the behaviour of varisat that windgod relies on.

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;

use super::blocks::Stride;
use super::*;
use crate::cnf::Var;
use crate::encoding::{Constraints, Encoding, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Assumption, Day, Festival, Plan, Position, Rules, Village};
use crate::reference::{self, oracles};
use crate::testing::*;

fn is_feasible(calendar: &Calendar) -> bool {
    decide(calendar, Tactic::default_for(calendar.rules()), Limits::NONE).unwrap().plan().is_some()
}

/// This is the project's central test. It runs 300 cases, or 3000 with the feature `thorough`.
#[test]
fn the_default_method_agrees_with_the_dp() {
    let cases = prop_oneof![
        2 => calendars(contest_or_small_rules(), 150),
        1 => calendars(tight_rules(), 40),
        1 => calendars(large_rules(), 20),
    ];
    for_both(3000, cases, |calendar| {
        let is_feasible = oracles::is_feasible(&calendar);
        let verdict = decide(&calendar, Tactic::default_for(calendar.rules()), Limits::NONE);
        let checked = verdict.unwrap().plan().map(|plan| plan.check(&calendar));
        assert_eq!(checked, is_feasible.then_some(Ok(())));
        is_feasible
    });
}

#[test]
fn the_whole_formula_the_blocks_and_the_dp_agree() {
    for_both(200, (calendars(contest_or_small_rules(), 150), recipes()), |(calendar, recipe)| {
        let is_feasible = oracles::is_feasible(&calendar);
        let whole = solve_whole(&Span::whole(&calendar), recipe, Limits::NONE).unwrap();
        let in_blocks = decide(&calendar, recipe, Limits::NONE).unwrap();
        for verdict in [whole, in_blocks] {
            assert_eq!(
                verdict.plan().map(|plan| plan.check(&calendar)),
                is_feasible.then_some(Ok(()))
            );
        }
        is_feasible
    });
}

/// A random unit clause: the index of a day, the index of a position, and a sign. The indices are
/// converted to a day and a position once the calendar is known.
type RandomUnit = (prop::sample::Index, prop::sample::Index, bool);

fn assumptions_on(calendar: &Calendar, drawn: Vec<RandomUnit>) -> Vec<Assumption> {
    let positions = calendar.rules().positions().collect_vec();
    let assumption = |(day, position, is_there): RandomUnit| Assumption {
        day: Day::from_index(day.index(calendar.day_count())),
        position: *position.get(&positions),
        is_there,
    };
    drawn.into_iter().map(assumption).collect()
}

fn as_constraints(calendar: &Calendar, assumptions: &[Assumption]) -> Constraints {
    let mut constraints = Constraints::default();
    for &assumption in assumptions {
        constraints.add(&[Span::whole(calendar).literal(assumption)], assumption.day, "");
    }
    constraints
}

#[test]
fn unit_constraints_in_blocks_and_in_a_prefix_agree_with_the_dps_count() {
    let feasible = calendars(contest_or_small_rules(), by_tier(45, 130))
        .prop_filter("feasible", oracles::is_feasible);
    let drawn = prop::collection::vec(any::<RandomUnit>(), 1..4);
    let cases = (feasible, drawn, recipes(), 0..3usize, 1..4usize, any::<bool>());
    for_both(300, cases, |(calendar, drawn, recipe, redo, advance, is_short)| {
        let assumptions = assumptions_on(&calendar, drawn);
        let constraints = as_constraints(&calendar, &assumptions);
        let count = reference::count(&calendar, &assumptions, Limits::NONE, &|_| ()).unwrap();
        let is_feasible = count != 0u8.into();

        let planner = || Planner::new(calendar.rules(), recipe, Limits::NONE);
        let tiny_blocks = planner().with_stride(Stride { redo, advance });
        for mut planner in [planner(), tiny_blocks, planner().with_a_prefix(is_short)] {
            match planner.decide_under(&calendar, Some(&constraints), &|_| ()).unwrap() {
                Decision::Feasible(Solution { plan, .. }) => {
                    let agrees = |it: &Assumption| it.allows(it.day, plan.on(it.day).unwrap());
                    assert!(is_feasible && assumptions.iter().all(agrees));
                }
                Decision::Infeasible(impossible) => {
                    assert!(!is_feasible && !impossible.units.is_empty());
                    let whole = Span { constraints: Some(&constraints), ..Span::whole(&calendar) };
                    assert!(refute(&whole, impossible, Limits::NONE).is_ok());
                }
            }
        }
        is_feasible
    });
}

#[test]
fn the_dps_count_and_each_encodings_list_of_plans_agree_with_brute_force() {
    let assumed = prop::collection::vec(any::<RandomUnit>(), 0..2);
    let rules = prop_oneof![small_rules(), tight_rules()];
    for_both(300, (calendars(rules, 5), assumed), |(calendar, assumed)| {
        let assumptions = assumptions_on(&calendar, assumed);
        let constraints = as_constraints(&calendar, &assumptions);
        let span = Span { constraints: Some(&constraints), ..Span::whole(&calendar) };
        let agrees = |plan: &Plan| {
            assumptions.iter().all(|it| (plan.on(it.day) == Some(it.position)) == it.is_there)
        };
        let legal =
            all_plans(&calendar).filter(|plan| plan.check(&calendar).is_ok() && agrees(plan));
        let in_order = |plans: &[Plan]| {
            plans.iter().map(|plan| plan.positions().to_vec()).sorted().collect_vec()
        };
        let expected = in_order(&legal.collect_vec());

        let counted = reference::count(&calendar, &assumptions, Limits::NONE, &|_| ());
        assert_eq!(counted, Ok(expected.len().into()));
        let [first, .., last] = all_recipes()[..] else { panic!() };
        // With this tiny budget, the tactic switches its encoding while it is listing the plans of
        // some calendars.
        let switching = Tactic::switching(first, last, 60);
        for tactic in all_recipes().into_iter().map(Tactic::from).chain([switching]) {
            let mut plans = Vec::new();
            list_plans(&span, usize::MAX, tactic, Limits::NONE, &mut plans).unwrap();
            assert_eq!(in_order(&plans), expected, "{tactic:?}");
        }
        expected.is_empty()
    });
}

#[test]
fn tiny_blocks_find_the_dps_first_impossible_day() {
    let cases =
        (calendars(contest_or_small_rules(), 60), recipes(), 0..3usize, 1..4usize, any::<bool>());
    for_both(600, cases, |(calendar, recipe, redo, advance, timed)| {
        // With a time limit, varisat writes a proof, and so runs different code.
        let limits = Limits::after(timed.then_some(Duration::from_secs(86_400)));
        let planner =
            || Planner::new(calendar.rules(), recipe, limits).with_stride(Stride { redo, advance });
        let expected = oracles::first_impossible_day(&calendar);
        assert_eq!(
            planner().first_impossible_day(&mut Vec::new(), &calendar, &|_| ()),
            Ok(expected)
        );
        assert_eq!(
            Verdict::from(planner().decide(&calendar, &|_| ()).unwrap()).plan().is_some(),
            expected.is_none()
        );
        expected.is_none()
    });
}

#[test]
fn a_growing_prefix_finds_the_dps_first_impossible_day() {
    let rules = prop_oneof![contest_or_small_rules(), tight_rules()];
    for_both(
        400,
        (calendars(rules, 150), recipes(), any::<bool>()),
        |(calendar, recipe, is_short)| {
            let mut planner =
                Planner::new(calendar.rules(), recipe, Limits::NONE).with_a_prefix(is_short);
            let expected = oracles::first_impossible_day(&calendar);
            assert_eq!(
                planner.first_impossible_day(&mut Vec::new(), &calendar, &|_| ()),
                Ok(expected)
            );
            match planner.decide(&calendar, &|_| ()).unwrap() {
                Decision::Feasible(_) => assert_eq!(expected, None),
                // The formula of these days must be unsatisfiable on its own, because proofs are
                // made from it.
                Decision::Infeasible(ImpossibleDays { days, .. }) => {
                    let block = Engine::load(&Span::new(&calendar, days), recipe, Limits::NONE);
                    assert_eq!(block.unwrap().solve(&[]), Ok(false));
                }
            }
            expected.is_none()
        },
    );
}

#[test]
fn a_prefix_switches_to_slack_only_with_few_spare_days_or_past_its_budget() {
    let ends_on = |max_dry, limits| {
        let rules = Rules::builder().cloud(1, 1).max_step(3).max_dry(max_dry).build().unwrap();
        let mut planner = Planner::new(&rules, Tactic::default_for(&rules), limits);
        let _ = planner.decide(&Calendar::new(rules, 50, []).unwrap(), &|_| ());
        planner.tactic().recipe().encoding
    };
    assert_eq!(ends_on(28, Limits::NONE), Encoding::Tight);
    assert_eq!(ends_on(28, Limits::NONE.with_work(10)), Encoding::Slack);
    assert_eq!(ends_on(18, Limits::NONE), Encoding::Slack);
}

#[test]
fn the_days_after_an_impossible_prefix_are_never_solved() {
    let rules = Rules::builder().grid(8, 8).max_step(1).max_dry(23).build().unwrap();
    let calendar = Calendar::new(rules, 100, []).unwrap();
    let mut planner = Planner::new(&rules, Tactic::default_for(&rules), Limits::NONE);
    let Ok(Decision::Infeasible(ImpossibleDays { days, .. })) = planner.decide(&calendar, &|_| ())
    else {
        panic!("the cloud cannot tour this grid in 24 days");
    };
    assert!(days.first == Day::FIRST && days.count() <= 40, "{days}");
}

#[test]
fn a_switch_to_slack_at_a_tiny_budget_keeps_the_answer() {
    let switched = std::cell::Cell::new(0);
    for_both(300, (calendars(tight_rules(), 40), 1..40usize), |(calendar, budget)| {
        let recipe = |encoding| Recipe::new(encoding, None, calendar.rules());
        let mut tactic =
            Tactic::switching(recipe(Encoding::Tight), recipe(Encoding::Slack), budget);
        let mut planner = Planner::new(calendar.rules(), tactic, Limits::NONE).without_a_prefix();
        let expected = oracles::first_impossible_day(&calendar);
        assert_eq!(planner.first_impossible_day(&mut Vec::new(), &calendar, &|_| ()), Ok(expected));

        tactic = planner.tactic();
        let winner = tactic.attempt(Limits::NONE, |recipe, _| Ok(recipe.encoding));
        switched.set(switched.get() + u32::from(winner == Ok(Encoding::Slack)));
        expected.is_none()
    });
    assert!(switched.get() > case_count(300) / 3, "only {} switched", switched.get());
}

#[test]
fn the_default_method_decides_pigeonhole_calendars() {
    let rules = |max_dry| Rules::builder().grid(5, 5).cloud(1, 1).max_step(4).max_dry(max_dry);
    let blank = |max_dry| Calendar::new(rules(max_dry).build().unwrap(), 60, []).unwrap();
    assert!(!is_feasible(&blank(23)) && is_feasible(&blank(24)));
}

#[test]
fn an_early_choice_that_decides_a_far_later_day_is_revisited() {
    // Village 2 has a festival on every day from day 2 on, so the cloud can never cross it. The
    // side that the cloud chooses on day 2 is final.
    let rules =
        Rules::builder().grid(1, 3).cloud(1, 1).max_step(1).max_dry(usize::MAX).build().unwrap();
    let festival = |day, village| Festival {
        day: Day::new(day).unwrap(),
        village: Village::new(village).unwrap(),
    };
    let calendar = |late: &[(usize, usize)]| {
        let wall = (2..=3000).map(|day| festival(day, 2));
        Calendar::new(
            rules,
            3000,
            wall.chain(late.iter().map(|&(day, village)| festival(day, village))),
        )
        .unwrap()
    };
    assert!(is_feasible(&calendar(&[(3000, 1)])));
    assert!(is_feasible(&calendar(&[(3000, 3)])));
    assert!(!is_feasible(&calendar(&[(5, 1), (3000, 3)])));
}

#[test]
fn a_solver_that_is_reused_gives_the_same_verdicts() {
    let inputs = contest_or_small_rules()
        .prop_flat_map(|rules| prop::collection::vec(calendars(Just(rules), 120), 8));
    for_all(30, inputs, |input| {
        let tactic = Tactic::default_for(input[0].rules());
        let mut planner = Planner::new(input[0].rules(), tactic, Limits::NONE);
        for calendar in &input {
            let verdict = Verdict::from(planner.decide(calendar, &|_| ()).unwrap());
            assert_eq!(verdict.plan().is_some(), oracles::is_feasible(calendar));
        }
    });
}

/// Mirrors the calendar from left to right if `mirror` is set, and then swaps rows with columns if
/// `transpose` is set. Two calls can produce every rotation and reflection.
fn transformed(calendar: &Calendar, mirror: bool, transpose: bool) -> Calendar {
    let rules = calendar.rules();
    let swap = |(down, across)| if transpose { (across, down) } else { (down, across) };
    let (grid, cloud) = (swap(rules.grid()), swap(rules.cloud()));
    let moved = |village| {
        let (row, column) = rules.row_and_column(village);
        let (row, column) = swap((row, if mirror { rules.grid().1 - 1 - column } else { column }));
        Village::from_index(row * grid.1 + column)
    };
    let start = Position::new(rules.under(rules.start()).map(moved).min().unwrap());
    let shape = Rules::builder()
        .grid(grid.0, grid.1)
        .cloud(cloud.0, cloud.1)
        .start(start.top_left().number());
    let rules = shape.max_step(rules.max_step()).max_dry(rules.max_dry()).build().unwrap();
    let festivals = calendar
        .festivals()
        .map(|festival| Festival { village: moved(festival.village), ..festival });
    Calendar::new(rules, calendar.day_count(), festivals).unwrap()
}

#[test]
fn mirroring_and_rotating_keep_the_answer() {
    for_both(
        300,
        (calendars(contest_or_small_rules(), 60), any::<[bool; 4]>()),
        |(calendar, [a, b, c, d])| {
            let feasible = is_feasible(&calendar);
            assert_eq!(is_feasible(&transformed(&transformed(&calendar, a, b), c, d)), feasible);
            feasible
        },
    );
}

#[test]
fn removing_a_festival_never_makes_a_calendar_infeasible() {
    for_both(
        300,
        (calendars(contest_or_small_rules(), 60), any::<prop::sample::Index>()),
        |(calendar, index)| {
            let mut festivals = calendar.festivals().collect_vec();
            if !festivals.is_empty() {
                festivals.remove(index.index(festivals.len()));
            }
            let feasible = is_feasible(&calendar);
            assert!(!feasible || is_feasible(&calendar.with_only(festivals)));
            feasible
        },
    );
}

#[test]
fn a_deadline_stops_a_search_that_would_never_end() {
    // Each of 25 villages needs its own day of rain within 24 days. Such a pigeonhole formula is
    // very hard to refute.
    let rules = Rules::builder().grid(5, 5).cloud(1, 1).max_step(4).max_dry(23).build().unwrap();
    let limits = Limits::after(Some(Duration::from_millis(100)));
    let calendar = Calendar::new(rules, 24, []).unwrap();
    let mut planner = Planner::new(&rules, Recipe::DIRECT, limits);
    assert_eq!(planner.decide(&calendar, &|_| ()).err(), Some(SolveError::TimedOut));
    assert_eq!(planner.decide(&calendar, &|_| ()).err(), Some(SolveError::TimedOut));
}

#[test]
fn a_search_past_its_budget_is_out_of_work_and_not_out_of_time() {
    let rules = Rules::builder().grid(5, 5).cloud(1, 1).max_step(4).max_dry(23).build().unwrap();
    let calendar = Calendar::new(rules, 24, []).unwrap();
    let formula = Recipe::DIRECT.formula(&Span::whole(&calendar), Limits::NONE).unwrap();
    let limit = Limits::after(Some(Duration::from_secs(3600))).with_work(50_000);

    let mut engine = Engine::holding(&formula, limit).unwrap();
    assert_eq!(engine.solve(&[]), Err(SolveError::OutOfWork));
    assert_eq!(engine.solve(&[]), Err(SolveError::OutOfWork));
    assert_eq!(drat(&formula, limit), Err(SolveError::OutOfWork));
    let switching = Tactic::switching(Recipe::DIRECT, Recipe::DIRECT, 10);
    assert_eq!(decide(&calendar, switching, limit), Err(SolveError::OutOfWork));
}

#[test]
fn a_core_is_complete_after_earlier_cores_of_one_assumption() {
    let mut engine = Engine::new(Limits::NONE);
    for clause in [&[1, -6][..], &[-1, -6], &[-5, -7], &[-9], &[5, -11]] {
        engine.add(&literals(clause)).unwrap();
    }
    for (assumptions, core) in [(&[9][..], &[9][..]), (&[6], &[6]), (&[7, 10, 11], &[7, 11])] {
        assert_eq!(engine.solve(&literals(assumptions)), Ok(false));
        assert_eq!(engine.core().unwrap().into_iter().sorted().collect_vec(), literals(core));
    }
}

#[test]
fn every_core_of_a_growing_formula_is_unsatisfiable_in_a_fresh_solver() {
    let some = |count| {
        prop::collection::vec(
            (0..16usize, any::<bool>()).prop_map(|(index, value)| Var::from_index(index).is(value)),
            count,
        )
    };
    let round = (prop::collection::vec(some(1..4), 0..3), some(1..5));
    for_all(3000, prop::collection::vec(round, 1..12), |rounds| {
        let (mut engine, mut clauses) = (Engine::new(Limits::NONE), Vec::new());
        for (new_clauses, assumptions) in rounds {
            new_clauses.iter().for_each(|clause| engine.add(clause).unwrap());
            clauses.extend(new_clauses);
            if !engine.solve(&assumptions).unwrap() {
                let (core, mut fresh) = (engine.core().unwrap(), Engine::new(Limits::NONE));
                clauses.iter().for_each(|clause| fresh.add(clause).unwrap());
                assert!(core.iter().all(|lit| assumptions.contains(lit)));
                assert_eq!(fresh.solve(&core), Ok(false));
            }
        }
    });
}
