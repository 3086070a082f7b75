//! Checks the audit against truth tables, which use no solver and none of the audit's code.

use std::collections::BTreeMap;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::random_formula::RandomFormula;
use crate::audit::blame::blame;
use crate::audit::{Audit, Budget, CompleteBy, Completeness, Tuning};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Plan, Position};
use crate::source::Submission;
use crate::testing::by_tier;

/// A set of assignments, which are the rows of a truth table. Bit v−1 of a row's number is the
/// value of variable v.
type Rows = FixedBitSet;

struct TruthTable<'a> {
    formula: &'a RandomFormula,
    /// For each variable, counted from 0, the rows in which the variable is true.
    columns: &'a [Rows],
    /// For each day and each position, the rows in which the cloud has that position.
    rows_with_position: Vec<Vec<Rows>>,
}

impl<'a> TruthTable<'a> {
    fn new(formula: &'a RandomFormula, columns: &'a [Rows]) -> Self {
        let mut table = TruthTable { formula, columns, rows_with_position: Vec::new() };
        let place = |line: &Option<Vec<i32>>| match line {
            None => table.none(),
            Some(literals) => {
                literals.iter().fold(table.all(), |rows, &lit| &rows & &table.of(lit))
            }
        };
        let rows_with_position =
            formula.map.iter().map(|today| today.iter().map(place).collect()).collect();
        table.rows_with_position = rows_with_position;
        table
    }

    fn none(&self) -> Rows {
        Rows::with_capacity(1 << self.formula.variables)
    }

    fn all(&self) -> Rows {
        let mut rows = self.none();
        rows.toggle_range(..);
        rows
    }

    fn of(&self, lit: i32) -> Rows {
        let mut rows = self.columns[lit.unsigned_abs() as usize - 1].clone();
        if lit < 0 {
            rows.toggle_range(..);
        }
        rows
    }

    fn models(&self, clauses: impl IntoIterator<Item = usize>) -> Rows {
        let mut models = self.all();
        for index in clauses {
            let mut satisfied = self.none();
            self.formula.clauses[index].iter().for_each(|&lit| satisfied |= self.of(lit));
            models &= satisfied;
        }
        models
    }

    /// Returns the rows in which, on each day, the `taken` positions are true and all other
    /// positions are false.
    fn showing(&self, taken: &[Vec<Position>]) -> Rows {
        let mut rows = self.all();
        for (today, taken) in self.rows_with_position.iter().zip(taken) {
            for (at, position) in today.iter().zip(self.formula.positions()) {
                if taken.contains(&position) {
                    rows &= at;
                } else {
                    rows.difference_with(at);
                }
            }
        }
        rows
    }

    fn showing_plan(&self, plan: &Plan) -> Rows {
        self.showing(&plan.positions().iter().map(|&position| vec![position]).collect_vec())
    }
}

fn columns(variables: i32) -> Vec<Rows> {
    let column = |bit| {
        let mut column = Rows::with_capacity(1 << variables);
        column.extend((0..1usize << variables).filter(|row| row >> bit & 1 == 1));
        column
    };
    (0..variables).map(column).collect()
}

fn legal_plans(formula: &RandomFormula) -> Vec<Plan> {
    let routes = formula.map.iter().map(|_| formula.positions()).multi_cartesian_product();
    routes.map(Plan::new).filter(|plan| plan.check(&formula.calendar).is_ok()).collect()
}

/// Checks every result that the audit gives for one random formula. Returns labels for the verdicts
/// on soundness and completeness.
fn judge(seed: u64, columns: &[Vec<Rows>]) -> [&'static str; 2] {
    let formula = RandomFormula::new(seed);
    let (calendar, text) = (&formula.calendar, formula.dimacs());
    let submission = Submission::read(text.as_bytes(), calendar, MAX_LITERALS).unwrap();
    // With a margin (see `Tuning`) of only one or two days, the audit splits even these short
    // calendars into parts. With a low bound on resolvents, few variables are eliminated, so the
    // witness needs repairs. With a high bound, all the variables are eliminated.
    let resolvents_per_ten_clauses = [0, 0, 1, 9, 1000][seed as usize % 5];
    let tuning = Tuning { margin: 1 + seed as usize % 2, resolvents_per_ten_clauses };
    let mut found = Audit::default();
    let decided =
        found.decide(calendar, &submission, tuning, &Budget::usual(), Limits::NONE, &|_| ());
    let case = || format!("seed {seed}: {calendar:?}{text}\n{found:?}");
    assert_eq!(decided, Ok(()), "{}", case());

    let table = TruthTable::new(&formula, &columns[formula.variables as usize]);
    let (models, legal) = (table.models(0..formula.clauses.len()), legal_plans(&formula));
    let mut strays = models.clone();
    legal.iter().for_each(|plan| strays.difference_with(&table.showing_plan(plan)));
    let is_lost = |plan: &Plan| table.showing_plan(plan).is_disjoint(&models);

    let soundness = match found.illegal_model() {
        None => {
            assert!(strays.is_clear(), "{}", case());
            "sound"
        }
        Some(illegal_model) => {
            assert!(!table.showing(&illegal_model.days).is_disjoint(&strays), "{}", case());
            "unsound"
        }
    };
    let completeness = match found.completeness.as_ref().unwrap() {
        Completeness::Broken(plan) => {
            let clauses = &blame(&submission, plan, Limits::NONE).unwrap();
            assert!(legal.contains(plan), "{}", case());
            let forbid =
                |kept: Vec<usize>| table.models(kept).is_disjoint(&table.showing_plan(plan));
            assert!(forbid(clauses.clone()), "{}", case());
            for spared in clauses {
                let rest = clauses.iter().copied().filter(|clause| clause != spared);
                assert!(!forbid(rest.collect()), "{}", case());
            }
            if clauses.is_empty() { "incomplete, by the map" } else { "incomplete, by clauses" }
        }
        Completeness::Holds(evidence) => {
            assert!(!legal.iter().any(is_lost), "{}", case());
            assert_eq!(*evidence == CompleteBy::NoPlans, legal.is_empty(), "{}", case());
            match *evidence {
                CompleteBy::EachClause => "complete, by each clause",
                CompleteBy::Witness { .. } => "complete, by a witness",
                _ => "complete, with no plans",
            }
        }
    };
    [soundness, completeness]
}

fn judge_all(seeds: Range<u64>) {
    let columns = (0..=super::random_formula::MOST_VARIABLES).map(columns).collect_vec();
    let mut counts = BTreeMap::<_, u64>::new();
    for verdict in seeds.clone().flat_map(|seed| judge(seed, &columns)) {
        *counts.entry(verdict).or_default() += 1;
    }
    println!("{counts:#?}");
    // Each of the seven labels must occur in more than one case in a thousand, or the test would
    // say little about that kind of verdict.
    assert!(counts.len() == 7 && counts.values().all(|&count| 1000 * count > seeds.end));
}

#[test]
fn random_formulas_get_the_verdicts_of_brute_force() {
    judge_all(0..by_tier(700, 10_000));
}

#[test]
#[ignore = "takes some minutes"]
fn a_million_random_formulas_get_the_verdicts_of_brute_force() {
    judge_all(0..1_000_000);
}
