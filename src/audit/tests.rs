//! The audit passes every built-in formula, and catches each kind of mistake.

use std::convert::Infallible;

use itertools::Itertools;

use super::*;
use crate::cnf::{AtMostOne, Lit, Reason, Sink, Var};
use crate::encoding::{Encoding, Family, Recipe, Topic};
use crate::problem::{Day, Rules, Violation};
use crate::testing::*;

/// Keeps the clauses whose topic it likes.
struct Only<F>(Formula, F);

impl<F: Fn(Topic) -> bool> Sink<Topic> for Only<F> {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        if self.1(reason.topic) { Sink::clause(&mut self.0, literals, reason) } else { Ok(()) }
    }
}

fn only(calendar: &Calendar, recipe: Recipe, keep: impl Fn(Topic) -> bool) -> Formula {
    let mut sink = Only(Formula::default(), keep);
    let Ok(_) = recipe.write(&Span::whole(calendar), &mut sink);
    sink.0
}

fn whole(calendar: &Calendar, recipe: Recipe) -> Formula {
    only(calendar, recipe, |_| true)
}

fn run(calendar: &Calendar, formula: &Formula) -> Audit {
    let found = audit(calendar, formula, Deadline::NEVER);
    assert_eq!(found.stopped, None);
    found
}

fn broken_rule(calendar: &Calendar, formula: &Formula) -> Violation {
    match run(calendar, formula).soundness {
        Some(Soundness::Broken(Stray { error: ModelError::Illegal(violation), .. })) => violation,
        other => panic!("{other:?}"),
    }
}

fn with_festivals() -> Calendar {
    contest(10, &[(2, 5), (4, 1), (6, 11), (8, 16), (9, 7)])
}

fn ten_days(max_dry: usize) -> Calendar {
    Calendar::new(Rules::builder().max_dry(max_dry).build().unwrap(), 10, []).unwrap()
}

const COUNTER: Recipe = Recipe { encoding: Encoding::Counter, amo: AtMostOne::Sequential };

#[test]
fn every_recipe_is_exact_on_ten_days() {
    for (calendar, recipe) in
        itertools::iproduct!([contest(10, &[]), with_festivals()], all_recipes())
    {
        let found = run(&calendar, &whole(&calendar, recipe));
        assert!(!found.found_a_fault(), "{recipe}: {found:?}");
        match found.completeness.unwrap() {
            Completeness::Held(Evidence::EachClause) => {}
            Completeness::Held(Evidence::EachPlan(plans)) => {
                assert!(plans == 17_456 || calendar.festivals().count() > 0)
            }
            other => panic!("{recipe}: {other:?}"),
        }
    }
}

#[test]
fn every_recipe_is_exact_under_small_rules() {
    for_both(300, (calendars(small_rules(), 6), recipes()), |(calendar, recipe)| {
        let found = run(&calendar, &whole(&calendar, recipe));
        assert!(!found.found_a_fault(), "{found:?}");
        matches!(found.completeness.unwrap(), Completeness::Held(Evidence::NoPlans))
    });
}

#[test]
fn each_family_of_clauses_matters() {
    let calendar = contest(8, &[(2, 5), (4, 1), (6, 11)]);
    for (recipe, &family) in itertools::iproduct!(all_recipes(), Family::ALL) {
        let found = run(&calendar, &only(&calendar, recipe, |topic| topic.family != family));
        assert!(matches!(found.soundness, Some(Soundness::Broken(_))), "{recipe} without {family}");
    }
}

#[test]
fn a_window_one_day_too_long_is_caught() {
    let violation = broken_rule(&ten_days(6), &whole(&ten_days(7), Recipe::FROZEN));
    assert!(matches!(violation, Violation::DrySpell { .. }));
}

#[test]
fn windows_that_do_not_slide_are_caught_on_day_ten() {
    let weekly =
        |topic: Topic| topic.family != Family::Rain || topic.day.number().is_multiple_of(7);
    assert!(
        !run(&contest(9, &[]), &only(&contest(9, &[]), Recipe::FROZEN, weekly)).found_a_fault()
    );
    let violation = broken_rule(&ten_days(6), &only(&ten_days(6), Recipe::FROZEN, weekly));
    assert!(matches!(violation, Violation::DrySpell { day, .. } if day.number() == 10));
}

#[test]
fn diagonal_moves_are_caught() {
    let calendar = contest(10, &[]);
    let span = Span::whole(&calendar);
    let mut formula = only(&calendar, Recipe::FROZEN, |topic| topic.family != Family::Moves);
    for ((before, day), (rank, from)) in
        itertools::iproduct!(span.days.iter().tuple_windows(), span.positions().enumerate())
    {
        let onward = span.positions().enumerate().filter(|(other, _)| {
            let (down, across) = ((rank / 3).abs_diff(other / 3), (rank % 3).abs_diff(other % 3));
            down == 0 || across == 0 || down == across
        });
        formula.push(
            &onward.map(|(_, to)| span.at(day, to)).chain([!span.at(before, from)]).collect_vec(),
        );
    }
    assert!(matches!(broken_rule(&calendar, &formula), Violation::Move { .. }));
}

#[test]
fn clauses_that_forbid_a_single_plan_are_caught_and_named() {
    let (calendar, victim) = (contest(9, &[]), plan(&[6, 2, 1, 3, 11, 9, 9, 1, 2]));
    let span = Span::whole(&calendar);
    let not_it = victim.iter().map(|(day, position)| !span.at(day, position)).collect_vec();
    let helper = Var::from_index(99_999_999).is(true);
    let by_helper = vec![[&not_it[..4], &[helper]].concat(), [&not_it[4..], &[!helper]].concat()];

    for (recipe, extra) in
        itertools::iproduct!([Recipe::FROZEN, COUNTER], [vec![not_it], by_helper])
    {
        let mut formula = whole(&calendar, recipe);
        let first = formula.clause_count();
        extra.iter().for_each(|clause| formula.push(clause));
        let Audit {
            soundness: Some(Soundness::Held),
            completeness: Some(Completeness::Broken { plan, clauses }),
            ..
        } = run(&calendar, &formula)
        else {
            panic!("{recipe} passed");
        };
        assert_eq!((plan, clauses), (victim.clone(), (first..first + extra.len()).collect()));
    }
}

#[test]
fn too_many_plans_are_sampled_and_sampling_finds_a_common_fault() {
    let calendar = contest(40, &[]);
    let mut formula = whole(&calendar, COUNTER);
    assert!(matches!(
        run(&calendar, &formula).completeness.unwrap(),
        Completeness::Held(Evidence::Sampled(_))
    ));

    let there = Span::whole(&calendar).at(Day::from_index(19), calendar.rules().start());
    let helper = Var::from_index(formula.variables()).is(true);
    formula.push(&[!there, helper]);
    formula.push(&[!helper]);
    assert!(matches!(run(&calendar, &formula).completeness.unwrap(), Completeness::Broken { .. }));
}
