//! Tests each encoding on whole calendars. The formulas are checked against the reference DP,
//! against known numbers of plans, and against the closed-form expressions for their sizes.

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::cnf::{AtMostOne, read_dimacs};
use crate::generate::Generator;
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Rules};
use crate::reference::oracles;
use crate::solver::Engine;
use crate::testing::*;

fn load(span: &Span, recipe: Recipe) -> Engine<'static> {
    let mut engine = Engine::new(Limits::NONE);
    recipe.write(span, &mut engine).unwrap();
    engine
}

fn agree_with_the_dp(rules: impl Strategy<Value = Rules>) {
    for_both(300, calendars(rules, 30), |calendar| {
        let (span, feasible) = (Span::whole(&calendar), oracles::is_feasible(&calendar));
        for recipe in all_recipes() {
            let mut engine = load(&span, recipe);
            assert_eq!(engine.solve(&[]), Ok(feasible), "{recipe}");
            if feasible {
                span.checked_plan(&engine.model(span.position_variables())).unwrap();
            }
        }
        feasible
    });
}

#[test]
fn every_recipe_agrees_with_the_dp_under_the_contests_rules() {
    agree_with_the_dp(Just(Rules::default()));
}

#[test]
fn every_recipe_agrees_with_the_dp_under_small_rules() {
    agree_with_the_dp(small_rules());
}

#[test]
fn every_recipe_agrees_with_the_dp_under_tight_rules() {
    agree_with_the_dp(tight_rules());
}

#[test]
fn no_position_rains_on_two_spaced_villages() {
    for (rows, columns, height, width) in itertools::iproduct!(1..=9, 1..=9, 1..=4, 1..=4) {
        let Ok(rules) = Rules::builder().grid(rows, columns).cloud(height, width).build() else {
            continue;
        };
        let geometry = Geometry::new(&rules);
        let spaced = geometry.spaced_villages();
        assert_eq!(spaced.len(), rows.div_ceil(height) * columns.div_ceil(width));
        for position in rules.positions() {
            assert!(rules.under(position).filter(|village| spaced.contains(village)).count() <= 1);
        }
    }
}

#[test]
fn there_are_as_many_models_as_legal_plans() {
    let counts = [(1, 1), (2, 5), (6, 3_125), (7, 240), (8, 1_200), (9, 6_000), (10, 17_456)];
    for (days, plans) in counts.into_iter().filter(|&(days, _)| days <= by_tier(8, 10)) {
        let calendar = contest(days, &[]);
        let span = Span::whole(&calendar);
        for &encoding in Encoding::ALL {
            let (mut engine, mut models) =
                (load(&span, Recipe::new(encoding, None, span.rules())), 0);
            while engine.solve(&[]).unwrap() {
                let plan = span.checked_plan(&engine.model(span.position_variables())).unwrap();
                engine
                    .add(&plan.iter().map(|(day, position)| !span.at(day, position)).collect_vec())
                    .unwrap();
                models += 1;
            }
            assert_eq!(models, plans, "{encoding}, {days} days");
        }
    }
}

#[test]
fn position_variables_are_numbered_as_published() {
    for_all(50, calendars(small_rules(), 5), |calendar| {
        let span = Span::whole(&calendar);
        let position_vars =
            itertools::iproduct!(calendar.days().iter(), calendar.rules().positions());
        for (number, (day, position)) in (1..).zip(position_vars) {
            assert_eq!(span.at(day, position).to_dimacs(), number);
            assert_eq!(span.day_and_position(span.at(day, position).var()), Some((day, position)));
        }
    });
}

#[test]
fn dimacs_is_strict_and_names_every_variable_once() {
    for_all(300, (calendars(contest_or_small_rules(), 10), recipes()), |(calendar, recipe)| {
        let mut text = Vec::new();
        Dimacs::new(Span::whole(&calendar), recipe, Limits::NONE)
            .unwrap()
            .write(None, true, &mut text)
            .unwrap();
        let file = read_dimacs(&text[..], None, crate::limits::MAX_LITERALS).unwrap();
        assert_eq!(file.formula, recipe.formula(&Span::whole(&calendar), Limits::NONE).unwrap());
        assert_eq!(
            (file.declared_variables, &file.format_warnings[..]),
            (Some(file.formula.variables()), &[][..])
        );
        for clause in file.formula.clauses() {
            assert!(!clause.is_empty() && clause.iter().map(|lit| lit.var()).all_unique());
        }

        let text = String::from_utf8(text).unwrap();
        // The only comment that may follow the `p cnf` line is `c p show`.
        let mut below_the_header = text.lines().skip_while(|line| !line.starts_with('p')).skip(1);
        assert!(below_the_header.all(|line| line.starts_with("c p show") || !line.contains('c')));
        assert!(text.is_ascii());
        let names =
            text.lines().filter_map(|line| line.strip_prefix("c var ")?.split(' ').next_tuple());
        let (numbers, names): (Vec<&str>, Vec<&str>) = names.unzip();
        assert_eq!(
            numbers,
            (1..=file.formula.variables()).map(|number| number.to_string()).collect_vec()
        );
        assert!(names.iter().all_unique());
    });
}

#[test]
fn each_recipes_listing_has_a_line_for_each_clause_and_each_auxiliary() {
    let calendar = contest(8, &[(3, 1)]);
    let span = Span::whole(&calendar);
    let everything = listing::Filter { families: Family::ALL, days: span.days };
    for recipe in all_recipes() {
        let mut text = Vec::new();
        listing::write(&span, recipe, &everything, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let size = recipe.size(&span, Limits::NONE).unwrap();
        let auxiliaries = size.variables - span.position_variables();
        assert_eq!(text.matches("  -- ").count(), size.clauses, "{recipe}");
        assert_eq!(text.matches("  := ").count(), auxiliaries, "{recipe}");
    }
}

#[test]
fn tight_mentions_a_barred_position_only_in_its_unit_clause() {
    let calendar = contest(9, &[(4, 1), (4, 2)]);
    let span = Span::whole(&calendar);
    let barred = span.at(Day::from_index(3), span.geometry.positions()[0]);
    let formula =
        Recipe::new(Encoding::Tight, None, span.rules()).formula(&span, Limits::NONE).unwrap();
    let naming =
        formula.clauses().filter(|clause| clause.iter().any(|lit| lit.var() == barred.var()));
    assert_eq!(naming.collect_vec(), [[!barred]]);
}

#[test]
fn a_position_is_barred_once_however_many_festivals_it_would_wet() {
    let rules = Rules::builder().grid(16, 16).build().unwrap();
    let day = Day::FIRST;
    let everywhere = rules.villages().map(|village| crate::problem::Festival { day, village });
    let calendar = Calendar::new(rules, 1, everywhere).unwrap();
    let span = Span::whole(&calendar);
    assert!(span.barred(day).map(|bar| bar.position).sorted().eq(rules.positions()));
    assert_eq!(span.costs(day), [4; 225]);
}

#[test]
fn the_clauses_of_direct_never_change() {
    let other =
        Rules::builder().grid(3, 5).cloud(2, 3).max_step(1).max_dry(4).start(1).build().unwrap();
    for (rules, expected) in [(Rules::default(), 5726166435979739620), (other, 3923613620564609478)]
    {
        let calendar = Generator::new(rules, 1).scattered(Day::from_index(29), 0.2);
        let formula = Recipe::DIRECT.formula(&Span::whole(&calendar), Limits::NONE).unwrap();
        let text = formula.clauses().map(|clause| clause.iter().join(" ")).join("\n");
        assert_eq!(fingerprint(&text), expected, "stored certificates would no longer verify");
    }
}

/// The expressions and their one-letter names come from the pages in `encodings/`.
#[test]
fn sizes_match_their_closed_forms() {
    for_all(200, (contest_or_small_rules(), 1..20usize), |(rules, n)| {
        let calendar = Calendar::new(rules, n, []).unwrap();
        let span = Span::whole(&calendar);
        let geometry = &span.geometry;
        let (p, v, k, d) = (
            rules.positions().count(),
            rules.village_count(),
            geometry.key_villages().len(),
            rules.max_dry(),
        );
        let m: usize = span.positions().map(|position| geometry.moves(position).len()).sum();
        let c: usize =
            geometry.key_villages().iter().map(|&village| geometry.covering(village).len()).sum();
        let (area, windows) = (rules.cloud().0 * rules.cloud().1, n.saturating_sub(d));
        let window_days = windows * d.saturating_add(1);
        let size = |encoding| {
            let total =
                Recipe { encoding, amo: AtMostOne::Pairwise }.size(&span, Limits::NONE).unwrap();
            [total.variables, total.clauses, total.literals]
        };
        let (clauses, literals) = (1 + n * (1 + p * (p - 1) / 2), 1 + n * p * p);
        let (moves, move_literals) = ((n - 1) * p, (n - 1) * (p + m));

        assert_eq!(
            size(Encoding::Direct),
            [
                n * p,
                clauses + moves + windows * v,
                literals + move_literals + window_days * p * area
            ]
        );
        let (clauses, literals) = (clauses + 2 * moves, literals + 2 * move_literals);
        assert_eq!(
            size(Encoding::Tight),
            [n * p, clauses + windows * k, literals + window_days * c]
        );
        if (1..n).contains(&d) {
            let l = (d - 1) * (2 * n - d) / 2;
            let counter = [
                n * p + k * (n + l),
                clauses + n * (k + c) + k * (3 * l + windows),
                literals + n * (k + 3 * c) + k * (7 * l + 2 * windows),
            ];
            assert_eq!(size(Encoding::Counter), counter);
        }
    });
}

/// The expressions come from `encodings/slack.md`.
#[test]
fn slacks_size_matches_its_closed_form() {
    for_all(
        200,
        (prop_oneof![tight_rules(), contest_or_small_rules()], 1..20usize),
        |(rules, n)| {
            let calendar = Calendar::new(rules, n, []).unwrap();
            let span = Span::whole(&calendar);
            let size = |encoding| {
                Recipe { encoding, amo: AtMostOne::Pairwise }.size(&span, Limits::NONE).unwrap()
            };
            let (tight, slack) = (size(Encoding::Tight), size(Encoding::Slack));
            let added = [slack.variables - tight.variables, slack.clauses - tight.clauses];

            let spaced = span.geometry.spaced_villages();
            let (k, d) = (spaced.len(), rules.max_dry());
            let c: usize =
                spaced.iter().map(|&village| span.geometry.covering(village).len()).sum();
            let w = n.saturating_sub(d);
            let cover = |&village: &_| span.geometry.covering(village).len();
            let under_several = span.geometry.key_villages().iter().filter(|key| cover(key) > 1);
            let (dropped, others): (Vec<_>, Vec<_>) =
                under_several.partition(|key| spaced.contains(key));
            let definitions: usize = others.iter().map(|village| 1 + cover(village)).sum();
            let expected = match d.saturating_add(1).checked_sub(k) {
                _ if w == 0 || d >= 2 * k => [0, 0],
                None => [w, 2 * w],
                Some(s) => {
                    let (l, h) = (d * (2 * n - d - 1) / 2, s * (2 * d + 1 - s) / 2);
                    let daily = n * (c + 2 * k + 1 + k * (k - 1) / 2) + 2 * k * (n - 1) * d.min(1);
                    let count =
                        [n * (k + 1) + l + w * h, daily + l * (k + 1) + w * (2 * k + 2 * h - s)];
                    [count[0] + n * others.len(), count[1] + n * definitions - w * dropped.len()]
                }
            };
            assert_eq!(added, expected);
        },
    );
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn a_formula_past_the_limit_is_refused() {
    let rules = Rules::builder().max_dry(500_000).build().unwrap();
    let calendar = Calendar::new(rules, 1_000_000, []).unwrap();
    assert!(Recipe::DIRECT.check_size(&Span::whole(&calendar), Limits::NONE).is_err());
}

#[test]
fn the_soft_clauses_of_a_wcnf_hold_together_exactly_when_their_festivals_can() {
    let cases = (calendars(contest_or_small_rules(), 12), recipes(), 1..4usize);
    for_both(200, cases, |(calendar, recipe, step)| {
        let mut text = Vec::new();
        Wcnf::new(&calendar, recipe)
            .unwrap()
            .write(Dialect::Before2022, None, false, &mut text)
            .unwrap();
        let text = String::from_utf8(text).unwrap();
        let (header, clauses) = text.split_once("\np wcnf ").unwrap().1.split_once('\n').unwrap();
        let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect_vec();
        let (header, clauses): (Vec<i64>, _) = (numbers(header), clauses.lines().map(numbers));
        let (hard, soft): (Vec<_>, Vec<_>) = clauses.partition(|clause| clause[0] == header[2]);
        assert_eq!(
            header[1..],
            [hard.len() + soft.len(), soft.len() + 1].map(|count| count as i64)
        );
        assert_eq!(soft.len(), calendar.festivals().count());
        let named =
            text.lines().filter_map(|line| line.strip_prefix("c var ")?.split_once(" held("));
        assert!(named.map(|(number, _)| number.parse()).eq(soft.iter().map(|unit| Ok(unit[1]))));

        let mut engine = Engine::new(Limits::NONE);
        for clause in hard.iter().chain(soft.iter().step_by(step)) {
            engine.add(&literals(&clause[1..clause.len() - 1])).unwrap();
        }
        let feasible =
            oracles::is_feasible(&calendar.with_only(calendar.festivals().step_by(step)));
        assert_eq!(engine.solve(&[]), Ok(feasible));
        feasible
    });
}

#[test]
fn an_encoded_formula_has_the_sinks_clauses_and_names() {
    let calendar = contest(7, &[(3, 1)]);
    let (span, recipe) =
        (Span::whole(&calendar), Recipe::new(Encoding::Counter, None, calendar.rules()));
    let encoded = Encoded::new(&span, recipe).unwrap();
    assert_eq!(encoded.formula, recipe.formula(&span, Limits::NONE).unwrap());
    assert_eq!(encoded.variable_count(), encoded.formula.variables());
    assert_eq!(
        [encoded.name(-64), encoded.meaning(64), encoded.name(0), encoded.name(999)],
        [Some("dry(1,1,1)"), Some("village 1 is dry on day 1"), None, None]
    );
    let shortened =
        encoded.clauses().find(|clause| clause.literals == (20..=27).collect_vec()).unwrap();
    assert_eq!((shortened.family, shortened.day.number()), ("one-hot", 3));
    assert_eq!(
        shortened.reason,
        "the cloud is somewhere on day 3; these variables are left out, because a festival forbids their positions: at(3,1)"
    );
}
