//! Checks each at-most-one encoding against the truth table of "at most one", and checks its size.

use super::*;
use crate::cnf::{Formula, Var};

/// Returns the clauses of `amo` for this many values, and the number of auxiliary variables.
fn formula(amo: AtMostOne, values: usize) -> (Formula, usize) {
    let options: Vec<_> =
        (0..values).map(|index| (index, Var::from_index(index).is(true))).collect();
    let choice = Choice { subject: format_args!("it"), options: &options, variable: &|_| () };
    let mut formula = Formula::default();
    let Ok(variables) = Clauses::write(&mut formula, (), values, |cnf| amo.write(&choice, cnf));
    let auxiliaries = variables - values;
    (formula, auxiliaries)
}

#[test]
fn a_row_of_the_truth_table_extends_to_a_model_exactly_when_at_most_one_is_true() {
    for &amo in AtMostOne::ALL {
        for values in 0..=10 {
            let (formula, auxiliaries) = formula(amo, values);
            for row in 0..1u32 << values {
                let extends = (0..1u32 << auxiliaries).any(|auxiliary_row| {
                    let bits = auxiliary_row << values | row;
                    let holds =
                        |lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
                    formula.clauses().all(|clause| clause.iter().any(holds))
                });
                assert_eq!(extends, row.count_ones() <= 1, "{amo}, {values} values, row {row:b}");
            }
        }
    }
}

#[test]
fn sizes_match_their_closed_forms() {
    let pairs = |n: usize| n * (n - 1) / 2;
    for n in 2..=256 {
        let size = |amo| {
            let (formula, auxiliaries) = formula(amo, n);
            (formula.clause_count(), auxiliaries)
        };
        let c = (n as f64).sqrt().ceil() as usize;
        let r = n.div_ceil(c);
        assert_eq!(size(AtMostOne::Pairwise), (pairs(n), 0));
        assert_eq!(size(AtMostOne::Sequential), (3 * n - 4, n - 1));
        assert_eq!(size(AtMostOne::Product), (2 * n + pairs(r) + pairs(c), r + c));
    }
}
