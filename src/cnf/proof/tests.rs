//! Tests the proof checkers. Also tests that no input makes the readers of formulas, results and
//! proofs panic.

use itertools::Itertools;
use proptest::prelude::*;

use super::lrat::{self, LratDialect};
use crate::cnf::derivation::{Derivation, Term};
use crate::cnf::*;
use crate::limits::{LimitReached, Limits};
use crate::solver::drat;
use crate::testing::{for_all, for_both, formula_of, literals};

const VARIABLES: usize = 6;
const RAT: LratDialect = LratDialect::Rat { first_new: 2 };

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

/// Checks only the lemmas that the refutation needs. Also asserts that this check passes whenever a
/// check of all the lemmas passes.
fn check_drat(formula: &Formula, proof: &[u8], limits: Limits) -> Result<ProofSummary, BadProof> {
    let check = |to_check| super::check_drat(formula, proof, to_check, limits);
    assert!(check(LemmasToCheck::Needed).is_ok() || check(LemmasToCheck::All).is_err());
    check(LemmasToCheck::Needed)
}

/// Checks `proof` in the strictest dialect. Also asserts that each more permissive dialect accepts
/// whatever a stricter dialect accepts.
fn check_lrat(formula: &Formula, proof: &[u8]) -> Result<ProofSummary, BadProof> {
    let check = |dialect| lrat::check_lrat(formula, proof, dialect, |_| ());
    assert!(check(LratDialect::Solver).is_ok() || check(RAT).is_err());
    assert!(check(RAT).is_ok() || check(LratDialect::Rup).is_err());
    check(LratDialect::Rup)
}

/// Returns varisat's refutation of `formula`, as text DRAT and as LRAT.
fn proofs(formula: &Formula) -> (Vec<u8>, Vec<u8>) {
    let binary = drat(formula, Limits::NONE).unwrap().unwrap();
    let mut derivation = Derivation::new(VARIABLES, Limits::NONE);
    let mut steps = formula.clauses().map(|clause| derivation.given(clause).ok()).collect_vec();
    let mut goals = steps.iter().flatten().copied().collect_vec();
    for Lemma { clause, from, .. } in
        drat_lemmas(formula, &binary[..], LemmasToCheck::Needed, Limits::NONE).unwrap()
    {
        let clause = clause.into_iter().map(Term::Lit).collect_vec();
        let premises = from.map(|from| from.iter().filter_map(|&index| steps[index]).collect_vec());
        steps.push(premises.and_then(|premises| derivation.lemma(&clause, premises).unwrap()));
    }
    goals.extend(steps.last().unwrap());
    let proof = derivation.trimmed(&goals, |var| var, VARIABLES);
    let (mut drat, mut lrat) = (Vec::new(), Vec::new());
    proof.write_drat(&mut drat).and_then(|()| proof.write_lrat(&mut lrat)).unwrap();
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
        for passed in
            [check_drat(&formula, &drat[..], Limits::NONE), check_lrat(&formula, &lrat[..])]
        {
            let core =
                passed.unwrap().core.iter().map(|&index| clauses[index].clone()).collect_vec();
            assert!(!is_satisfiable(&core));
        }

        for index in 0..clauses.len() {
            let mut neighbour = clauses.clone();
            neighbour[index][0] = !neighbour[index][0];
            if is_satisfiable(&neighbour) {
                assert!(check_drat(&formula_of(&neighbour), &drat[..], Limits::NONE).is_err());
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
        prop::collection::vec(prop_oneof![3 => 1..28, 1 => -28..0], 0..5),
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
        assert!(check_drat(&formula_of(&clauses), drat.as_bytes(), Limits::NONE).is_err());
        assert!(
            lrat::check_lrat(&formula_of(&clauses), lrat.as_bytes(), LratDialect::Solver, |_| ())
                .is_err()
        );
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
        ("5 1 0 1 2 0\nc a comment\n6 0 5 0", "step 2, line 3: "),
        ("5 0 1 2 0", "the hint 1 names a clause that does not force a literal"),
        ("5 1 0 1 9 0", "the hint 9 is not the id of a current clause"),
        ("5 1 0 -3 2 0", "RAT steps"),
        ("4 d 1 0\n5 1 0 1 2 0", "the hint 1 is not the id of a current clause"),
        ("4 1 0 1 2 0", "id 4 is not greater than 4"),
        ("5 3 0 1 2 0", "variable 3 exceeds the limit"),
    ] {
        let error = check_lrat(&formula, proof.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(part), "{proof:?} gave {error}");
    }
}

#[test]
fn a_solvers_lrat_may_have_ids_in_any_order_and_anything_after_the_empty_clause() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    for proof in ["9 1 0 1 2 0\n6 0 9 3 4 0\n", "5 1 0 1 2 0\n6 0 5 3 4 0\nmore"] {
        let check = |dialect| lrat::check_lrat(&formula, proof.as_bytes(), dialect, |_| ());
        assert_eq!(check(LratDialect::Solver).unwrap().steps, 2);
        check(RAT).unwrap_err();
    }
}

#[test]
fn what_a_refutation_does_not_need_is_in_no_core_and_is_not_checked() {
    let clauses = [[3, 4], [1, 2], [1, -2], [-1, 2], [-1, -2]];
    let formula = formula_of(clauses.map(|clause| literals(&clause)));
    let by_hints = check_lrat(&formula, &b"6 1 0 2 3 0\n7 0 6 4 5 0\n"[..]).unwrap();
    assert_eq!(by_hints.core, [1, 2, 3, 4]);

    let proof = &b"-3 0\n1 0\n0\n"[..];
    assert_eq!(check_drat(&formula, proof, Limits::NONE).unwrap().core, [1, 2, 3, 4]);
    let lemmas = drat_lemmas(&formula, proof, LemmasToCheck::Needed, Limits::NONE).unwrap();
    assert_eq!(lemmas.iter().map(|lemma| lemma.from.is_some()).collect_vec(), [false, true, true]);
}

/// The checker renumbers variables as high as these, to keep its tables small.
#[test]
fn lemmas_keep_the_proofs_variables_even_if_most_numbers_are_unused() {
    let (a, b) = (5_000_000, 9_000_000);
    let formula = formula_of([[a, b], [a, -b], [-a, b], [-a, -b]].map(|clause| literals(&clause)));
    let proof = format!("-{b} 0\n0\n");
    let lemmas = drat_lemmas(&formula, proof.as_bytes(), LemmasToCheck::All, Limits::NONE).unwrap();
    let clauses = lemmas.into_iter().map(|lemma| lemma.clause).collect_vec();
    assert_eq!(clauses, [literals(&[-b]), vec![]]);
}

#[test]
fn a_rat_step_must_have_hints_for_each_candidate() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    let check = |steps: &str, dialect| {
        let proof = format!("{steps}\n8 1 0 1 2 0\n9 0 8 3 4 0\n");
        lrat::check_lrat(&formula, proof.as_bytes(), dialect, |_| ())
            .map(|passed| passed.steps)
            .map_err(|bad| bad.to_string())
    };
    // The first two steps define variable 3 to be equivalent to variable 1.
    assert_eq!(check("5 3 -1 0 0\n6 -3 1 0 -5 0", RAT), Ok(4));
    assert_eq!(check("5 3 -1 0 0\n6 -3 2 0 -5 3 0", RAT), Ok(4));
    assert_eq!(check("5 3 -1 0 0\n6 -3 1 0 0", LratDialect::Solver), Ok(4));
    assert_eq!(check("5 3 0 0\n5 d 5 0\n6 -3 0 0", RAT), Ok(5));
    for (steps, dialect, part) in [
        ("5 3 -1 0 0\n6 -3 1 0 0", RAT, "candidate 5 is missing from the hints"),
        ("5 3 0 0\n6 -3 0 0", LratDialect::Solver, "candidate 5 is missing from the hints"),
        ("5 3 0 0\n6 -3 0 -5 0", RAT, "no conflict"),
        ("5 3 -1 0 0\n6 3 0 0\n7 -3 1 0 -5 -5 0", RAT, "given twice"),
        ("5 3 0 0\n6 -3 1 0 -3 0", RAT, "clause 3 is not a RAT candidate"),
        ("4 3 0 0", LratDialect::Solver, "the id 4 is already in use"),
    ] {
        let error = check(steps, dialect).unwrap_err();
        assert!(error.contains(part), "{steps:?} gave {error}");
    }
}

#[test]
fn a_clause_that_has_become_a_unit_is_not_deleted_but_one_with_two_literals_left_is() {
    let clauses = [&[-1][..], &[1, 2], &[-2, 3, 4], &[-2, 3, -4], &[-2, -3, 4], &[-2, -3, -4]];
    let formula = formula_of(clauses.map(literals));
    let lemmas =
        drat_lemmas(&formula, &b"d 1 2 0\n3 0\n0\n"[..], LemmasToCheck::Needed, Limits::NONE)
            .unwrap();
    assert!(lemmas[0].from.as_ref().unwrap().contains(&1));
    check_drat(&formula, &b"d -2 3 4 0\n3 0\n0\n"[..], Limits::NONE).unwrap_err();
}

#[test]
fn two_opposite_unit_clauses_get_a_proof_that_adds_the_empty_clause() {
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
        assert!(
            check_lrat(&formula, bytes).is_err()
                && check_drat(&formula, bytes, Limits::NONE).is_err()
        );
        for error in [
            read_dimacs(bytes, None, crate::limits::MAX_LITERALS).err(),
            read_claim(bytes, 3).err(),
        ]
        .into_iter()
        .flatten()
        {
            assert!(error.to_string().starts_with("line "));
        }
    });
}

#[test]
fn a_deleted_clause_cannot_be_used() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    check_drat(&formula, "1 0\nd 1 2 0\n0\n".as_bytes(), Limits::NONE).unwrap();
    check_drat(&formula, "d 2 1 0\n1 0\n0\n".as_bytes(), Limits::NONE).unwrap_err();
}

#[test]
fn each_flaw_in_a_drat_proof_is_named_with_its_step() {
    let clauses = itertools::iproduct!([1, -1], [2, -2], [3, -3]);
    let formula = formula_of(clauses.map(|(a, b, c)| literals(&[a, b, c])));
    let check = |proof: &[u8]| {
        check_refutation(&formula, proof, LemmasToCheck::Needed, Limits::NONE)
            .map(drop)
            .map_err(|bad| bad.to_string())
    };
    for proof in [
        &b"c a comment\n1 2 0\n1 0\nd 1 2 0\n2 0\n0\n"[..],
        b"1 2 0 1 0 2 0",
        b"o proof DRUP\n1 2 0\n1 0\n2 0\n0\n",
        b"%RUPD32 3 8      \n1 2 0\n1 0\n2 0\n0\n",
        b"a\x02\x04\0a\x02\0d\x04\x02\0a\x04\0a\0",
        b"d\x12\0a\x02\x04\0a\x02\0a\x04\0",
        // RAT steps define a new variable that is equivalent to variable 1.
        b"99999999 -1 0\n-99999999 1 0\n99999999 2 0\n99999999 0\n2 0\n0\n",
        // Renumbering must not give the two new variables the same number.
        b"99 0\n-4 0\n1 2 0\n1 0\n2 0\n",
        // The deletion of a unit clause is ignored, and a lemma that the conflict does not need is
        // not checked.
        b"7 0\n-7 8 0\n1 2 0\n1 0\nd 1 0\n2 0\n0\n",
    ] {
        assert_eq!(check(proof), Ok(()), "{}", proof.escape_ascii());
    }
    for (proof, start) in [
        (&b""[..], "the proof ends, but unit propagation reaches no conflict"),
        (
            b"1 2 0\n1 0\n",
            "step 2, line 2: the proof ends, but unit propagation reaches no conflict",
        ),
        (b"1 2 0\n\n0\n", "step 2, line 3: the empty clause does not follow"),
        (b"d 1 2 3 0\n1 2 0\n1 0\n2 0\n0\n", "step 2, line 2: the lemma is neither RUP nor RAT"),
        (b"1 2 0\n1", "step 2, line 2: the file ends"),
        (b"1 2 0\n1 x 0", "step 2, line 2: expected a number"),
        (b"2147483647 0", "step 1, line 1: variable 2147483647 exceeds the limit"),
        (b"a\x02\x04\0a\x82", "step 2: the file ends"),
        (b"a\x02\x04\0x", "step 2: expected `a` or `d`"),
        (b"a\x01\0", "step 1: there is no variable 0"),
        (b"a\xff\xff\xff\xff\x7f\0", "step 1: a variable exceeds the limit"),
        (
            b"a\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\0",
            "step 1: a variable exceeds the limit",
        ),
    ] {
        let error = check(proof).unwrap_err();
        assert!(error.starts_with(start), "{} gave {error}", proof.escape_ascii());
    }
}

#[test]
fn a_proof_that_fails_at_or_after_a_witness_is_unreadable_and_not_wrong() {
    let clauses = itertools::iproduct!([1, -1], [2, -2], [3, -3]);
    let formula = formula_of(clauses.map(|(a, b, c)| literals(&[a, b, c])));
    let check = |proof| check_refutation(&formula, proof, LemmasToCheck::All, Limits::NONE);
    // Some of these proofs have the lemma `4` and then the lemma `-4`. The lemma `4` is RAT, and
    // the lemma `-4` is neither RUP nor RAT.
    for (proof, step) in [
        // If these proofs are read as DRAT, the first lemma is a tautology, and only a later lemma
        // fails.
        (&b"1 2 1 -2 0\n4 0\n-4 0\n0\n"[..], 1),
        (b"a\x02\x04\x02\x05\0a\x08\0a\x09\0a\0", 1),
        // If these proofs are read as DRAT, the lemma with the witness fails, or the proof reaches
        // no conflict.
        (b"4 0\n-4 -4 0\n0\n", 2),
        (b"1 2 1 -2 0\n", 1),
        // The format LPR adds the same kind of witness to the lines of an LRAT proof.
        (b"9 1 1 2 0 -5 0\n", 1),
    ] {
        let Err(BadProof::Syntax(at, message)) = check(proof) else { panic!("{proof:?}") };
        assert!(at.step == step && message.contains("DPR"), "{at}{message}");
    }
    // A valid proof is still accepted if a lemma repeats its first literal. A proof that fails
    // before such a lemma, or that has no such lemma, is still reported as wrong.
    check(b"1 2 1 0\n1 0\n2 0\n0\n").unwrap();
    for wrong in
        [&b"4 5 0\n-4 -5 0\n4 -5 0\n-4 5 0\n1 2 1 0\n"[..], b"1 2 2 0\n0\n", b"d 1 1 0\n0\n"]
    {
        assert!(matches!(check(wrong), Err(BadProof::Invalid(..))), "{}", wrong.escape_ascii());
    }
}

#[test]
fn a_drat_check_stops_at_its_deadline() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    let seconds = |count| Limits::after(Some(std::time::Duration::from_secs(count)));
    assert!(matches!(
        check_drat(&formula, &b"1 0\n"[..], seconds(0)),
        Err(BadProof::Limit(LimitReached::Time))
    ));
    check_drat(&formula, &b"1 0\n"[..], seconds(3600)).unwrap();
}

#[test]
#[cfg_attr(not(feature = "thorough"), ignore = "very large")]
fn a_drat_check_stops_at_its_limit_of_literals() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    // Each step adds 22 to the proof's size: 2 for its literals, and 20 for the step itself.
    let endless = b"a\x02\x04\0".repeat(11_400_000);
    let error =
        check_drat(&formula, &[b"a\x02\0", &endless[..]].concat()[..], Limits::NONE).unwrap_err();
    assert!(error.to_string().starts_with("step 11363637: the proof exceeds the limit"), "{error}");
}

#[test]
fn the_strict_check_needs_every_lemma_to_be_rup_and_the_empty_clause_at_the_end() {
    let formula = formula_of([[1, 2], [1, -2], [-1, 2], [-1, -2]].map(|clause| literals(&clause)));
    check_rup(&formula, &b"1 0\n0\n"[..]).unwrap();
    for proof in ["1 0\n", "3 0\n1 0\n0\n", "1 0\n0\nmore"] {
        check_drat(&formula, proof.as_bytes(), Limits::NONE).unwrap();
        check_rup(&formula, proof.as_bytes()).unwrap_err();
    }
}

#[test]
fn a_trimmed_proofs_lemmas_follow_from_their_listed_premises_alone() {
    for_both(1000, formulas(), |mut clauses| {
        let formula = formula_of(&clauses);
        let Some(proof) = drat(&formula, Limits::NONE).unwrap() else { return false };
        for Lemma { clause, from, .. } in
            drat_lemmas(&formula, &proof[..], LemmasToCheck::Needed, Limits::NONE).unwrap()
        {
            if let Some(from) = from {
                let mut premises = Propagator::new(
                    &formula_of(from.iter().map(|&id| &clauses[id])),
                    VARIABLES,
                    Limits::NONE,
                )
                .unwrap();
                assert_eq!(premises.suppose(clause.iter().map(|&lit| !lit)), None);
            }
            clauses.push(clause);
        }
        assert_eq!(clauses.last(), Some(&Vec::new()));
        true
    });
}

/// Adds random clauses to a satisfiable formula. If the larger formula is unsatisfiable, the test
/// takes a valid refutation of that formula, and makes random changes to the proof's steps. The
/// changed proof must be rejected for the satisfiable formula.
#[test]
fn no_damaged_proof_refutes_a_satisfiable_formula() {
    let lit = || prop_oneof![-8..0i64, 1..=8i64];
    let damage = (0..5, any::<prop::sample::Index>(), prop::collection::vec(lit(), 1..3));
    let cases = (formulas(), formulas(), prop::collection::vec(damage, 0..6));
    for_both(20_000, cases, |(clauses, more, damages)| {
        let larger = [&clauses[..], &more].concat();
        if !is_satisfiable(&clauses) || is_satisfiable(&larger) {
            return false;
        }
        // The proof starts with the added clauses as lemmas, so that its steps do reach a conflict.
        let line = |clause: &[Lit]| format!("{} 0", clause.iter().join(" "));
        let real = String::from_utf8(proofs(&formula_of(&larger)).0).unwrap();
        let mut steps =
            more.iter().map(|it| line(it)).chain(real.lines().map(String::from)).collect_vec();
        for (kind, place, numbers) in damages {
            let (index, clause) = (place.index(steps.len()), line(&literals(&numbers)));
            match kind {
                0 => steps.insert(index, clause),
                1 => steps.insert(index, format!("d {}", line(place.get(&clauses).as_slice()))),
                2 => steps.insert(index, format!("d {clause}")),
                3 => {
                    steps[index] =
                        format!("{} {}", numbers[0], steps[index].trim_start_matches('d'))
                }
                _ => steps.swap(0, index),
            }
        }
        let proof = steps.join("\n");
        assert!(
            check_drat(&formula_of(&clauses), proof.as_bytes(), Limits::NONE).is_err(),
            "{proof}"
        );
        true
    });
}
