//! What `prove` writes, `verify` accepts.

use std::fs::File;

use super::*;
use crate::encoding::{Recipe, Source};
use crate::solver::{self, Deadline};
use crate::testing::{calendars, contest_or_small_rules, for_both};

#[test]
fn every_answer_has_a_certificate_that_verifies() {
    for_both(200, calendars(contest_or_small_rules(), 40), |calendar| {
        let folder = tempfile::tempdir().unwrap();
        let create = |extension| {
            std::io::BufWriter::new(
                File::create(folder.path().join(file_name(1, extension))).unwrap(),
            )
        };
        let verdict = solver::decide(&calendar, Recipe::FROZEN, Deadline::NEVER).unwrap();
        let expected = if let Some(plan) = verdict.plan() {
            write_plan(plan, calendar.rules(), &mut create(PLAN)).unwrap();
            Certified::Feasible
        } else {
            let source = Source { file: None, set: 1 };
            write_refutation(
                &calendar,
                source,
                Deadline::NEVER,
                [CNF, DRAT, LRAT].map(create).each_mut(),
            )
            .unwrap();
            Certified::Infeasible
        };
        assert_eq!(verify(&calendar, 1, folder.path()).unwrap().unwrap(), expected);
        verdict.plan().is_some()
    });
}
