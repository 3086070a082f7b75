//! Checks the measured counts against brute force: a list of all the legal plans, and a naive
//! implementation of unit propagation.

use std::collections::HashSet;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::cnf::Formula;
use crate::limits::Limits;
use crate::problem::{Calendar, Plan};
use crate::testing::{calendars, for_both, recipes, small_rules, tight_rules};

/// Returns `given` and all the literals that follow by unit propagation, or `None` if there is a
/// conflict.
fn propagate(formula: &Formula, given: Vec<Lit>) -> Option<HashSet<Lit>> {
    let mut known: HashSet<Lit> = given.into_iter().collect();
    loop {
        let before = known.len();
        for clause in formula.clauses() {
            match clause.iter().filter(|&&lit| !known.contains(&!lit)).collect_vec()[..] {
                [] => return None,
                [&only] => drop(known.insert(only)),
                _ => {}
            }
        }
        if known.len() == before {
            return Some(known);
        }
    }
}

fn legal_plans(calendar: &Calendar) -> Vec<Vec<Position>> {
    let routes =
        calendar.days().iter().map(|_| calendar.rules().positions()).multi_cartesian_product();
    routes.filter(|route| Plan::new(route.clone()).check(calendar).is_ok()).collect()
}

#[test]
fn the_counts_are_those_of_brute_force() {
    let few_routes = calendars(prop_oneof![1 => small_rules(), 4 => tight_rules()], 8).prop_filter(
        "few routes",
        |it| {
            it.day_count() > 2
                && (it.rules().positions().count() as f64).powi(it.day_count() as i32) < 3e4
        },
    );
    for_both(300, (few_routes, recipes(), any::<u64>()), |(calendar, recipe, seed)| {
        let (span, plans) = (Span::whole(&calendar), legal_plans(&calendar));
        let samples = Samples::new(&span, 30, seed, Limits::NONE, &|| ()).unwrap();
        let formula = recipe.formula(&span, Limits::NONE).unwrap();
        let extends = |prefix: &[Position]| plans.iter().any(|plan| plan.starts_with(prefix));

        let mut expected = Strength { dead_ends: samples.dead_ends.len(), ..Strength::default() };
        let mut missed = Vec::new();
        for dead_end in &samples.dead_ends {
            let days = calendar.until(crate::problem::Day::from_index(dead_end.len() - 1));
            assert_eq!(Plan::new(dead_end.clone()).check(&days), Ok(()));
            assert!(
                !extends(dead_end)
                    && (dead_end.len() == 1 || extends(&dead_end[..dead_end.len() - 1]))
            );
            match propagate(&formula, position_vars(&span, dead_end)) {
                None => expected.dead_ends_seen += 1,
                Some(_) => missed.push(dead_end.clone()),
            }
        }
        expected.missed = missed.into_iter().sorted_by_key(Vec::len).collect();
        for prefix in samples.feasible_prefixes.iter().map(|it| &it.prefix) {
            let known = propagate(&formula, position_vars(&span, prefix)).unwrap();
            for (day, at) in span.days.iter().skip(prefix.len()).cartesian_product(span.positions())
            {
                if !plans.iter().any(|plan| plan.starts_with(prefix) && plan[day.index()] == at) {
                    expected.dead_positions += 1;
                    expected.dead_positions_seen += usize::from(known.contains(&!span.at(day, at)));
                }
            }
        }
        let measured = measure(&span, &Instance::BuiltIn(recipe), &samples, Limits::NONE).unwrap();
        assert_eq!(measured, expected);
        expected.dead_ends > 0
    });
}
