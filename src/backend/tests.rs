//! Compares the verdicts of the backends with those of the reference DP (dynamic programming) and
//! of brute force.

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;

use super::*;
use crate::certificate::{self, Certificate};
use crate::cnf::{Assignment, Formula, LemmasToCheck, Lit, Var};
use crate::encoding::{Constraints, Span};
use crate::limits::Limits;
use crate::problem::{Day, Plan, Rules};
use crate::reference::oracles;
use crate::solver::{SolveError, broken_constraint, conflicting_groups};
use crate::source::{ConstraintsFile, Instance, Submission, UserFormula};
use crate::testing::*;

#[test]
fn under_the_contests_rules_an_unsat_result_is_confirmed_or_refused() {
    let cases =
        (calendars(Just(Rules::default()), by_tier(60, 200)), recipes(), any::<[bool; 3]>());
    for_both(300, cases, |(calendar, recipe, [is_users, is_contradictory, has_proof])| {
        let mut formula: Formula = recipe.formula(&Span::whole(&calendar), Limits::NONE).unwrap();
        let is_contradictory = is_users && is_contradictory;
        if is_contradictory {
            formula.push(&literals(&[-5]));
        }
        let instance = if is_users {
            let user = UserFormula::new(Submission::new(formula, &calendar), Limits::NONE);
            Instance::User(Box::new(user.unwrap()))
        } else {
            Instance::BuiltIn(recipe)
        };
        let proof = (has_proof && is_contradictory).then(|| {
            check_unsat_proof(
                &Span::whole(&calendar),
                &instance,
                &b"0"[..],
                LemmasToCheck::Needed,
                Limits::NONE,
            )
            .unwrap()
        });

        let is_feasible = oracles::is_feasible(&calendar);
        match confirm_unsat(&Span::whole(&calendar), &instance, proof, Trust::None, Limits::NONE) {
            Ok(checked) => assert!(!is_feasible && !checked.is_unchecked),
            Err(NoVerdict::WrongFormula(_)) => assert!(is_feasible && is_contradictory),
            Err(NoVerdict::WrongUnsat) => assert!(is_feasible && !is_contradictory),
            Err(other) => panic!("{other}"),
        }
        is_feasible
    });
}

#[test]
fn an_untrusted_unsat_result_for_a_feasible_calendar_is_refused_with_any_budget() {
    let undecided = std::cell::Cell::new(0);
    let rules = prop_oneof![contest_or_small_rules(), tight_rules()];
    for_both(600, (calendars(rules, 60), recipes(), 0..4000usize), |(calendar, recipe, work)| {
        let instance = Instance::BuiltIn(recipe);
        let limits = Limits::NONE.with_work(work);
        let is_feasible = oracles::is_feasible(&calendar);
        match confirm_unsat(&Span::whole(&calendar), &instance, None, Trust::None, limits) {
            Ok(_) => assert!(!is_feasible),
            Err(NoVerdict::WrongUnsat) => assert!(is_feasible),
            Err(NoVerdict::UnconfirmedUnsat) if is_feasible => undecided.set(undecided.get() + 1),
            Err(NoVerdict::UnconfirmedUnsat) => {}
            Err(other) => panic!("{other}"),
        }
        is_feasible
    });
    assert!(undecided.get() > 0, "the budget never ended a search on a feasible calendar");
}

#[test]
fn a_model_that_satisfies_the_constraints_needs_no_search() {
    let calendar = contest(2, &[]);
    let mut constraints = Constraints::default();
    constraints.auxiliaries.resize(2, Default::default());
    for clause in [[19, 20], [-19, 20], [19, -20]] {
        constraints.add(&literals(&clause), Day::FIRST, "");
    }
    let span = Span { constraints: Some(&constraints), ..Span::whole(&calendar) };
    // Under these limits, any search fails at once.
    let no_time = Limits::after(Some(Duration::ZERO));
    let check = |numbers: &[i64], limits| {
        let mut model = Assignment::new(span.common_variables());
        literals(numbers).into_iter().for_each(|lit| model.set(lit));
        check_plan(&span, &model, limits).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(check(&[5, 11, 19, 20], no_time), Ok(()));
    assert_eq!(check(&[5, 11, 19, -20], no_time), Err(SolveError::TimedOut.to_string()));
    assert_eq!(check(&[5, 11, 19, -20], Limits::NONE), Ok(()));
}

#[test]
fn under_side_constraints_the_verdict_is_that_of_brute_force() {
    /// The test makes random files of side constraints, and each file has this many auxiliary
    /// variables. These variables are numbered just after the position variables, and are not
    /// shared between files.
    const AUXILIARIES: usize = 3;

    /// Writes the clauses as DIMACS. With a `seed`, the variables get scrambled numbers, and a
    /// comment names each position variable that occurs.
    fn dimacs(file: &Formula, whole: &Span, seed: Option<usize>) -> String {
        // 997 is a prime that exceeds the number of variables, so no two variables get the same
        // number. Adding 1000 makes every number differ from windgod's own numbering.
        let number =
            |var: Var| seed.map_or(var.index() + 1, |it| (var.index() + 1) * it % 997 + 1000);
        let mut text = String::new();
        for var in file.clauses().flatten().map(|lit| lit.var()).unique() {
            if let (Some(_), Some((day, position))) = (seed, whole.day_and_position(var)) {
                text += &format!("c var {} at({day},{position})\n", number(var));
            }
        }
        text += &format!("p cnf 2000 {}\n", file.clause_count());
        for clause in file.clauses() {
            for lit in clause {
                text +=
                    &format!("{}{} ", if lit.is_positive() { "" } else { "-" }, number(lit.var()));
            }
            text += "0\n";
        }
        text
    }

    let literal = (any::<bool>(), any::<prop::sample::Index>(), any::<bool>());
    let clauses = prop::collection::vec(prop::collection::vec(literal, 1..4), 0..7);
    let files = prop::collection::vec((clauses, prop::option::of(1..997usize)), 1..3);
    let feasible = calendars(prop_oneof![small_rules(), tight_rules()], 4)
        .prop_filter("feasible", oracles::is_feasible);
    let fixes = prop::collection::vec((any::<prop::sample::Index>(), any::<bool>()), 0..3);
    for_both(1500, (feasible, recipes(), fixes, files), |(calendar, recipe, fixes, files)| {
        let whole = Span::whole(&calendar);
        let first = whole.position_variables();
        let to_lit = |&(is_auxiliary, index, sign): &(bool, prop::sample::Index, bool)| {
            let index =
                if is_auxiliary { first + index.index(AUXILIARIES) } else { index.index(first) };
            Var::from_index(index).is(sign)
        };
        let (mut constraints, mut formulas) = (Constraints::default(), Vec::new());
        for (index, sign) in fixes {
            let unit = to_lit(&(false, index, sign));
            constraints.start_group(formulas.len());
            constraints.add(&[unit], whole.day_and_position(unit.var()).unwrap().0, "fix");
            formulas.push(formula_of([[unit]]));
        }
        for (clauses, seed) in files {
            let file = formula_of(clauses.iter().map(|it| it.iter().map(to_lit).collect_vec()));
            let text = dimacs(&file, &whole, seed);
            let submission = Submission::read(text.as_bytes(), &calendar, usize::MAX).unwrap();
            let mut read = ConstraintsFile::new(submission).unwrap();
            read.add_to(&mut constraints, &calendar, &formulas.len().to_string(), Limits::NONE)
                .unwrap();
            formulas.push(file);
        }
        let is_allowed_by = |groups: &[usize], plan: &Plan| {
            let holds = |row: usize, lit: &Lit| match whole.day_and_position(lit.var()) {
                Some((day, position)) => (plan.on(day) == Some(position)) == lit.is_positive(),
                None => (row >> (lit.var().index() - first) & 1 == 1) == lit.is_positive(),
            };
            let satisfies = |file: &Formula, row| {
                file.clauses().all(|clause| clause.iter().any(|lit| holds(row, lit)))
            };
            plan.check(&calendar).is_ok()
                && groups
                    .iter()
                    .all(|&group| (0..1 << AUXILIARIES).any(|row| satisfies(&formulas[group], row)))
        };
        let every_group = (0..formulas.len()).collect_vec();
        let is_allowed = |plan: &Plan| is_allowed_by(&every_group, plan);

        let job = Job {
            calendar: &calendar,
            constraints: Some(&constraints),
            formula: JobFormula::BuiltIn(recipe.into()),
            command: "",
            certify: true,
            trusts_the_solver: false,
            clock: Clock::Shared(Limits::NONE),
            progress: &|_| (),
        };
        let is_feasible = all_plans(&calendar).any(|plan| is_allowed(&plan));
        for backend in [Backend::Varisat, Backend::Blocks] {
            let checked = backend.run(&job, &mut Worker::new(true)).outcome.unwrap();
            assert_eq!(checked.verdict.plan().map(is_allowed), is_feasible.then_some(true));
            assert_eq!(checked.proof.is_none(), is_feasible);
            assert!(!checked.is_infeasible_without_constraints);
        }
        let span = job.span();
        let evidence = certificate::evidence(&span, recipe.into(), Limits::NONE, &|_| ()).unwrap();
        let certificate = Certificate::of(&evidence, &span).unwrap();
        let verdict = certificate.verify(&span).unwrap();
        assert_eq!(verdict.plan().map(is_allowed), is_feasible.then_some(true));
        // The calendar itself is feasible, so a refutation holds only under the constraints.
        assert_eq!(certificate.verify(&whole).is_ok(), is_feasible);

        if !is_feasible {
            let names = conflicting_groups(&span, Limits::NONE).unwrap();
            let conflict: Vec<usize> = names.iter().map(|name| name.parse().unwrap()).collect();
            let have_a_plan =
                |groups: &[usize]| all_plans(&calendar).any(|plan| is_allowed_by(groups, &plan));
            assert!(!have_a_plan(&conflict));
            assert!(
                conflict
                    .iter()
                    .copied()
                    .combinations(conflict.len() - 1)
                    .all(|rest| have_a_plan(&rest))
            );
        }

        let confirmed =
            confirm_unsat(&job.span(), &Instance::BuiltIn(recipe), None, Trust::None, Limits::NONE);
        assert_eq!(confirmed.is_err(), is_feasible);
        for plan in all_plans(&calendar).filter(|plan| plan.check(&calendar).is_ok()).take(5) {
            let broken = broken_constraint(&job.span(), &plan, Limits::NONE).unwrap();
            assert_eq!(broken.is_none(), is_allowed(&plan));
        }
        is_feasible
    });
}
