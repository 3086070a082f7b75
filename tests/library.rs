//! Tests the public API from outside the crate, as another program would use it.

use std::time::Duration;

use windgod::{
    Calendar, CalendarError, Day, Encoding, Festival, InputWarning, Options, Plan, Position, Rules,
    SolveError, Verdict, Village, Violation,
};

fn festival(day: usize, village: usize) -> Festival {
    Festival { day: Day::new(day).unwrap(), village: Village::new(village).unwrap() }
}

#[test]
fn the_sample_is_solved_on_each_encoding() {
    let input =
        windgod::read_calendars(include_str!("../examples/sample.in"), Rules::default()).unwrap();
    let mut options = Options::default();
    let encodings = [Encoding::Direct, Encoding::Tight, Encoding::Counter, Encoding::Slack];
    for (encoding, whole) in itertools::iproduct!(encodings, [false, true]) {
        options.encoding = encoding;
        options.whole = whole;
        let feasible =
            |calendar| windgod::solve(calendar, &options).unwrap() != Verdict::Infeasible;
        assert_eq!(
            input.calendars.iter().map(feasible).collect::<Vec<_>>(),
            [false, true, false, true]
        );
    }
}

#[test]
fn a_calendar_is_built_shown_and_read_back() {
    let rules = Rules::builder().grid(1, 3).cloud(1, 1).build().unwrap();
    let calendar = Calendar::new(rules, 2, [festival(2, 3)]).unwrap();
    assert_eq!(calendar.to_string(), "2\n0 0 0\n0 0 1\n");
    let input = windgod::read_calendars(&calendar.to_string(), rules).unwrap();
    assert_eq!(
        (input.calendars, input.warnings),
        (vec![calendar], vec![InputWarning::NoClosingZero])
    );
}

#[test]
fn bad_values_are_errors() {
    let rules = Rules::default();
    assert_eq!((Day::new(0), Village::new(0), Village::new(257)), (None, None, None));
    assert_eq!(Calendar::new(rules, 0, []), Err(CalendarError::Days(0)));
    for outside in [festival(3, 1), festival(1, 17)] {
        assert_eq!(Calendar::new(rules, 2, [outside]), Err(CalendarError::Festival(outside)));
    }
    assert_eq!(festival(3, 1).to_string(), "village 1 on day 3");
    assert_eq!(windgod::read_calendars("\n\n1\n2", rules).unwrap_err().line(), 4);
    let error = windgod::read_calendars("1\n0\t2\x07", rules).unwrap_err().to_string();
    assert!(error.ends_with("\n  | 0 2\u{fffd}\n  |   ^^"), "{error}");

    let calendar = Calendar::new(rules, 1, []).unwrap();
    let far_off = Plan::new(vec![Position::new(Village::new(256).unwrap())]);
    assert!(matches!(far_off.check(&calendar), Err(Violation::OffGrid { .. })));
    let mut options = Options::default();
    options.timeout = Some(Duration::ZERO);
    assert_eq!(windgod::solve(&calendar, &options), Err(SolveError::TimedOut));
}

#[test]
fn a_position_variable_is_the_one_with_that_name() {
    let rules = Rules::builder().grid(3, 5).cloud(2, 3).build().unwrap();
    let calendar = Calendar::new(rules, 4, []).unwrap();
    let formula = windgod::encode(&calendar, &Options::default()).unwrap();
    for (day, village) in itertools::iproduct!(1..=5, 1..=20) {
        let (day, at) = (Day::new(day).unwrap(), Position::new(Village::new(village).unwrap()));
        let name = format!("at({day},{at})");
        let named = (1..=24).find(|&variable| formula.name(variable) == Some(&name));
        assert_eq!(windgod::position_variable(&calendar, day, at), named, "{name}");
    }
}
