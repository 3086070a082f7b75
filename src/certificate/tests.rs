//! What `prove` writes, `verify` accepts.

use crate::reference::oracles;
use crate::testing::{calendars, contest_or_small_rules, for_both};

#[test]
fn every_answer_has_a_certificate_that_verifies() {
    for_both(200, calendars(contest_or_small_rules(), 40), |calendar| {
        let certificate = crate::prove(&calendar, &crate::Options::default()).unwrap();
        let feasible = crate::verify(&calendar, &certificate).unwrap().plan().is_some();
        assert_eq!(feasible, oracles::is_feasible(&calendar));
        feasible
    });
}
