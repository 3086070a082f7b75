//! Code that the unit tests share: seeded property tests, generators of random rules and calendars,
//! and short ways to write a calendar or a plan.

use std::fmt::Debug;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::cnf::{AtMostOne, Formula, Lit};
use crate::encoding::{Encoding, Recipe};
use crate::generate::{GenerateError, Generator};
use crate::limits::Limits;
use crate::problem::{Calendar, Day, Festival, Plan, Position, Rules, Village};
use crate::reference::oracles::first_impossible_day;

/// Returns `thorough` if the tests run with the feature `thorough`, and `quick` otherwise.
pub fn by_tier<T>(quick: T, thorough: T) -> T {
    if cfg!(feature = "thorough") { thorough } else { quick }
}

/// Returns how many cases a property test runs: `full` in a thorough run, and a tenth of that in a
/// quick run.
pub fn case_count(full: u32) -> u32 {
    by_tier(full.div_ceil(10), full)
}

/// Returns the seed for the property tests. It is `WINDGOD_SEED` if that variable is set. Otherwise
/// it is random in a thorough run, and fixed in a quick run.
fn seed() -> u64 {
    match std::env::var("WINDGOD_SEED") {
        Ok(seed) => seed.parse().expect("WINDGOD_SEED must be a whole number"),
        Err(_) if cfg!(feature = "thorough") => RandomState::new().hash_one(()) % 1_000_000,
        Err(_) => 1243,
    }
}

/// Runs `test` on `case_count(cases)` random values. If the test fails, the failing value is shrunk
/// to a simpler one, and the output shows the seed.
pub fn for_all<T: Debug>(cases: u32, values: impl Strategy<Value = T>, test: impl Fn(T)) {
    let seed = seed();
    println!("WINDGOD_SEED={seed}");
    let config = Config {
        cases: case_count(cases),
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&values, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Like [`for_all`], for a `test` that returns which of two cases it saw, such as feasible or
/// infeasible. Each case must occur in about a fifth of the runs or more. Otherwise the test would
/// say little about the rarer case, so this function fails.
pub fn for_both<T: Debug>(cases: u32, values: impl Strategy<Value = T>, test: impl Fn(T) -> bool) {
    let yes = std::cell::Cell::new(0);
    for_all(cases, values, |value| yes.set(yes.get() + u32::from(test(value))));
    let cases = case_count(cases);
    assert!((cases / 5..=cases * 4 / 5).contains(&yes.get()), "{} of {cases} are true", yes.get());
}

/// Returns every combination of an encoding and an at-most-one method.
pub fn all_recipes() -> Vec<Recipe> {
    itertools::iproduct!(Encoding::ALL, AtMostOne::ALL)
        .map(|(&encoding, &amo)| Recipe { encoding, amo })
        .collect()
}

pub fn recipes() -> impl Strategy<Value = Recipe> {
    prop::sample::select(all_recipes())
}

/// Generates rules that are small enough for the reference DP.
pub fn small_rules() -> impl Strategy<Value = Rules> {
    let max_dry = prop_oneof![9 => 0..=6usize, 1 => Just(usize::MAX)];
    let parts = (
        (1..=4usize, 1..=4usize),
        (0..3usize, 0..3usize),
        0..=3usize,
        max_dry,
        any::<prop::sample::Index>(),
    );
    parts.prop_map(|((rows, columns), (down, across), max_step, max_dry, start)| {
        let (height, width) = (rows - down.min(rows - 1), columns - across.min(columns - 1));
        let rules = Rules::builder()
            .grid(rows, columns)
            .cloud(height, width)
            .max_step(max_step)
            .max_dry(max_dry);
        let positions: Vec<_> = rules.build().unwrap().positions().collect();
        rules.start(start.get(&positions).top_left().number()).build().unwrap()
    })
}

/// Generates small rules under which `max_dry` gives the cloud barely enough days to rain on every
/// village, or too few days. The grid and the cloud are not always square.
pub fn tight_rules() -> impl Strategy<Value = Rules> {
    let shapes = (1..=5usize, 2..=6usize, 1..=2usize, 1..=2usize, 1..=4usize, 0..=4usize);
    shapes.prop_filter_map("the DP must cope", |(rows, columns, height, width, step, days)| {
        let spaced = rows.div_ceil(height) * columns.div_ceil(width);
        let shape = Rules::builder().grid(rows, columns).cloud(height, width).max_step(step);
        let rules = shape.max_dry((spaced + days).checked_sub(2)?).build().ok();
        rules.filter(|_| (2..=6).contains(&spaced))
    })
}

pub fn contest_or_small_rules() -> impl Strategy<Value = Rules> {
    prop_oneof![Just(Rules::default()), small_rules()]
}

/// Generates rules under which the block solver may use its methods for large grids, but which are
/// still small enough for the reference DP (dynamic programming). One method is to switch to the
/// encoding `slack`. The other is a *growing prefix*: one solver plans longer and longer ranges of
/// days that start on day 1 (see `docs/blocks.md`).
pub fn large_rules() -> impl Strategy<Value = Rules> {
    let rules = |(rows, columns), (height, width), max_step, max_dry| {
        let shape = Rules::builder().grid(rows, columns).cloud(height, width);
        shape.max_step(max_step).max_dry(max_dry).build().unwrap()
    };
    prop_oneof![
        // The first three choices have 7 to 12 *spaced villages*, which are so far apart that each
        // needs its own day of rain. That number is high enough to allow a switch to `slack`.
        (1..=2usize, 7..=9usize).prop_map(move |(step, dry)| rules((3, 3), (1, 1), step, dry)),
        (7..=8usize, 5..=8usize).prop_map(move |(side, dry)| rules((1, side), (1, 1), 4, dry)),
        (5..=6usize, 9..=13usize).prop_map(move |(side, dry)| rules((2, side), (1, 1), 1, dry)),
        // This choice has more than 16 positions, so a growing prefix is used.
        (2..=4usize, 3..=5usize).prop_map(move |(step, dry)| rules((7, 8), (4, 4), step, dry)),
    ]
}

/// Generates a mix of feasible and infeasible calendars. Calendars whose festivals are simply
/// scattered at random are nearly all infeasible. So for some calendars, a legal plan is chosen
/// first, and festivals are placed only where that plan brings no rain. Other calendars are
/// shortened, so that they end on the first day that no legal plan reaches, or one day before that
/// day.
pub fn calendars(
    rules: impl Strategy<Value = Rules>,
    most_days: usize,
) -> impl Strategy<Value = Calendar> {
    (rules, 0..most_days, any::<u64>(), 0..4usize, 0.0..1.0).prop_map(
        |(rules, last, seed, kind, density): (_, _, _, _, f64)| {
            let (mut generator, last) = (Generator::new(rules, seed), Day::from_index(last));
            if kind == 0 {
                match generator.planted(last, density, Limits::NONE) {
                    Ok(planted) => return planted,
                    Err(error) => assert!(matches!(error, GenerateError::NoPlan(_)), "{error}"),
                }
            }
            if kind == 1 || kind == 2 {
                for density in [density / 8.0, 0.2, 0.6] {
                    let scattered = generator.scattered(last, density);
                    let Some(day) = first_impossible_day(&scattered) else { continue };
                    return scattered.until(day.back(kind - 1).unwrap_or(day));
                }
            }
            generator.scattered(last, density / 3.0)
        },
    )
}

/// Returns every plan that begins at the start position, whether or not it is legal.
pub fn all_plans(calendar: &Calendar) -> impl Iterator<Item = Plan> {
    let later = (1..calendar.day_count()).map(|_| calendar.rules().positions().collect_vec());
    std::iter::once(vec![calendar.rules().start()])
        .chain(later)
        .multi_cartesian_product()
        .map(Plan::new)
}

/// Returns a calendar under the contest's rules. Each festival is given as (day, village).
pub fn contest(days: usize, festivals: &[(usize, usize)]) -> Calendar {
    let festival = |&(day, village)| Festival {
        day: Day::new(day).unwrap(),
        village: Village::new(village).unwrap(),
    };
    Calendar::new(Rules::default(), days, festivals.iter().map(festival)).unwrap()
}

/// Returns the plan whose positions have these top-left villages.
pub fn plan(villages: &[usize]) -> Plan {
    Plan::new(
        villages.iter().map(|&village| Position::new(Village::new(village).unwrap())).collect(),
    )
}

pub fn literals(numbers: &[i64]) -> Vec<Lit> {
    numbers.iter().map(|&number| Lit::from_dimacs(number).unwrap()).collect()
}

pub fn formula_of(clauses: impl IntoIterator<Item = impl AsRef<[Lit]>>) -> Formula {
    let mut formula = Formula::default();
    clauses.into_iter().for_each(|clause| formula.push(clause.as_ref()));
    formula
}

/// Returns the FNV-1a hash of `text`. Tests compare it with a stored value, to check output that
/// must never change.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
