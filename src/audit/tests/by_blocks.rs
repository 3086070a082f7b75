//! Checks the search by blocks against one solver that holds the whole formula.

use itertools::Itertools;

use crate::audit::Budget;
use crate::audit::by_blocks::{ByBlocks, Found};
use crate::cnf::{Formula, Var};
use crate::generate::Random;
use crate::limits::Limits;
use crate::solver::Engine;
use crate::testing::by_tier;

const DAYS: usize = 30;
const VARIABLES_PER_DAY: usize = 3;

/// Returns random clauses, each on the variables of up to four days in a row, and the indices of
/// each day's clauses. A clause reaches further back than the lookahead of one day, so the search
/// has to extend some blocks backwards.
fn random_formula(random: &mut Random) -> (Formula, Vec<Vec<usize>>) {
    let (mut formula, mut by_day) = (Formula::default(), vec![Vec::new(); DAYS]);
    for _ in 0..DAYS * (4 + random.below(9)) {
        let day = random.below(DAYS);
        let mut nearby = (day.saturating_sub(3) * VARIABLES_PER_DAY..(day + 1) * VARIABLES_PER_DAY)
            .collect_vec();
        random.shuffle(&mut nearby);
        by_day[day].push(formula.clause_count());
        formula.push(&[0, 1, 2].map(|it| Var::from_index(nearby[it]).is(random.chance(0.5))));
    }
    (formula, by_day)
}

#[test]
fn the_blocks_find_a_true_model_exactly_when_there_is_one() {
    let (mut models, mut refutations, cases) = (0, 0, by_tier(200, 5_000));
    for seed in 0..cases {
        let mut random = Random::new(seed);
        let (formula, by_day) = &random_formula(&mut random);
        let given = [Var::from_index(random.below(DAYS * VARIABLES_PER_DAY)).is(true)];
        let blocks = ByBlocks { formula, by_day, lookahead: 1, limits: Limits::NONE };
        match blocks.model_with(&given, &Budget::usual()).unwrap() {
            Found::Model(model) => {
                let is_true = |clause: &[_]| clause.iter().any(|&lit| model.holds(lit));
                assert!(is_true(&given) && formula.clauses().all(is_true), "seed {seed}");
                models += 1;
            }
            Found::NoModel => {
                let mut whole = Engine::holding(formula, Limits::NONE).unwrap();
                assert!(!whole.solve(&given).unwrap(), "seed {seed}");
                refutations += 1;
            }
            Found::Undecided => {}
        }
    }
    assert!(models > cases / 4 && refutations > cases / 10, "{models} and {refutations}");
}
