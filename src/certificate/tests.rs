//! Tests that `verify` accepts the certificates that `prove` makes, and rejects them after they
//! have been altered.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::cnf::{AtMostOne, LemmasToCheck, check_refutation, read_strict_dimacs};
use crate::encoding::{Encoding, Recipe, Span};
use crate::limits::Limits;
use crate::problem::{Calendar, Rules};
use crate::reference::oracles;
use crate::testing::{
    calendars, case_count, contest, contest_or_small_rules, for_all, for_both, recipes, tight_rules,
};
use crate::{Certificate, Options};

/// A refutation's files, parsed into numbers so that a test can alter them.
#[derive(Clone, Debug)]
struct RefutationFiles {
    comments: String,
    clauses: Vec<Vec<i64>>,
    /// Each step of the proof is a clause with its *hints*. In the proof format LRAT, the hints are
    /// the numbers of the clauses that the checker needs for that step.
    steps: Vec<(Vec<i64>, Vec<i64>)>,
}

impl RefutationFiles {
    fn of(certificate: &Certificate) -> Option<RefutationFiles> {
        let Certificate::Refutation { cnf, lrat, .. } = certificate else { return None };
        let numbers =
            |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<i64>>();
        let (comments, rest) = str::from_utf8(cnf).unwrap().split_once("p cnf").unwrap();
        let clauses = rest.lines().skip(1).map(|line| numbers(line.strip_suffix(" 0").unwrap()));
        let step = |line| {
            let numbers = numbers(line);
            let (clause, hints, _) =
                numbers[1..].split(|&number| number == 0).collect_tuple().unwrap();
            (clause.to_vec(), hints.to_vec())
        };
        let steps = str::from_utf8(lrat).unwrap().lines().map(step).collect();
        Some(RefutationFiles { comments: comments.into(), clauses: clauses.collect(), steps })
    }

    /// Writes the files again and verifies them. Both proofs are written from the same steps, so
    /// the DRAT and LRAT files always agree. If `verify` rejects an altered certificate, a
    /// difference between those files is not the cause.
    fn verify(&self, calendar: &Calendar) -> Result<(), String> {
        let line = |numbers: &[i64]| numbers.iter().chain(&[0]).join(" ");
        let clauses = self.clauses.iter().map(|clause| line(clause)).join("\n");
        let cnf = format!("{}p cnf 99999 {}\n{clauses}", self.comments, self.clauses.len());
        let drat = self.steps.iter().map(|(clause, _)| line(clause)).join("\n");
        let lrat = (self.clauses.len() + 1..)
            .zip(&self.steps)
            .map(|(id, (clause, hints))| format!("{id} {} {}", line(clause), line(hints)))
            .join("\n");
        let certificate =
            Certificate::Refutation { cnf: cnf.into(), drat: drat.into(), lrat: lrat.into() };
        crate::verify(calendar, &certificate).map(drop).map_err(|rejection| rejection.to_string())
    }
}

fn prove_on(recipe: Recipe, calendar: &Calendar) -> Certificate {
    let options =
        Options { encoding: recipe.encoding, amo: Some(recipe.amo), ..Options::default() };
    crate::prove(calendar, &options).unwrap()
}

const SLACK: Recipe = Recipe { encoding: Encoding::Slack, amo: AtMostOne::Pairwise };

/// Generates infeasible calendars whose proofs define new variables, each with its refutation.
fn counting_refutations() -> impl Strategy<Value = (Calendar, RefutationFiles)> {
    calendars(tight_rules(), 20).prop_filter_map("needs a definition", |calendar| {
        let files = RefutationFiles::of(&prove_on(SLACK, &calendar))?;
        let has_a_candidate = files.steps.iter().flat_map(|step| &step.1).any(|&hint| hint < 0);
        has_a_candidate.then_some((calendar, files))
    })
}

#[test]
fn every_answer_has_a_certificate_that_verifies() {
    let rules = prop_oneof![contest_or_small_rules(), tight_rules()];
    for_both(600, (calendars(rules, 60), recipes()), |(calendar, recipe)| {
        let certificate = prove_on(recipe, &calendar);
        let feasible = crate::verify(&calendar, &certificate).unwrap().plan().is_some();
        assert_eq!(feasible, oracles::is_feasible(&calendar));
        if let Certificate::Refutation { cnf, drat, .. } = &certificate {
            // The DRAT checker must accept the proof too, both for the stored clauses and for the
            // whole formula.
            let whole = Recipe::DIRECT.formula(&Span::whole(&calendar), Limits::NONE).unwrap();
            for formula in [read_strict_dimacs(&cnf[..], None).unwrap(), whole] {
                check_refutation(&formula, &drat[..], LemmasToCheck::Needed, Limits::NONE).unwrap();
            }
        }
        feasible
    });
}

#[test]
fn a_certificate_has_only_the_days_that_matter() {
    let dry_week = (1500..1507).map(|day| (day, 1)).collect_vec();
    let files = RefutationFiles::of(&prove_on(SLACK, &contest(3000, &dry_week))).unwrap();
    assert!(files.comments.contains("c days 1500-1506\n"), "{files:?}");
    assert_eq!(files.clauses.len(), 8);
}

#[test]
fn no_certificate_verifies_for_a_feasible_neighbour() {
    for_both(
        150,
        (counting_refutations(), any::<Index>(), prop_oneof![Just(0), 0..3usize]),
        |((calendar, files), pick, more)| {
            let rules = calendar.rules();
            let ((rows, columns), (height, width)) = (rules.grid(), rules.cloud());
            let looser = Rules::builder()
                .grid(rows, columns)
                .cloud(height, width)
                .max_step(rules.max_step());
            let looser = looser.max_dry(rules.max_dry() + more).build().unwrap();
            let mut festivals = calendar.festivals().collect_vec();
            festivals.truncate(pick.index(festivals.len() + 1));
            let neighbour = Calendar::new(looser, calendar.day_count(), festivals).unwrap();

            assert_eq!(files.verify(&calendar), Ok(()));
            let is_feasible = oracles::is_feasible(&neighbour);
            assert!(!is_feasible || files.verify(&neighbour).is_err());
            is_feasible
        },
    );
}

#[test]
fn a_clause_that_direct_does_not_have_is_refused() {
    let foreign_cases = std::cell::Cell::new(0);
    for_all(100, (counting_refutations(), any::<Index>()), |((calendar, mut files), pick)| {
        // Removing a literal makes the clause stronger, so the formula stays unsatisfiable. The
        // forgery must be caught by the comparison with `direct`.
        let clause = pick.get_mut(&mut files.clauses);
        clause.pop();
        let direct = Recipe::DIRECT.formula(&Span::whole(&calendar), Limits::NONE).unwrap();
        let numbers = |clause: &[_]| {
            clause.iter().map(|&lit| i64::from(crate::cnf::Lit::to_dimacs(lit))).collect_vec()
        };
        // Sometimes the shortened clause is another clause of `direct`, and is not a forgery.
        let is_foreign = direct.clauses().all(|other| numbers(other) != *clause);
        let refusal =
            format!("has no clause like clause {} on", pick.index(files.clauses.len()) + 1);
        if is_foreign {
            assert!(files.verify(&calendar).unwrap_err().contains(&refusal));
            foreign_cases.set(foreign_cases.get() + 1);
        }
    });
    assert!(foreign_cases.get() > case_count(100) / 2, "only {}", foreign_cases.get());
}

#[test]
fn a_start_or_a_window_that_is_moved_to_other_days_is_refused() {
    let moved = |files: &RefutationFiles, days: i64| {
        let mut moved = files.clone();
        let steps = moved.steps.iter_mut().map(|step| &mut step.0);
        moved
            .clauses
            .iter_mut()
            .chain(steps)
            .flatten()
            .for_each(|lit| *lit += 9 * days * lit.signum());
        moved.comments = "c windgod certificate format 2\nc days 1-30\n".into();
        moved
    };
    for_all(20, 1..14usize, |days| {
        // Each certificate is shifted to `days` days later. If the calendar's festivals are shifted
        // too, the certificate's festival clauses are still right. A rejection can then come only
        // from the start clause of `wet_start`, or from the rain clause of `dry_week`.
        let wet_start = RefutationFiles::of(&prove_on(SLACK, &contest(30, &[(1, 6)]))).unwrap();
        let refusal = moved(&wet_start, days as i64).verify(&contest(30, &[(1 + days, 6)]));
        assert!(refusal.unwrap_err().contains("has no clause like"));

        let week = |first: usize| (first..first + 7).map(|day| (day, 1)).collect_vec();
        let dry_week = RefutationFiles::of(&prove_on(SLACK, &contest(30, &week(10)))).unwrap();
        let moved = moved(&dry_week, days as i64);
        assert_eq!(moved.verify(&contest(30, &week(10 + days))), Ok(()));
        assert!(moved.verify(&contest(30, &week(10))).unwrap_err().contains("has no clause like"));
        // In this shorter calendar, the shifted rain clause mentions a day after the calendar's
        // end.
        let mut cut_short = moved.clone();
        cut_short.comments = cut_short.comments.replace("1-30", &format!("1-{}", 15 + days));
        let refusal = cut_short.verify(&contest(15 + days, &week(10 + days)[..6])).unwrap_err();
        assert!(refusal.contains("has no clause like"), "{refusal}");
    });
}

#[test]
fn a_definition_of_a_position_variable_is_refused() {
    let refused_as_not_new = std::cell::Cell::new(0);
    for_all(
        100,
        (counting_refutations(), any::<[Index; 2]>()),
        |((calendar, mut files), [new, old])| {
            let position_vars = Span::whole(&calendar).position_variables();
            let pivots =
                files.steps.iter().filter(|step| step.1.is_empty()).map(|step| step.0[0].abs());
            let (new, old) = (*new.get(&pivots.collect_vec()), 1 + old.index(position_vars) as i64);
            let literals = files.steps.iter_mut().flat_map(|step| &mut step.0);
            literals.filter(|lit| lit.abs() == new).for_each(|lit| *lit = old * lit.signum());
            // If the new variable was defined to be equal to `old`, the renaming turns its
            // definition into tautologies, which are valid steps. Skip that case.
            let defines_old = |(clause, hints): &(Vec<i64>, Vec<i64>)| {
                hints.is_empty() && clause[0].abs() == old && !clause.contains(&-clause[0])
            };
            if !files.steps.iter().any(defines_old) {
                return;
            }
            let refusal = files.verify(&calendar).unwrap_err();
            assert!(refusal.starts_with("lrat: step "), "{refusal}");
            // The altered step may happen to follow by unit propagation. A later step then fails,
            // with a different message.
            if refusal.contains(&format!("variable {old} is not new")) {
                refused_as_not_new.set(refused_as_not_new.get() + 1);
            }
        },
    );
    assert!(refused_as_not_new.get() > case_count(100) / 2, "only {}", refused_as_not_new.get());
}

#[test]
fn a_rat_step_with_a_candidate_left_out_is_refused() {
    for_all(
        100,
        (counting_refutations(), any::<[Index; 2]>()),
        |((calendar, mut files), [step, hint])| {
            let has_candidates =
                |step: &&mut (_, Vec<i64>)| step.1.first().is_some_and(|&hint| hint < 0);
            let mut rat_steps = files.steps.iter_mut().filter(has_candidates).collect_vec();
            let (_, hints) = step.get_mut(&mut rat_steps);
            hints.remove(hint.index(hints.len()));
            assert!(files.verify(&calendar).unwrap_err().contains("is missing from the hints"));
        },
    );
}
