//! The proof checkers, and the robustness of all the readers.

use itertools::Itertools;
use proptest::prelude::*;

use crate::cnf::*;
use crate::solver::{Deadline, refute};
use crate::testing::{for_all, for_both, formula_of, literals};

const VARIABLES: usize = 6;

fn formulas() -> impl Strategy<Value = Vec<Vec<Lit>>> {
    let clause =
        prop::collection::btree_map(0..VARIABLES, any::<bool>(), 1..=3).prop_map(|values| {
            values.into_iter().map(|(index, value)| Var::from_index(index).is(value)).collect()
        });
    prop::collection::vec(clause, 4..24)
}

fn is_satisfiable(clauses: &[Vec<Lit>]) -> bool {
    let holds = |row: usize, lit: &Lit| (row >> lit.var().index() & 1 == 1) == lit.is_positive();
    (0..1 << VARIABLES)
        .any(|row| clauses.iter().all(|clause| clause.iter().any(|lit| holds(row, lit))))
}

fn proofs(formula: &Formula) -> (Vec<u8>, Vec<u8>) {
    let (mut drat, mut lrat) = (Vec::new(), Vec::new());
    refute(formula, Deadline::NEVER, &mut drat, &mut lrat).unwrap();
    (drat, lrat)
}

#[test]
fn a_real_proof_is_accepted_but_not_for_a_satisfiable_neighbour() {
    for_both(1000, formulas(), |clauses| {
        if is_satisfiable(&clauses) {
            return false;
        }
        let formula = formula_of(&clauses);
        let (drat, lrat) = proofs(&formula);
        check_drat(&formula, &drat[..]).unwrap();
        check_lrat(&formula, &lrat[..]).unwrap();

        for index in 0..clauses.len() {
            let mut neighbour = clauses.clone();
            neighbour[index][0] = !neighbour[index][0];
            if is_satisfiable(&neighbour) {
                assert!(check_drat(&formula_of(&neighbour), &drat[..]).is_err());
                assert!(check_lrat(&formula_of(&neighbour), &lrat[..]).is_err());
            }
        }
        true
    });
}

#[test]
fn no_random_proof_refutes_a_satisfiable_formula() {
    let step = (
        prop::collection::vec(prop_oneof![-6..0, 1..=6], 0..3),
        prop::collection::vec(1..28, 0..5),
    );
    let satisfiable = formulas().prop_filter("satisfiable", |clauses| is_satisfiable(clauses));
    for_all(3000, (satisfiable, prop::collection::vec(step, 1..4)), |(clauses, mut steps)| {
        steps.last_mut().unwrap().0.clear();
        let line = |numbers: &[i32]| numbers.iter().chain(&[0]).join(" ");
        let drat = steps.iter().map(|(clause, _)| line(clause)).join("\n");
        let ids = clauses.len() + 1..;
        let lrat = ids
            .zip(&steps)
            .map(|(id, (clause, hints))| format!("{id} {} {}", line(clause), line(hints)))
            .join("\n");
        assert!(check_drat(&formula_of(&clauses), drat.as_bytes()).is_err());
        assert!(check_lrat(&formula_of(&clauses), lrat.as_bytes()).is_err());
    });
}

#[test]
fn each_flaw_in_an_lrat_proof_is_named() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    check_lrat(&formula, "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n".as_bytes()).unwrap();
    for (proof, part) in [
        ("", "without the empty clause"),
        ("5 1 0 1 2 0\n", "without the empty clause"),
        ("5 1 0 1 2 0\n6 0 5 3 4", "line 2: the file ends"),
        ("5 0 0", "no conflict"),
        ("5 0 1 2 0", "the hint 1 forces nothing"),
        ("5 1 0 1 9 0", "the hint 9 is no clause"),
        ("5 1 0 -3 2 0", "RAT steps"),
        ("4 d 1 0\n5 1 0 1 2 0", "the hint 1 is no clause"),
        ("4 1 0 1 2 0", "id 4 is not above 4"),
        ("5 3 0 1 2 0", "variable 3 is past"),
    ] {
        let error = check_lrat(&formula, proof.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(part), "{proof:?} gave {error}");
    }
}

#[test]
fn an_immediate_contradiction_has_proofs_with_an_id_of_their_own() {
    let formula = formula_of([&[1][..], &[-1], &[1, 2], &[2, 3]].map(literals));
    let (drat, lrat) = proofs(&formula);
    assert_eq!(drat, b"0\n");
    assert!(lrat.starts_with(b"5 0 "), "{}", lrat.escape_ascii());
    check_lrat(&formula, &lrat[..]).unwrap();
}

#[test]
fn the_readers_of_formulas_models_and_proofs_never_panic() {
    let word = prop_oneof![
        12 => "-?[0-4]",
        6 => "p cnf|d|c|s|v|SAT|UNSAT|SATISFIABLE",
        6 => "\r|\n",
        1 => "-?(2147483647|2147483648|9223372036854775808|[0-9]{40})",
        1 => ".{1,3}",
    ];
    let formula = formula_of([literals(&[1, -2]), literals(&[3, 4])]);
    for_all(5000, prop::collection::vec(word, 0..20), |words| {
        let text = words.join(" ");
        let bytes = text.as_bytes();
        assert!(check_lrat(&formula, bytes).is_err() && check_drat(&formula, bytes).is_err());
        for error in
            [read_dimacs(bytes, None).err(), read_claim(bytes, 3).err()].into_iter().flatten()
        {
            assert!(error.to_string().starts_with("line "));
        }
    });
}

#[test]
fn a_deleted_clause_cannot_be_used() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    check_drat(&formula, "1 0\nd 1 2 0\n0\n".as_bytes()).unwrap();
    check_drat(&formula, "d 2 1 0\n1 0\n0\n".as_bytes()).unwrap_err();
}
