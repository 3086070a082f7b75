//! Tests that every clause of a recipe can be derived from `direct`, if
//! [`Recipe::follows_from_direct`] says so.

use itertools::Itertools;
use proptest::prelude::*;

use super::check_clauses;
use crate::cnf::AtMostOne;
use crate::encoding::{Encoding, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Day, Days};
use crate::testing::{calendars, contest, for_all, recipes, small_rules, tight_rules};

#[test]
fn each_clause_is_derived_and_checked_alone_and_with_all_the_others() {
    let calendars = calendars(prop_oneof![1 => small_rules(), 3 => tight_rules()], 14);
    let recipes = prop_oneof![
        recipes().prop_filter("derived", |recipe| recipe.follows_from_direct()),
        recipes().prop_map(|recipe| Recipe { encoding: Encoding::Slack, ..recipe }),
    ];
    let picks = any::<[prop::sample::Index; 8]>();
    for_all(400, (calendars, recipes, picks), |(calendar, recipe, [first, picks @ ..])| {
        // Also test spans that start after day 1. They have no start clause, so unit propagation
        // refutes them less often, and more clauses need a real derivation.
        let first = Day::from_index(first.index(calendar.day_count().min(3)));
        let span = Span::new(&calendar, Days::new(first, calendar.days().last));
        let all = (0..recipe.size(&span, Limits::NONE).unwrap().clauses).collect_vec();
        check_clauses(&span, recipe, &all, Limits::NONE).unwrap();
        for pick in picks {
            check_clauses(&span, recipe, &[*pick.get(&all)], Limits::NONE).unwrap();
        }
    });
}

#[test]
fn an_auxiliary_variable_without_a_counterpart_makes_the_derivation_fail() {
    let (calendar, counter) =
        (contest(8, &[]), Recipe { encoding: Encoding::Counter, amo: AtMostOne::Pairwise });
    let span = Span::whole(&calendar);
    let all = (0..counter.size(&span, Limits::NONE).unwrap().clauses).collect_vec();
    assert!(
        !counter.follows_from_direct()
            && check_clauses(&span, counter, &all, Limits::NONE).is_err()
    );
}
