//! Tests that the audit passes every built-in formula, and catches each kind of mistake.

mod battery;
mod brute_force;
mod by_blocks;
mod random_formula;
mod student;

use std::convert::Infallible;

use itertools::Itertools;
use proptest::prelude::*;

use super::blame::blame;
use super::*;
use crate::cnf::{
    Assignment, AtMostOne, Clauses, Formula, Lit, Reason, Sink, Summands, Var, at_most,
};
use crate::encoding::{Encoding, Family, Recipe, Topic, Variable};
use crate::encoding::{ModelError, Span};
use crate::generate::{Generator, Random};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Day, Rules, Violation};
use crate::solver::Engine;
use crate::testing::*;

/// Collects an encoding's clauses in a formula. A clause is kept only if the function `F` accepts
/// the clause's [`Topic`], which gives its family and its day.
struct Only<F>(Formula, F);

impl<F: Fn(Topic) -> bool> Sink<Topic, Variable> for Only<F> {
    type Error = Infallible;

    fn clause(&mut self, literals: &[Lit], reason: Reason<Topic>) -> Result<(), Infallible> {
        if self.1(reason.topic) {
            self.0.push(literals);
        }
        Ok(())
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
    let found = audit(
        calendar,
        &Submission::new(formula.clone(), calendar),
        &Budget::usual(),
        Limits::NONE,
        &|_| (),
    );
    assert_eq!(found.stopped, None);
    found
}

fn broken_rule(calendar: &Calendar, formula: &Formula) -> Violation {
    match run(calendar, formula).soundness {
        Some(Soundness::Broken(IllegalModel { error: ModelError::Illegal(violation), .. })) => {
            violation
        }
        other => panic!("{other:?}"),
    }
}

fn ten_days(max_dry: usize) -> Calendar {
    Calendar::new(Rules::builder().max_dry(max_dry).build().unwrap(), 10, []).unwrap()
}

fn lost_plan_and_blame(calendar: &Calendar, formula: &Formula) -> (Plan, Vec<usize>) {
    let lost = run(calendar, formula).lost().unwrap().clone();
    let blamed = blame(&Submission::new(formula.clone(), calendar), &lost, Limits::NONE).unwrap();
    (lost, blamed)
}

const COUNTER: Recipe = Recipe { encoding: Encoding::Counter, amo: AtMostOne::Sequential };

const NO_RESOLVENTS: CompleteBy = CompleteBy::Witness { resolvents: 0 };

fn evidence(calendar: &Calendar, formula: &Formula) -> CompleteBy {
    evidence_of(run(calendar, formula))
}

fn evidence_of(audit: Audit) -> CompleteBy {
    match audit {
        Audit {
            soundness: Some(Soundness::Holds),
            completeness: Some(Completeness::Holds(how)),
            ..
        } => how,
        other => panic!("{other:?}"),
    }
}

#[test]
fn all_recipes_are_proved_on_a_calendar_of_several_blocks() {
    let calendar = Generator::new(Rules::default(), 0)
        .planted(Day::from_index(99), 0.1, Limits::NONE)
        .unwrap();
    for recipe in
        all_recipes().into_iter().filter(|recipe| by_tier(recipe.encoding != Encoding::Slack, true))
    {
        let formula = whole(&calendar, recipe);
        let expected =
            if formula.variables() > 900 { NO_RESOLVENTS } else { CompleteBy::EachClause };
        assert_eq!(evidence(&calendar, &formula), expected, "{recipe}");
    }
}

#[test]
fn a_fault_in_any_block_of_a_long_calendar_is_found() {
    let calendar = contest(100, &[]);
    for day in [10, 32, 33, 40, 64, 65, 100] {
        let lax =
            only(&calendar, COUNTER, |topic| topic != Family::Moves.on(Day::new(day).unwrap()));
        assert!(
            matches!(broken_rule(&calendar, &lax), Violation::Move { day: on, .. } if on.number() == day)
        );
    }
}

#[test]
fn a_single_week_that_is_forbidden_through_an_auxiliary_is_caught_in_a_long_calendar() {
    let (calendar, week) = (contest(90, &[]), plan(&[1, 3, 11, 9, 9, 1, 2]));
    let span = Span::whole(&calendar);
    let not_it = (span.days.iter().skip(60).zip(week.positions()))
        .map(|(day, &at)| !span.at(day, at))
        .collect_vec();
    let mut formula = whole(&calendar, COUNTER);
    let (first, auxiliary) =
        (formula.clause_count(), Var::from_index(formula.variables()).is(true));
    formula.push(&[&not_it[..3], &[auxiliary]].concat());
    formula.push(&[&not_it[3..], &[!auxiliary]].concat());
    let (lost, clauses) = lost_plan_and_blame(&calendar, &formula);
    assert_eq!(
        (&lost.positions()[60..67], &clauses[..]),
        (week.positions(), &[first, first + 1][..])
    );
}

#[test]
fn slack_is_exact_under_tight_rules() {
    for_both(60, calendars(tight_rules(), 8), |calendar| {
        let formula = whole(&calendar, Recipe::new(Encoding::Slack, None, calendar.rules()));
        evidence(&calendar, &formula) == CompleteBy::NoPlans
    });
}

/// Returns whether the formula is sound and whether it is complete, by trying every assignment of
/// the position variables.
fn brute_force(calendar: &Calendar, formula: &Formula) -> (bool, bool) {
    let (span, mut engine) =
        (Span::whole(calendar), Engine::holding(formula, Limits::NONE).unwrap());
    let (count, mut sound, mut complete) = (span.position_variables(), true, true);
    for row in 0..1u32 << count {
        let values =
            (0..count).map(|index| Var::from_index(index).is(row >> index & 1 == 1)).collect_vec();
        let mut model = Assignment::new(count);
        values.iter().for_each(|&lit| model.set(lit));
        let (is_legal, is_allowed) =
            (span.checked_plan(&model).is_ok(), engine.solve(&values).unwrap());
        (sound, complete) =
            (sound && (is_legal || !is_allowed), complete && (is_allowed || !is_legal));
    }
    (sound, complete)
}

#[test]
fn a_renumbered_and_damaged_formula_gets_the_verdict_of_brute_force() {
    let small = calendars(prop_oneof![small_rules(), tight_rules()], 6)
        .prop_filter("few variables", |calendar| {
            (4..=12).contains(&Span::whole(calendar).position_variables())
        });
    for_both(500, (small, recipes(), any::<u64>(), 0..4), |(calendar, recipe, seed, damages)| {
        let (ours, mut random) = (whole(&calendar, recipe), Random::new(seed));
        let mut clauses = ours.clauses().map(Vec::from).collect_vec();
        let variables = ours.variables() + 2;
        for _ in 0..damages {
            let index = random.below(clauses.len());
            let lit = Var::from_index(random.below(variables)).is(random.chance(0.5));
            match random.below(4) {
                0 => clauses[index] = vec![lit, !lit],
                1 => clauses[index].push(lit),
                2 => clauses[index][0] = lit,
                _ => clauses.push(vec![lit, Var::from_index(random.below(variables)).is(false)]),
            }
        }
        let expected = brute_force(&calendar, &formula_of(&clauses));

        // Each variable gets a new number, and may have its sign flipped.
        let order =
            (1..=variables as i32).sorted_by_cached_key(|_| random.below(1 << 20)).collect_vec();
        let theirs = order.iter().map(|&number| number * random.pick(&[1, -1])).collect_vec();
        let number = |lit: &Lit| theirs[lit.var().index()] * lit.to_dimacs().signum();
        let span = Span::whole(&calendar);
        let map = itertools::iproduct!(span.days.iter(), span.positions())
            .map(|(day, at)| format!("c var {} at({day},{at})", number(&span.at(day, at))));
        let lines = clauses.iter().map(|clause| clause.iter().map(number).chain([0]).join(" "));
        let lines = lines.chain(map).sorted_by_cached_key(|_| random.below(1 << 20)).join("\n");
        let text = format!("p cnf {variables} {}\n{lines}", clauses.len());

        let submission = Submission::read(text.as_bytes(), &calendar, MAX_LITERALS).unwrap();
        let found = audit(&calendar, &submission, &Budget::usual(), Limits::NONE, &|_| ());
        assert_eq!(found.stopped, None);
        assert_eq!((found.illegal_model().is_none(), found.lost().is_none()), expected, "{text}");
        if let Some(plan) = found.lost() {
            let blamed = &blame(&submission, plan, Limits::NONE).unwrap();
            let values =
                Statement::new(&calendar, Limits::NONE).unwrap().position_vars.values_under(plan);
            let values = literals(&values.iter().map(|lit| number(lit).into()).collect_vec());
            let allows = |kept: &[usize]| {
                let kept = formula_of(kept.iter().map(|&index| submission.formula.clause(index)));
                Engine::holding(&kept, Limits::NONE).unwrap().solve(&values).unwrap()
            };
            assert!(!allows(blamed));
            assert!(
                blamed.iter().copied().combinations(blamed.len() - 1).all(|rest| allows(&rest))
            );
        }
        found.found_a_fault()
    });
}

#[test]
fn every_recipe_is_exact_under_small_rules() {
    for_both(300, (calendars(small_rules(), 6), recipes()), |(calendar, recipe)| {
        let found = run(&calendar, &whole(&calendar, recipe));
        assert!(!found.found_a_fault(), "{found:?}");
        matches!(found.completeness.unwrap(), Completeness::Holds(CompleteBy::NoPlans))
    });
}

#[test]
fn each_family_of_clauses_matters() {
    let calendar = contest(8, &[(2, 5), (4, 1), (6, 11)]);
    for (recipe, &family) in itertools::iproduct!(all_recipes(), Family::ALL) {
        // The extra clauses of `slack` repeat part of what the other families say, so dropping one
        // of those families need not make the formula unsound.
        if recipe.encoding == Encoding::Slack && family != Family::Rain {
            continue;
        }
        let found = run(&calendar, &only(&calendar, recipe, |topic| topic.family != family));
        assert!(matches!(found.soundness, Some(Soundness::Broken(_))), "{recipe} without {family}");
    }
}

#[test]
fn a_window_one_day_too_long_is_caught() {
    let violation = broken_rule(&ten_days(6), &whole(&ten_days(7), Recipe::DIRECT));
    assert!(matches!(violation, Violation::DrySpell { .. }));
}

#[test]
fn windows_that_do_not_slide_are_caught_on_day_ten() {
    let weekly =
        |topic: Topic| topic.family != Family::Rain || topic.day.number().is_multiple_of(7);
    assert!(
        !run(&contest(9, &[]), &only(&contest(9, &[]), Recipe::DIRECT, weekly)).found_a_fault()
    );
    let violation = broken_rule(&ten_days(6), &only(&ten_days(6), Recipe::DIRECT, weekly));
    assert!(matches!(violation, Violation::DrySpell { day, .. } if day.number() == 10));
}

#[test]
fn diagonal_moves_are_caught() {
    let calendar = contest(10, &[]);
    let span = Span::whole(&calendar);
    let mut formula = only(&calendar, Recipe::DIRECT, |topic| topic.family != Family::Moves);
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
    let auxiliary = Var::from_index(99_999_999).is(true);
    let by_auxiliary =
        vec![[&not_it[..4], &[auxiliary]].concat(), [&not_it[4..], &[!auxiliary]].concat()];

    for (recipe, extra) in
        itertools::iproduct!([Recipe::DIRECT, COUNTER], [vec![not_it], by_auxiliary])
    {
        let mut formula = whole(&calendar, recipe);
        let first = formula.clause_count();
        extra.iter().for_each(|clause| formula.push(clause));
        assert_eq!(run(&calendar, &formula).is_sound(), Some(true));
        let (plan, clauses) = lost_plan_and_blame(&calendar, &formula);
        assert_eq!((plan, clauses), (victim.clone(), (first..first + extra.len()).collect()));
    }
}

#[test]
fn a_clause_that_a_plan_falsifies_outright_is_blamed_before_a_chain_through_auxiliaries() {
    let calendar = contest(2, &[]);
    let stays = Span::whole(&calendar).at(Day::from_index(1), calendar.rules().start());
    let auxiliary = Var::from_index(18).is(true);
    let mut formula = whole(&calendar, Recipe::DIRECT);
    for clause in [&[!stays, auxiliary][..], &[!stays, !auxiliary], &[!stays]] {
        formula.push(clause);
    }
    let (_, blamed) = lost_plan_and_blame(&calendar, &formula);
    assert_eq!(blamed, [formula.clause_count() - 1]);
}

/// Returns the `direct` encoding with a sequential counter, which allows at most `most` days on
/// which the cloud does not move. The auxiliary variables get random numbers and signs.
fn with_a_limit_on_stays(calendar: &Calendar, most: usize, seed: u64) -> Formula {
    let (span, mut formula) = (Span::whole(calendar), whole(calendar, Recipe::DIRECT));
    let first = span.position_variables();
    let mut stays = Vec::new();
    for (before, day) in span.days.iter().tuple_windows() {
        let stay = Var::from_index(first + stays.len()).is(true);
        span.positions()
            .for_each(|at| formula.push(&[!span.at(before, at), !span.at(day, at), stay]));
        stays.push((day, stay));
    }
    let summands =
        Summands { subject: format_args!(""), variable: &|_, _| (), overflow: (), items: &stays };
    let Ok(variables) =
        Clauses::write(&mut formula, (), first + stays.len(), |cnf| at_most(most, &summands, cnf));

    let mut random = Random::new(seed);
    let mut renamed =
        (first..variables).map(|it| Var::from_index(it).is(random.chance(0.5))).collect_vec();
    random.shuffle(&mut renamed);
    let rename = |&lit: &Lit| match lit.var().index().checked_sub(first) {
        None => lit,
        Some(index) if lit.is_positive() => renamed[index],
        Some(index) => !renamed[index],
    };
    formula_of(formula.clauses().map(|clause| clause.iter().map(rename).collect_vec()))
}

#[test]
fn a_counter_that_forbids_640_of_312_million_plans_is_caught_and_one_that_forbids_none_is_proved() {
    let calendar = contest(21, &[]);
    for seed in 0..by_tier(1, 10) {
        let found = run(&calendar, &with_a_limit_on_stays(&calendar, 8, seed));
        let pairs = found.lost().unwrap().positions().iter().tuple_windows();
        assert_eq!(pairs.filter(|(one, next)| one == next).count(), 9);
        assert_eq!(evidence(&calendar, &with_a_limit_on_stays(&calendar, 9, seed)), NO_RESOLVENTS);
    }
}

#[test]
fn past_the_budget_a_sample_can_find_a_fault_but_decides_nothing_else() {
    let calendar = contest(by_tier(9, 21), &[]);
    let with_no_budget = |most_stays| {
        let submission =
            Submission::new(with_a_limit_on_stays(&calendar, most_stays, 0), &calendar);
        let mut budget = Budget::of(0);
        budget.covers_soundness = false;
        audit(&calendar, &submission, &budget, Limits::NONE, &|_| ())
    };
    let (exact, strict) = (with_no_budget(9), with_no_budget(1));
    assert_eq!((exact.is_complete(), exact.is_sampled), (None, true));
    assert_eq!(exact.stopped, Some(SolveError::OutOfWork));
    assert_eq!((strict.is_complete(), strict.is_sampled), (Some(false), false));
}

#[test]
fn one_budget_serves_all_of_a_submissions_calendars_and_one_that_ends_is_no_pass() {
    let (calendar, source) = (contest(7, &[]), crate::source::Source::BuiltIn(COUNTER));
    let grade_on = |sets: usize| {
        let mut examiner = Examiner::new(&source, None, Goals::default());
        examiner.budget = Budget::of(100_000);
        examiner.grade_on(&vec![(1, &calendar); sets], &|_| ())
    };
    assert_eq!(grade_on(1).fault(), None);
    let grade = grade_on(100);
    assert_eq!((grade.fault(), &grade.record.undecided[..]), (Some(NOT_JUDGED), &[7; 3][..]));
    assert!(grade.record.proved > 0);
}

/// Adds random clauses over 100 auxiliary variables, whose indices start at `first`. Making all
/// those variables true satisfies the clauses under every plan. But the clauses do not define any
/// variable as a function of other variables.
fn with_a_tangle(mut formula: Formula, first: usize) -> Formula {
    let (auxiliary, mut random) = (|index| Var::from_index(first + index).is(true), Random::new(0));
    for _ in 0..600 {
        let [a, b, c, d] =
            std::array::from_fn(|quarter| auxiliary(25 * quarter + random.below(25)));
        let mut clause = [a, b, c, d].map(|lit| lit.var().is(random.chance(0.5)));
        let planted = random.below(4);
        clause[planted] = clause[planted].var().is(true);
        formula.push(&clause);
    }
    formula
}

#[test]
fn resolvents_repair_a_witness_for_clauses_with_no_structure() {
    let calendar = contest(12, &[]);
    let tangled = with_a_tangle(whole(&calendar, Recipe::DIRECT), 108);
    assert!(matches!(evidence(&calendar, &tangled), CompleteBy::Witness { resolvents: 1.. }));

    // Two auxiliary variables must be equal, but must differ if the cloud is at the start position
    // on day 12. So that position is forbidden, although unit propagation does not show it.
    let at = Span::whole(&calendar).at(Day::from_index(11), calendar.rules().start());
    let [a, b] = [108, 109].map(|index| Var::from_index(index).is(true));
    let mut formula = whole(&calendar, Recipe::DIRECT);
    for clause in [&[a, !b][..], &[!a, b], &[!at, a, b], &[!at, !a, !b]] {
        formula.push(clause);
    }
    assert_eq!(lost_plan_and_blame(&calendar, &with_a_tangle(formula, 108)).1.len(), 4);
}
